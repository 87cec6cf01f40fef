import random
from collections import Counter
from types import SimpleNamespace

import numpy as np
import pytest
from scipy.special import gammaln
from scipy.stats import dirichlet_multinomial

from spacy_paraseg.models.features.cohesion import (
    boundary_log_likelihood_ratios,
    state_history_gains,
    word_history_gains,
)
from spacy_paraseg.models.features.terms import MEMORY, Terms


def log_probability(sentences, prior):
    """Of the words in the order given: the Dirichlet-multinomial without its count of orders."""
    counts = Counter(word for sentence in sentences for word in sentence)
    row = [counts[word] for word in range(1, len(prior) + 1)]
    orders = gammaln(sum(row) + 1) - gammaln(np.add(row, 1)).sum()
    return dirichlet_multinomial.logpmf(row, prior, sum(row)) - orders if counts else 0


def test_word_history_gains_equal_the_dirichlet_multinomial():
    chooser = random.Random(0)
    sentences = [list(range(1, 9)), *(chooser.sample(range(1, 9), chooser.randint(0, 4)) for _ in range(MEMORY + 5))]
    words, places = zip(*((word, at) for at, sentence in enumerate(sentences) for word in sentence), strict=True)
    shares = np.random.default_rng(0).dirichlet(np.ones(8))
    tokens = SimpleNamespace(terms=np.array(words, np.uint64) << 32, starts=np.array(places))
    terms = Terms([SimpleNamespace(tokens=tokens, starts=np.arange(len(sentences)))])
    table = word_history_gains(terms, shares, 20)
    for s in (0, 3, MEMORY - 1, len(sentences) - 1):
        for back in range(min(s + 1, MEMORY)):
            both, before, alone = (
                log_probability(sentences[i:j], 20 * shares) for i, j in ((s - back, s + 1), (s - back, s), (s, s + 1))
            )
            assert table[s, back] == pytest.approx(both - before - alone, abs=1e-9)


def test_boundary_ratios_rank_segments_as_their_best_states_do():
    fits = np.random.default_rng(0).normal(size=(12, 3))
    table = boundary_log_likelihood_ratios(state_history_gains(fits))
    for cut in range(1, 12):
        expected = fits[:cut].sum(axis=0).max() + fits[cut:].sum(axis=0).max() - fits.sum(axis=0).max()
        assert table[0, cut - 1] + table[cut, 11 - cut] == pytest.approx(expected)
