"""Floors for the bundled weights, on the texts in fixtures/quality."""

from pathlib import Path

import numpy as np
import pytest

from spacy_paraseg import split_many
from spacy_paraseg.corpora.document import Document, Section
from spacy_paraseg.engine import Engine, divide
from spacy_paraseg.evaluation.measures import score
from spacy_paraseg.text.view import make_view

# Set each well under the bundled weights' result: the texts are few, so sound weights vary on them.
FLOORS = {
    "maxent MCC": 0.38,
    "svm MCC": 0.40,
    "bert MCC": 0.38,
    "section F1": 0.60,
    "collection F1": 0.85,
    "conversation 1 - Pk": 0.80,
    "short paragraphs kept whole": 0.95,
}
# Predicted paragraph breaks over the author's.
MIN_RATE, MAX_RATE = 0.7, 1.4

TEXTS = Path(__file__).parent / "fixtures" / "quality"
PARAGRAPH_MODELS = ["maxent", "svm", "bert"]


def read(file):
    blocks = file.read_text("utf-8").strip().split("\n\n")
    return Document.of_blocks(None if block.startswith("# ") else block for block in blocks)


SHORT_TEXTS = [read(file) for file in sorted(TEXTS.glob("paragraphs/*.txt"))]
SECTIONED_TEXTS = [read(file) for file in sorted(TEXTS.glob("sections/*.txt"))]
PROSE = SHORT_TEXTS + SECTIONED_TEXTS


def score_segments(documents, segments, unit):
    """The measures pooled over the documents, given each one's segments."""
    starts = [[segment.start for segment in own] for own in segments]
    return score([(d.text, d.breaks(unit), own) for d, own in zip(documents, starts, strict=True)], unit)


def score_model(documents, model):
    segments = split_many([document.text for document in documents], model=model)
    return score_segments(documents, segments, "topics" if model == "hmm" else "paragraphs")


@pytest.mark.parametrize("model", PARAGRAPH_MODELS)
def test_paragraphs_agree_with_the_authors(model):
    scores = score_model(PROSE, model)
    assert scores["mcc"] >= FLOORS[f"{model} MCC"]
    assert MIN_RATE <= scores["rate"] <= MAX_RATE


@pytest.mark.parametrize("model", PARAGRAPH_MODELS)
def test_short_paragraphs_stay_whole(model):
    short = [paragraph for document in PROSE for paragraph in document.paragraphs if len(paragraph) <= 140]
    is_whole = [len(paragraphs) == 1 for paragraphs in split_many(short, model=model)]
    assert np.mean(is_whole) >= FLOORS["short paragraphs kept whole"]


def test_sections_are_found():
    assert score_model(SECTIONED_TEXTS, "hmm")["f"] >= FLOORS["section F1"]


def test_the_texts_of_a_collection_are_found():
    collection = Document([Section(document.paragraphs) for document in SHORT_TEXTS])
    assert score_model([collection], "hmm")["f"] >= FLOORS["collection F1"]


def test_the_topics_of_a_conversation_are_found():
    # Talk is divided by blocks of several sentences, so a near miss must count for something, as it does in Pk.
    assert 1 - score_model([read(TEXTS / "conversation.txt")], "hmm")["pk"] >= FLOORS["conversation 1 - Pk"]


def test_a_network_with_noise_in_its_weights_falls_under_the_floor():
    engine, random = Engine.bundled("maxent"), np.random.default_rng(0)

    def paragraph_mcc():
        divisions = divide([make_view(document.text) for document in PROSE], engine)
        return score_segments(PROSE, [division.paragraphs for division in divisions], "paragraphs")["mcc"]

    sound_mcc = paragraph_mcc()
    for layer in engine.model.network.layers.walk():
        for weights in map(layer.get_param, layer.param_names):
            weights += random.normal(0, 2 * weights.std(), weights.shape)
    assert paragraph_mcc() < FLOORS["maxent MCC"] <= sound_mcc
