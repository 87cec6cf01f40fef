import gzip
import json
import shutil
import subprocess
import sys

import pytest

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


@pytest.mark.parametrize("kind", ["maxent", "svm"])
def test_the_project_trains_the_bundled_recipe(root, toy_corpus, tmp_path, kind):
    shutil.copy(root / "project.yml", tmp_path)
    shutil.copytree(root / "configs", tmp_path / "configs")
    command = [sys.executable, "-m", "spacy", "project", "run", f"train-{kind}", ".", "--vars.data", str(toy_corpus)]
    subprocess.run(command, cwd=tmp_path, check=True)
    nlp = load(tmp_path / "training" / "bundled" / kind / "model-best")
    assert nlp.meta["performance"]["para_mcc"] > 0.9
    assert (
        nlp.get_pipe(f"para_{kind}").model.attrs["recipe"] == load(kind).get_pipe(f"para_{kind}").model.attrs["recipe"]
    )
