import json

import pytest

from spacy_paraseg import load
from spacy_paraseg.training.thesis import configure_thesis_corpus, find_sentences


def test_a_sentence_ends_at_a_full_stop_outside_quotes_or_with_its_paragraph():
    assert find_sentences(["雨だ！雪だ。「風だ。霧だ」と言う。「行く」", "室内の温", "度」だ。虹だ。"]) == [
        ("雨だ！雪だ。", True),
        ("「風だ。霧だ」と言う。", False),
        ("「行く」", False),
        ("室内の温", True),
        ("度」だ。", True),
        ("虹だ。", False),
    ]


@pytest.mark.parametrize(
    ("settings", "texts"),
    [
        ({}, ["一。二。温|度。", "五。|六。七。八。九。十。"]),
        ({"gaps": 4}, ["一。二。温|度。", "五。|六。"]),
        ({"stop": 0.75}, ["一。二。温|度。", "五。|六。七。八。"]),
        ({"start": 0.75}, ["八。九。十。"]),
    ],
)
def test_exactly_the_gaps_asked_for_are_read(tmp_path, settings, texts):
    (tmp_path / "news").mkdir()
    documents = [["一。二。温", "度。"], ["独り。"], ["五。", "六。七。八。九。十。"]]
    lines = (json.dumps({"sections": [{"paragraphs": paragraphs}]}) + "\n" for paragraphs in documents)
    (tmp_path / "news" / "train.jsonl").write_text("".join(lines))
    examples = list(configure_thesis_corpus(tmp_path, "news", "train", **settings)(load()))
    assert ["|".join(span.text for span in e.reference.spans["paragraphs"]) for e in examples] == texts
    assert all(len(sentence.text) <= 2 for example in examples for sentence in example.predicted.sents)
