import math
from itertools import combinations, pairwise

import numpy as np
import pytest

from spacy_paraseg.decode.segments import Gaps, Prior, choose
from spacy_paraseg.settings import Settings
from spacy_paraseg.text.view import make_view

PRIORS = [Prior(), Prior(short_weight=0, long_weight=0), Prior(short_weight=1, long_weight=1, usual_chars=20)]


@pytest.mark.parametrize("prior", PRIORS)
def test_pruning_keeps_the_best_path(prior):
    for seed in range(40):
        random = np.random.default_rng(seed)
        view = make_view("".join("雨" * length + "だ。" for length in random.integers(1, 40, 8)))
        forced, gains = np.append(True, random.random(7) < 0.1), random.normal(-0.5, 1.5, 8)
        edges = np.append(view.starts, len(view.clean.text))
        totals = {}
        for inner in (inner for size in range(8) for inner in combinations(range(1, 8), size)):
            if set(forced.nonzero()[0]) <= {0, *inner}:
                lengths = np.diff(edges[[0, *inner, 8]]) / prior.usual_chars
                priors = (prior.short_weight * math.log(x + 0.01) - prior.long_weight * x * x for x in lengths)
                totals[0, *inner, 8] = gains[[0, *inner]].sum() + sum(priors)
        best = [(edges[i], edges[j]) for i, j in pairwise(max(totals, key=totals.get))]
        assert choose(view, Gaps(view.starts, forced, gains), Settings(), prior, None, None) == best
