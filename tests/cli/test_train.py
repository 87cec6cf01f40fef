import json
import re
import shutil
from pathlib import Path

import pytest
import spacy
from spacy.util import load_config

from spacy_paraseg import load
from spacy_paraseg.training import run
from spacy_paraseg.training.loop import loop_settings

# For tests that are not about what is learned.
BRIEFLY = ["--training.max_steps=2", "--training.eval_frequency=2"]


def files(folder):
    return {str(file.relative_to(folder)): file.read_bytes() for file in Path(folder).rglob("*") if file.is_file()}


def started_from(folder):
    (record,) = json.loads(Path(folder, "meta.json").read_text())["paraseg"].values()
    assert record["format"] == 2
    return record["started_from"]


def scores(command, text, *models):
    report = json.loads(command("evaluate", text, "--json", *(f"--model={model}" for model in models))[1])
    return [found["f" if report["unit"] == "topics" else "mcc"] for found in report["models"].values()]


@pytest.mark.parametrize("kind", ["maxent", "svm", "bert"])
def test_adapting_learns_a_house_style(command, house_style, kind):
    shutil.copytree(house_style / "seen", "text")
    status, table, log = command("train", "text", "--output", "mine", "--model", kind)
    assert status == 0
    assert "Documents to learn from: 1" in log
    assert table.splitlines()[2].split()[:2] == ["bundled", "new"]
    assert ("also chose when to stop" in log) == (kind != "bert")
    assert started_from("mine").startswith(f"the bundled {kind} of spacy-paraseg")
    bundled, mine = scores(command, house_style / "unseen", kind, "mine")
    assert bundled < 0.5 < 0.8 < mine


def test_adapting_learns_where_topics_start(command, house_style):
    for file in house_style.rglob("*.txt"):
        blocks = file.read_text("utf-8").split()
        target = Path(file.parent.name, f"{file.stem}.md")
        target.parent.mkdir(exist_ok=True)
        target.write_text("".join(f"# 題\n\n{block}\n\n" for block in blocks), "utf-8")
    assert command("train", "seen", "--output", "mine", "--model", "hmm")[0] == 0
    bundled, mine = scores(command, "unseen", "hmm", "mine")
    assert bundled < 0.5 < 0.8 < mine


def test_it_starts_from_nothing_with_overrides_and_goes_on_from_that(command, house_style):
    overrides = ["--components.para_maxent.model.context.width", "16", "--components.para_maxent.max_chars=900"]
    overrides += ["--training.max_steps", "50"]
    status, _, error = command("train", *overrides, house_style / "seen", "-o", "first")
    assert (status, "--from-scratch" in error) == (1, True)
    assert command("train", *overrides, house_style / "seen", "-o", "first", "--from-scratch")[0] == 0
    assert started_from("first") == "nothing"
    assert scores(command, house_style / "unseen", "first")[0] > 0.8

    status, table, _ = command("train", house_style / "unseen", "-o", "first", "--model", "first", *BRIEFLY)
    assert table.splitlines()[2].split()[:3] == ["earlier", "bundled", "new"]
    assert started_from("first") == "the pipeline first, which started from nothing"
    assert spacy.load("first").get_pipe("para_maxent").engine.settings.max_chars == 900


@pytest.mark.parametrize("base", ["lean", "ginza"])
def test_going_on_from_a_pipeline_keeps_its_other_components(command, newsletters, wall, base):
    nlp = spacy.load("ja_ginza") if base == "ginza" else spacy.blank("ja")
    nlp.add_pipe("para_hmm")
    nlp.add_pipe("para_maxent", name="mine")
    nlp.to_disk(base)
    assert command("train", newsletters, "--model", base, "--output", base, *BRIEFLY)[0] == 0
    adapted = spacy.load(Path(base))
    assert (adapted.component_names, adapted.disabled) == (nlp.component_names, nlp.disabled)
    before, after = nlp(wall), adapted(wall)
    assert [(t.text, t.dep_) for t in after] == [(t.text, t.dep_) for t in before]
    assert [topic.text for topic in after._.topics] == [topic.text for topic in before._.topics]


def test_text_with_academic_full_stops_trains_and_scores_alike(command, newsletters):
    Path("papers").mkdir()
    for file in newsletters.iterdir():
        Path("papers", file.name).write_text(file.read_text("utf-8").translate(str.maketrans("、。", "，．")), "utf-8")
    assert command("train", "papers", "--output", "mine", *BRIEFLY)[0] == 0
    assert scores(command, "papers", "maxent") == pytest.approx(scores(command, newsletters, "maxent"), abs=0.05)


def test_it_takes_a_config_file(command, house_style, root):
    config = (root / "configs" / "svm.cfg").read_text("utf-8").replace('start = "bundled"', "start = null")
    Path("my.cfg").write_text(config.replace('SVM.v1"', 'SVM.v1"\nfeatures = ["4"]'), "utf-8")
    no_network = ["--components.para_svm.model.context", "null"]
    assert command("train", house_style / "seen", "-o", "mine", "--config", "my.cfg", *no_network)[0] == 0
    assert started_from("mine") == "nothing"
    assert scores(command, house_style / "unseen", "mine") == [1]


def test_the_loop_is_scaled_unless_the_user_sets_it(command, newsletters, root):
    def settings(*arguments):
        assert command("train", newsletters, "-o", "mine", *arguments)[0] == 0
        training = load_config("mine/config.cfg")["training"]
        return training["eval_frequency"], training["patience"]

    scaled = loop_settings(5, from_scratch=False)
    assert settings("--training.patience", 3, "--training.max_steps", 2) == (scaled["eval_frequency"], 3)
    written = load_config(file := root / "configs" / "maxent.cfg")["training"]
    assert settings("--config", file, "--training.max_steps", 2) == (written["eval_frequency"], written["patience"])
    assert loop_settings(10_000, from_scratch=False)["eval_frequency"] > 10 * scaled["eval_frequency"]


@pytest.mark.filterwarnings("error:.*fitted by initialize")
def test_a_method_that_is_fitted_at_once_takes_no_idle_steps(command, newsletters):
    method = ["--components.para_hmm.method", "naive", "--from-scratch", "--verbose"]
    status, _, log = command("train", newsletters, "--model", "hmm", "-o", "mine", *method)
    assert (status, "when to stop" in log) == (0, False)
    assert len(re.findall(r"(?m)^ +\d+ +\d+ +\d+\.\d\d ", log)) == 1
    assert spacy.load("mine").get_pipe("para_hmm").state_words(1)


def test_a_model_of_format_1_says_why_it_trains_no_further(command, newsletters, root):
    shutil.unpack_archive(root / "tests" / "fixtures" / "format1" / "maxent.zip", "old")
    status, _, error = command("train", newsletters, "--model", "old", "-o", "mine")
    assert (status, "still divides text but can't be trained" in error.splitlines()[-1]) == (1, True)


def test_the_seed_decides_the_model(command, house_style):
    for name, seed in (("a", 1), ("b", 1), ("c", 2)):
        command("train", house_style / "unseen", "--output", name, "--seed", seed, *BRIEFLY)
    assert files("a") == files("b")
    assert files("a")["para_maxent/model"] != files("c")["para_maxent/model"]


def test_the_model_holds_neither_the_text_nor_its_file_names(command, newsletters):
    shutil.copytree(newsletters, "confidential")
    command("train", "confidential", "--output", "mine", "--corpora.dev.path", "confidential", *BRIEFLY)
    saved = b"".join(files("mine").values())
    assert b"para_maxent" in saved
    for secret in (b"confidential", "駐輪場".encode(), json.dumps("駐輪場").encode(), json.dumps("読書").encode()):
        assert secret not in saved


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["empty"], "empty: the folder has no file to read"),
        (["nowhere"], "nowhere: No such file"),
        (["wall.txt"], "no paragraph breaks"),
        (["lines.txt"], "too little to learn from"),
        (["notes", "--dev", "wall.txt"], "no paragraph breaks"),
        (["lines.txt", "--model", "hmm"], "no document has a heading"),
        (["notes", "--model", "nothing"], "model 'nothing' is not maxent"),
        (["notes", "--model", "svm", "--config", "maxent"], "trains maxent, and the model is svm"),
        (["notes", "--config", "nowhere.cfg"], "is not a file, or one of bert"),
        (["notes", "--config", "wall.txt"], "wall.txt"),
        (["notes", "--training.sed", "1"], "sed"),
        (["notes", "--components.para_maxent.densty", "1"], "densty"),
        (["notes", "--model", "hmm", "--components.para_hmm.method", "cohesion"], "nothing to learn"),
        (["notes", "--corpora.train.encoding", "nope"], "unknown encoding"),
        (["notes", "--nothing.here", "1"], "nothing"),
        (["notes", "--initialize.components.para_maxent.epochs", "3"], "set the network's under [training]"),
        (["notes", "--training.max_steps", "1"], "with max_steps = 1 it would learn nothing"),
        (["notes", "--training.optimizer.learn_rate", "0"], "with learn_rate = 0 it would learn nothing"),
        (["notes", "--model", "bert", "--initialize.components.para_bert.epochs", "0"], "epochs must be above 0"),
    ],
)
def test_a_failed_run_says_why_and_keeps_the_earlier_model(command, newsletters, arguments, message):
    shutil.copytree(newsletters, "notes")
    Path("empty").mkdir()
    Path("wall.txt").write_text("雨だ。" * 50, "utf-8")
    Path("lines.txt").write_text("".join(f"\u3000{n}番だ。\n" for n in range(60)), "utf-8")
    spacy.blank("en").to_disk("mine")
    before = files(".")
    status, output, error = command("train", *arguments, "--output", "mine")
    assert (status, output) == (1, "")
    assert error.splitlines()[-1].startswith("paraseg: ")
    assert message in error.splitlines()[-1]
    assert "@factories" not in error
    assert files(".") == before
    assert not list(Path().glob(".paraseg*"))


def test_a_run_that_is_stopped_at_the_very_end_keeps_the_earlier_model(command, newsletters, monkeypatch):
    def stop(*arguments):
        raise KeyboardInterrupt

    monkeypatch.setattr(run, "evaluate", stop)
    spacy.blank("en").to_disk("mine")
    before = files(".")
    assert command("train", newsletters, "--output", "mine", *BRIEFLY)[0] == 130
    assert files(".") == before


@pytest.mark.parametrize("name", ["notes.txt", "para_maxent/notes.txt", "vocab/old/.notes"])
@pytest.mark.parametrize("is_model", [True, False])
def test_a_folder_with_other_files_is_not_replaced(command, newsletters, is_model, name):
    if is_model:
        load().to_disk("mine")
    Path("mine", name).parent.mkdir(parents=True, exist_ok=True)
    Path("mine", name).write_text("keep")
    assert f"holds {name}, which would be lost" in command("train", newsletters, "--output", "mine")[2]
    assert Path("mine", name).read_text() == "keep"
