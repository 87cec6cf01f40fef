import math

import pytest
from spacy.training import Example

from spacy_paraseg import load
from spacy_paraseg.evaluation.metrics import score_breaks
from spacy_paraseg.training.corpus import make_example


def test_scores_match_a_worked_example():
    # Plain gaps at 3, 6, 9, 12 and 15: one hit, one miss, one extra, two quiet. The gap at 18 is before a quotation.
    scores = score_breaks([("雨だ。" * 6 + "「雪だ。」", [3, 9, 18], [0, 3, 12])])
    assert scores == pytest.approx({"mcc": (1 * 2 - 1 * 1) / math.sqrt(2 * 2 * 3 * 3), "f": 0.5, "rate": 2 / 3})


def test_the_scorer_is_registered_and_skips_unlabelled_examples():
    nlp = load(count=3)
    unlabelled = Example(nlp.make_doc("雨だ。雪だ。"), nlp.make_doc("雨だ。雪だ。"))
    assert nlp.evaluate([make_example(nlp, ["雨だ。", "雪だ。風だ。"]), unlabelled])["para_rate"] == 2
    assert nlp.evaluate([unlabelled])["para_mcc"] is None
