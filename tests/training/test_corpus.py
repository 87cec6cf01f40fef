import gzip
import json
import shutil
import subprocess
import sys

import pytest

from spacy_paraseg import load
from spacy_paraseg.training.corpus import Section, configure_corpus, make_example, read_paragraphs


def test_no_trace_of_the_answers_reaches_the_model(tmp_path):
    line = json.dumps(
        {"sections": [{"heading": "題", "paragraphs": ["\u3000雨だ。\n雪だ。", " "]}, {"paragraphs": ["風だ。 "]}]}
    )
    (tmp_path / "news").mkdir()
    (tmp_path / "news" / "dev.jsonl.gz").write_bytes(gzip.compress(f"\ufeff{line}\r\n\r\n".encode()))
    (example,) = configure_corpus(tmp_path, "dev", {"news": 1})(load())
    assert example.predicted.text == "雨だ。雪だ。風だ。"
    assert not example.predicted.spans
    assert not example.predicted.user_data
    assert [span.text for span in example.reference.spans["paragraphs"]] == ["雨だ。雪だ。", "風だ。"]


def test_a_break_inside_a_token_keeps_its_offset():
    example = make_example(load(), [Section(["室内の温", "度を測る。"])])
    assert "温度" in [token.text for token in example.predicted]
    assert example.reference.spans["paragraphs"][1].start_char == 4


@pytest.mark.parametrize(
    "line", ["{", "[]", '{"text": "雨"}', '{"sections": [{"paragraphs": [1]}]}', '{"sections": [{"paragraphs": "雨"}]}']
)
def test_a_bad_line_is_named(tmp_path, line):
    (tmp_path / "train.jsonl").write_text("\n" + line, "utf-8")
    with pytest.raises(ValueError, match=r"train\.jsonl, line 2"):
        list(read_paragraphs(tmp_path / "train.jsonl"))


def test_a_missing_corpus_is_named(tmp_path):
    with pytest.raises(FileNotFoundError, match="news has no train"):
        list(configure_corpus(tmp_path, "train", {"news": 1})(load()))


@pytest.mark.parametrize("kind", ["maxent", "svm"])
def test_the_project_trains_the_bundled_recipe(root, toy_corpus, tmp_path, kind):
    shutil.copy(root / "project.yml", tmp_path)
    shutil.copytree(root / "configs", tmp_path / "configs")
    command = [sys.executable, "-m", "spacy", "project", "run", f"train-{kind}", ".", "--vars.data", str(toy_corpus)]
    subprocess.run(command, cwd=tmp_path, check=True)
    nlp = load(tmp_path / "training" / kind / "model-best")
    assert nlp.meta["performance"]["para_mcc"] > 0.9
    assert (
        nlp.get_pipe(f"para_{kind}").model.attrs["recipe"] == load(kind).get_pipe(f"para_{kind}").model.attrs["recipe"]
    )
