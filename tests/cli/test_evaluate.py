import json
from pathlib import Path

import pytest

from spacy_paraseg import load
from spacy_paraseg.evaluation.measures import NAMES


def test_the_table_and_the_json_say_the_same(command, newsletters):
    arguments = ["evaluate", newsletters, "--model", "maxent", "--model", "svm"]
    assert command(*arguments, "--output", "scores.json")[:2] == (0, "")
    report, table = json.loads(Path("scores.json").read_text("utf-8")), command(*arguments)[1]
    assert (report["documents"], report["breaks"]) == (6, 36)
    (comparison,) = report["comparisons"]
    for key, row in zip(report["models"]["svm"], table.splitlines()[3:], strict=False):
        figures = [f"{scores[key]:.3f}" for scores in (*report["models"].values(), *report["baselines"].values())]
        assert row.removeprefix(NAMES[key]).split()[:5] == [*figures, f"{comparison['differences'][key]:+.3f}"]
    assert f"svm being better: p = {comparison['sign_test']['p_better']:.3g}." in table


def test_a_topic_model_is_scored_against_the_headings(command, newsletters):
    report = json.loads(command("evaluate", newsletters, "--model", "hmm", "--method", "cohesion", "--json")[1])
    assert (report["unit"], report["breaks"]) == ("topics", 12)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["wall.txt"], "no paragraph breaks"),
        (["two.txt", "--topics"], "no document has a heading"),
        (["two.md", "--topics", "--model", "svm"], "no component for topics"),
        (["two.txt", "--model", "svm", "--model", "svm"], "given twice"),
        (["two.txt", "--output", "two.txt"], "would overwrite"),
    ],
)
def test_mistakes_are_named(command, arguments, message):
    for name, text in {"wall.txt": "", "two.txt": "\n\n", "two.md": "\n\n# 題\n\n"}.items():
        Path(name).write_text(f"雨だ。雪だ。{text}風だ。霧だ。", "utf-8")
    status, _, error = command("evaluate", *arguments)
    assert status == 1
    assert message in error


@pytest.mark.parametrize(
    "name", ["para_maxent/model", "config.cfg", "meta.json", "vocab/strings.json", "vocab/key2row"]
)
@pytest.mark.parametrize("damage", ["halved", "scribbled"])
def test_a_damaged_model_gets_one_line(command, newsletters, name, damage):
    load().to_disk(model := Path(f"{damage} {Path(name).name}"))
    data = (model / name).read_bytes()
    middle = len(data) // 2
    (model / name).write_bytes(data[:middle] + (b"\xc1" * 8 + data[middle + 8 :]) * (damage == "scribbled"))
    status, _, error = command("evaluate", newsletters, "--model", model)
    assert status == 1
    assert error.startswith(f"paraseg: model '{model}' can't be loaded: ")
    assert error.count("\n") == 1
