import gzip
import json

import pytest
from spacy.cli.train import train

from spacy_paraseg import load
from spacy_paraseg.corpora.document import Section
from spacy_paraseg.training.examples import make_example
from spacy_paraseg.training.weighted import configure_weighted_corpus


def test_no_trace_of_the_answers_reaches_the_model(tmp_path):
    line = json.dumps(
        {"sections": [{"heading": "題", "paragraphs": ["\u3000雨だ。\n雪だ。", " "]}, {"paragraphs": ["風だ。 "]}]}
    )
    (tmp_path / "news").mkdir()
    (tmp_path / "news" / "dev.jsonl.gz").write_bytes(gzip.compress(f"\ufeff{line}\r\n\r\n".encode()))
    (example,) = configure_weighted_corpus(tmp_path, "dev", {"news": 1})(load())
    assert example.predicted.text == "雨だ。雪だ。風だ。"
    assert not example.predicted.spans
    assert not example.predicted.user_data
    assert [span.text for span in example.reference.spans["paragraphs"]] == ["雨だ。雪だ。", "風だ。"]


def test_a_break_inside_a_token_keeps_its_offset():
    example = make_example(load(), [Section(["室内の温", "度を測る。"])])
    assert "温度" in [token.text for token in example.predicted]
    assert example.reference.spans["paragraphs"][1].start_char == 4


def test_a_missing_corpus_is_named(tmp_path):
    with pytest.raises(FileNotFoundError, match="news has no train"):
        list(configure_weighted_corpus(tmp_path, "train", {"news": 1})(load()))


def test_the_bundled_recipe_trains_the_bundled_network(root, toy_documents, tmp_path):
    pytest.importorskip("ja_ginza")
    for name in ("fiction", "news", "wikipedia", "speech", "reports", "varied", "unfamiliar"):
        (tmp_path / name).mkdir()
        for split, documents in (("train", toy_documents[:32]), ("dev", toy_documents[32:])):
            records = (
                {"label": "toy", "sections": [{"paragraphs": texts[:2]}, {"heading": "題", "paragraphs": texts[2:]}]}
                for texts in documents
            )
            (tmp_path / name / f"{split}.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records))
    overrides = {"paths.data": str(tmp_path), "training.max_steps": 4, "training.eval_frequency": 2}
    for name in ("collections", "genres", "excerpts", "notes"):
        overrides[f"corpora.train.*.{name}.texts"] = {"news": 4}
    train(root / "configs" / "bundled" / "network.cfg", tmp_path / "trained", overrides=overrides)
    trained, bundled = (
        load(model).get_pipe("para_hmm").engine.model.network for model in (tmp_path / "trained" / "model-last", "hmm")
    )
    assert trained.config.shape == bundled.config.shape
