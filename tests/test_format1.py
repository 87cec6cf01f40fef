"""What release 0.1.0 saved still opens, and gives the results that it gave then."""

import json
import shutil
from pathlib import Path

import pytest
import spacy
from spacy.tokens import DocBin

from spacy_paraseg import load, split

FIXTURES = Path(__file__).parent / "fixtures" / "format1"
PIPELINES = ["maxent", "maxent-adapted", "maxent-features", "svm", "svm-kernel"]
PIPELINES += ["hmm", "hmm-naive", "hmm-supervised", "bert-window", "bert-marked"]


def read(name):
    return json.loads((FIXTURES / f"{name}.json").read_text("utf-8"))


def with_tolerance(result):
    return result | {"scores": pytest.approx(result["scores"], abs=0.002)}


def describe_doc(doc):
    return {
        "paragraphs": [span.start_char for span in doc._.paragraphs],
        "sentences": [span.start_char for span in doc._.para_sents],
        "scores": [span._.para_score for span in doc._.para_sents],
        "topics": [[span.start_char, span._.topic_state, span._.keywords] for span in doc._.topics],
    }


@pytest.fixture(scope="module", params=PIPELINES)
def folder(request, tmp_path_factory):
    if request.param.startswith("bert"):
        pytest.importorskip("spacy_transformers")
    folder = tmp_path_factory.mktemp("format1") / request.param
    shutil.unpack_archive(FIXTURES / f"{request.param}.zip", folder)
    return folder


def test_a_pipeline_annotates_docs_as_it_did(folder):
    nlp = spacy.load(folder)
    for text, expected in zip(read("texts"), read(folder.name), strict=True):
        assert describe_doc(nlp(text)) == with_tolerance(expected["doc"])


def test_a_pipeline_splits_as_it_did(folder):
    for text, expected in zip(read("texts"), read(folder.name), strict=True):
        segments = split(text, model=folder)
        found = {
            "segments": [[segment.start, segment.state, segment.keywords] for segment in segments],
            "scores": [segment.score for segment in segments],
        }
        assert found == with_tolerance(expected["split"])


def test_a_docbin_keeps_its_annotations():
    docs = list(DocBin().from_disk(FIXTURES / "docs.spacy").get_docs(load().vocab))
    assert [doc.text for doc in docs] == read("texts")
    assert [describe_doc(doc) for doc in docs] == read("docs")
