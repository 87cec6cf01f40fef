import math

import pytest
from spacy.training import Example

from spacy_paraseg import load
from spacy_paraseg.evaluation.metrics import score_breaks, score_topics, window_errors
from spacy_paraseg.training.corpus import Section, make_example


def test_scores_match_a_worked_example():
    # Plain gaps at 3, 6, 9, 12 and 15: one hit, one miss, one extra, two quiet. The gap at 18 is before a quotation.
    scores = score_breaks([("雨だ。" * 6 + "「雪だ。」", [3, 9, 18], [0, 3, 12])])
    assert scores == pytest.approx({"mcc": (1 * 2 - 1 * 1) / math.sqrt(2 * 2 * 3 * 3), "f": 0.5, "rate": 2 / 3})


def test_the_scorer_is_registered_and_skips_unlabelled_examples():
    nlp = load(count=3)
    unlabelled = Example(nlp.make_doc("雨だ。雪だ。"), nlp.make_doc("雨だ。雪だ。"))
    assert nlp.evaluate([make_example(nlp, [Section(["雨だ。", "雪だ。風だ。"])]), unlabelled])["para_rate"] == 2
    assert nlp.evaluate([unlabelled])["para_mcc"] is None


@pytest.mark.parametrize(("breaks", "pk"), [({2}, 1 / 3), ({2, 3}, 1 / 6)])
def test_pk_for_topics_of_four_and_four_sentences(breaks, pk):
    errors = window_errors([gap == 3 for gap in range(7)], [gap in breaks for gap in range(7)])
    assert sum(errors) / len(errors) == pytest.approx(pk)


def test_topic_scores_worked_out_on_paper():
    scores = score_topics([("雨だ。" * 8, [0, 12], [0, 9, 12]), ("了解", [0], [0])])
    assert scores == pytest.approx({"f": 2 / 3, "pk": 1 / 6, "rate": 2})
