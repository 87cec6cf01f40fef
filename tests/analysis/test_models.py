import numpy as np
import pytest
import spacy
from scipy.special import expit
from scipy.stats import fisher_exact

from spacy_paraseg import explain_model, load
from spacy_paraseg.analysis.cues import score_phrases
from spacy_paraseg.analysis.differences import separating_words
from spacy_paraseg.analysis.phrases import Phrase, count_phrases
from spacy_paraseg.analysis.probes import sentences_of
from spacy_paraseg.models.base import LabelledView
from spacy_paraseg.text.view import make_view


def tables(*arguments, **options):
    return {table.title: table.rows for table in explain_model(*arguments, **options)}


def opening_scores(model, texts):
    phrases = [Phrase((), tuple(sentences_of(text)[0])) for text in texts]
    return score_phrases(load(model).get_pipe(f"para_{model}").engine.model, phrases)


@pytest.mark.parametrize("model", ["maxent", "svm"])
def test_the_bundled_cues_are_of_the_language_and_not_of_a_corpus(model):
    found = {title: "".join(row["cue"] for row in rows) for title, rows in tables(model, top=30).items()}
    assert all(cue in found["Openings for a break"] for cue in ("¶さて", "¶まず", "¶第一に"))
    assert all(cue in found["Openings against a break"] for cue in ("¶すなわち", "¶そのため"))
    assert "よ」¶" not in found["Endings against a break"]
    # The tables' phrases are from the cleaned corpora, so the artefacts must be asked about by name.
    real, *artefacts = opening_scores(model, ["まず、", "概要", "来歴", "digi2は「", "総務省では、"])
    assert max(artefacts) < real


@pytest.mark.xfail(strict=True, reason="the collections that the network learns from keep the news's advertisements")
def test_an_advertisement_is_no_cue():
    real, *artefacts = opening_scores("maxent", ["まず、", "livedoor求人・転職", "そんな様々な悩み"])
    assert max(artefacts) < real


@pytest.mark.parametrize(("kind", "measure"), [("maxent", "α"), ("svm", "distance")])
def test_a_feature_has_its_own_weight_and_its_counts(trained, toy_file, kind, measure):
    folder = trained(kind, features=["4"])
    model = spacy.load(folder).get_pipe(f"para_{kind}").engine.model
    weights, bias = model.parameters["weights"], model.parameters["bias"].item()
    expected = expit(weights.max()) if kind == "maxent" else (weights.max() + bias) / np.linalg.norm(weights)
    best = tables(folder, corpus=toy_file)["Features for a break"][0]
    assert (best["cue"], best["gaps"], best["breaks"]) == ("next sentence has the first word 「さて」", 128, 128)
    assert best[measure] == pytest.approx(expected)


def test_bert_reads_runs_of_words_and_is_compared_with_maxent(newsletters):
    found = explain_model("bert", corpus=newsletters / "shop.md", top=2)
    runs = [table for table in found if table.title.startswith("Runs of 3")]
    assert runs[0].rows[0]["probability"] > runs[1].rows[0]["probability"]
    assert [table.title for table in found[-3:]] == [
        "Runs of 5 words for a break",
        "Runs of 5 words against a break",
        "Words that separate two models' successes",
    ]


def test_an_hmm_lists_its_states():
    (table,) = explain_model("hmm", top=4)
    assert [row["state"] for row in table.rows] == list(range(24))
    assert [row["words"].split("、") for row in table.rows] == load("hmm").get_pipe("para_hmm").state_words(4)
    assert len({row["words"] for row in table.rows}) == 24


def test_phrases_are_counted_at_each_gap():
    text = LabelledView(make_view("雨だ。さて雪だ。さて風だ。さて霧だ。"), np.array([True, True, False, True]))
    counts = {phrase.sides: (phrase.gaps, phrase.breaks) for phrase in count_phrases([text])}
    assert counts == dict.fromkeys([("", "さて"), ("。", ""), ("。", "さて"), ("だ。", ""), ("だ。", "さて")], (3, 2))


def test_separating_words_get_fishers_exact_test():
    pairs = [("猫", True)] * 9 + [("猫", False)] + [("犬", True)] * 2 + [("犬", False)] * 8
    correctness = [
        (make_view(f"雨だ。{word}だ。"), np.array([True, is_first]), np.array([True, not is_first]))
        for word, is_first in pairs
    ]
    rows = {row["cue"]: row for row in separating_words(correctness, ("a", "b"), 9).rows}
    cat, dog = (rows[f"next sentence has the word 「{word}」"] for word in "猫犬")
    assert (cat["favours"], cat["only first"], cat["only second"], dog["favours"]) == ("a", 9, 1, "b")
    assert cat["p"] == pytest.approx(fisher_exact([[9, 1], [2, 8]]).pvalue)
    assert cat["q"] == pytest.approx(cat["p"] * len(rows) / 2)
