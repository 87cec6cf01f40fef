import math
from itertools import combinations_with_replacement

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nltk.metrics.segmentation import pk, windowdiff
from scipy.optimize import linear_sum_assignment
from sklearn.metrics import matthews_corrcoef
from spacy.training import Example

from spacy_paraseg import load
from spacy_paraseg.corpora.document import Section
from spacy_paraseg.evaluation.measures import NAMES, score
from spacy_paraseg.training.examples import make_example

divisions = st.lists(st.tuples(st.booleans(), st.booleans()), min_size=2, max_size=40).map(np.transpose)


def scored(true, predicted, unit="topics"):
    starts = (3 * np.flatnonzero(marks) + 3 for marks in (true, predicted))
    return score([("雨だ。" * (len(true) + 1), *(list(row) for row in starts))], unit)


def test_paragraph_scores_worked_out_on_paper():
    # Scored gaps at 3, 6, 9, 12 and 15: tp = fn = fp = 1, and tn = 2. The gap at 18 is before a quotation.
    scores = score([("雨だ。" * 6 + "「雪だ。」", [3, 9, 18], [0, 3, 12])], "paragraphs")
    expected = {"mcc": 1 / 6, "accuracy": 3 / 5, "precision": 0.5, "recall": 0.5, "f": 0.5, "f_near": 1}
    expected |= {"f_all": 2 / 5, "rate": 2 / 3}
    assert {name: scores[name] for name in expected} == pytest.approx(expected)


@pytest.mark.parametrize(
    ("starts", "expected"),
    [
        ([9], {"pk": 1 / 3, "window_diff": 1 / 3, "f": 0, "f_near": 1, "d_2": 13 / 15, "classification_rate": 7 / 8}),
        ([9, 12], {"pk": 1 / 6, "window_diff": 1 / 3, "f": 2 / 3, "d_2": 14 / 15, "d_4": 23 / 26, "rate": 2}),
        ([3, 15], {"precision_near": 1 / 2, "recall_near": 1, "f_near": 2 / 3, "classification_rate": 6 / 8}),
        ([], {"pk": 1 / 3, "accuracy": 6 / 7, "mcc": 0, "d_16": 20 / 36, "classification_rate": 1 / 2}),
        ([13], {"pk": 0, "f": 0, "precision": 0, "rate": 1}),
    ],
)
def test_topics_of_four_and_four_sentences_worked_out_on_paper(starts, expected):
    scores = score([("雨だ。" * 8, [12], starts)], "topics")
    assert {name: scores[name] for name in expected} == pytest.approx(expected)


def test_d_e_worked_out_on_paper():
    near, far = math.exp(-0.2), math.exp(-0.4)
    assert scored([True, False], [False, False])["d_e"] == pytest.approx((3 + near) / (3 + 2 * near + far))


@given(divisions)
def test_the_measures_agree_with_nltk_and_scikit_learn(division):
    scores, (true, predicted) = scored(*division), ("".join("01"[int(mark)] for mark in marks) for marks in division)
    k = max(2, round((len(true) + 1) / (true.count("1") + 1) / 2))
    assert scores["pk"] == pytest.approx(pk(true, predicted, k))
    assert scores["window_diff"] == pytest.approx(windowdiff(true, predicted, k))
    assert scores["mcc"] == pytest.approx(matthews_corrcoef(*division) if len(set(true + predicted)) > 1 else 0)


@given(divisions)
def test_the_measures_over_pairs_and_segments_agree_with_brute_force(division):
    scores, (true, predicted) = scored(*division), (np.append(0, marks.cumsum()) for marks in division)
    i, j = np.transpose(list(combinations_with_replacement(range(len(true)), 2)))
    agreed = (true[i] == true[j]) == (predicted[i] == predicted[j])
    for k in (2, 4, 6, 8, 16):
        assert scores[f"d_{k}"] == pytest.approx(agreed[j - i < k].mean())
    assert scores["d_e"] == pytest.approx(np.average(agreed, weights=np.exp(-0.2 * (j - i))))
    overlaps = np.eye(true[-1] + 1)[true].T @ np.eye(predicted[-1] + 1)[predicted]
    matched = overlaps[linear_sum_assignment(overlaps, maximize=True)].sum()
    assert scores["classification_rate"] == pytest.approx(matched / len(true))


def test_a_text_with_no_gap_changes_no_decision():
    scores = score([("雨だ。" * 8, [12], [9, 12]), ("了解", [], [0])], "topics")
    assert (scores["f"], scores["pk"]) == pytest.approx((2 / 3, 1 / 6))


def test_the_scorer_gives_every_measure_and_skips_unlabelled_examples():
    nlp = load(count=3)
    unlabelled = Example(nlp.make_doc("雨だ。雪だ。"), nlp.make_doc("雨だ。雪だ。"))
    scores = nlp.evaluate([make_example(nlp, [Section(["雨だ。", "雪だ。風だ。"])]), unlabelled])
    assert (scores["para_rate"], scores["para_precision"], scores["para_recall"]) == (2, 0.5, 1)
    assert {f"para_{name}" for name in NAMES} - scores.keys() == {"para_genre_rate"}
    assert nlp.evaluate([unlabelled])["para_mcc"] is None
