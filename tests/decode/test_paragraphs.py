import math
import random
from dataclasses import replace
from itertools import combinations, pairwise

import numpy as np
import pytest

from spacy_paraseg.decode.paragraphs import find_paragraphs
from spacy_paraseg.decode.segments import Prior
from spacy_paraseg.settings import Settings
from spacy_paraseg.text.view import make_view

THRESHOLD = Prior(threshold=0.5, short_weight=0, long_weight=0)


def starts(view, log_odds, prior=THRESHOLD, **settings):
    return [segment.start for segment in find_paragraphs(view, log_odds - view.evidence, Settings(**settings), prior)]


def test_the_limits_and_count_equal_brute_force():
    """The order of priority is: the limit and forced breaks, count, min_chars, then the scores under the prior."""
    for seed in range(300):
        chooser = random.Random(seed)
        sentences = ["雨" * chooser.randint(1, 9) + "。" for _ in range(chooser.randint(1, 8))]
        text = "".join(sentences)
        gaps = np.cumsum([0, *map(len, sentences[:-1])]).tolist()
        forced = {gap for gap in gaps[1:] if chooser.random() < 0.15}
        view, log_odds = make_view(text), [chooser.gauss(0, 2) for _ in gaps]
        view = replace(view, forced=np.isin(gaps, [0, *forced]))
        most, least, count = (
            chooser.choice([None, 10, 18]),
            chooser.choice([None, 6, 10]),
            chooser.choice([None, 1, 3, 5]),
        )
        prior = Prior(threshold=0.5, short_weight=chooser.random(), long_weight=9 * chooser.random(), usual_chars=80)
        ranked = []
        for inner in (inner for size in range(len(gaps)) for inner in combinations(gaps[1:], size)):
            lengths = [end - start for start, end in pairwise([0, *inner, len(text)])]
            if forced <= set(inner) and max(lengths) <= (most or math.inf):
                score = sum(log_odds[gaps.index(gap)] for gap in inner)
                score += sum(
                    prior.short_weight * math.log(n / 80 + 0.01) - prior.long_weight * (n / 80) ** 2 for n in lengths
                )
                shortfall = sum(max(0, (least or 0) - length) for length in lengths)
                ranked.append((abs(len(lengths) - count) if count else 0, shortfall, -score, [0, *inner]))
        assert starts(view, log_odds, prior, max_chars=most, min_chars=least, count=count) == min(ranked)[-1]


def test_without_a_length_prior_the_search_is_a_threshold():
    assert starts(make_view("雨だ。" * 5), [0, 0.1, -0.1, 3, -3]) == [0, 3, 9]


def test_the_default_prior_lets_no_paragraph_run_for_pages():
    found = starts(make_view("倉庫の在庫を数えた。" * 1000), [-5] * 1000, Prior())
    assert max(np.diff([*found, 10_000])) < 2000


@pytest.mark.parametrize(("density", "count"), [(0.01, 1), (0.5, 10), (1, 20), (1.5, 30), (2, 40), (1e300, 100)])
def test_density_scales_the_number_of_segments(density, count):
    log_odds = np.random.default_rng(0).permutation(99) - 79.5
    best_gaps = np.sort(np.argsort(-log_odds)[: count - 1])
    assert starts(make_view("雨だ。" * 100), [0, *log_odds / 10], density=density) == [0, *3 * (best_gaps + 1)]


def test_density_divides_the_authors_paragraphs_and_never_merges_them():
    view = make_view("\n\n".join(["雨だ。" * 5] * 20))
    assert [len(starts(view, [-9] * 100, density=density)) for density in (0.5, 1, 2)] == [20, 20, 40]


def test_min_chars_outranks_density():
    assert starts(make_view("雨だ。" * 6), [1] * 6, density=5, min_chars=9) == [0, 9]


def test_cuts_at_commas_are_as_few_as_brute_force_finds():
    for seed in range(100):
        chooser = random.Random(seed)
        text = "、".join("雨" * chooser.randint(1, 8) for _ in range(chooser.randint(2, 8))) + "。"
        commas = [at + 1 for at, character in enumerate(text) if character == "、"]
        choices = (inner for size in range(len(commas) + 1) for inner in combinations(commas, size))
        valid = [[0, *inner] for inner in choices if max(np.diff([0, *inner, len(text)])) <= 12]
        found = starts(make_view(text), [0], max_chars=12)
        assert found in valid
        assert len(found) == min(map(len, valid))


def test_cuts_keep_to_the_given_edges():
    segments = find_paragraphs(
        make_view("ア" * 30 + "だ。雨だ。"), np.full(2, 20.0), Settings(max_chars=10), THRESHOLD, np.array([0, 30, 33])
    )
    assert [segment.text for segment in segments] == ["ア" * 30, "だ。雨だ。"]
