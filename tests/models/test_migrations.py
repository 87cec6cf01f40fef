"""What release 0.1.0 saved still opens, and gives the results that it gave then."""

import json
import shutil
from pathlib import Path

import pytest
import spacy
from spacy.tokens import DocBin

from spacy_paraseg import explain, load, split
from spacy_paraseg.corpora.document import Section
from spacy_paraseg.training.examples import make_example

FIXTURES = Path(__file__).parent.parent / "fixtures" / "format1"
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


def test_a_pipeline_saves_again_with_the_same_results(folder, tmp_path):
    nlp, text = spacy.load(folder), read("texts")[0]
    nlp.to_disk(tmp_path)
    from_bytes = spacy.util.load_model_from_config(nlp.config).from_bytes(nlp.to_bytes())
    assert describe_doc(spacy.load(tmp_path)(text)) == describe_doc(from_bytes(text)) == describe_doc(nlp(text))


def test_its_breaks_are_explained(folder):
    text = read("texts")[2]
    breaks = explain(text, model=folder, count=4)
    assert [found.start for found in breaks] == [segment.start for segment in split(text, model=folder, count=4)[1:]]
    assert all(found.reason for found in breaks)


@pytest.mark.parametrize("folder", ["maxent", "svm", "hmm"], indirect=True)
def test_training_its_network_further_gives_one_clear_line(folder, toy_documents):
    name, nlp = f"para_{folder.name}", spacy.load(folder)
    examples = [make_example(nlp, [Section(document[:2]), Section(document[2:])]) for document in toy_documents]
    for attempt in (
        lambda: load(folder.name).get_pipe(name).initialize(lambda: examples, start=str(folder)),
        lambda: nlp.get_pipe(name).initialize(lambda: examples, start="bundled"),
        lambda: nlp.initialize(lambda: examples),
    ):
        with pytest.raises(ValueError, match=r"\A[^\n]*0\.1\.0[^\n]*\Z"):
            attempt()
    with pytest.warns(UserWarning, match=r"0\.1\.0"):
        nlp.update(examples, sgd=nlp.resume_training())
