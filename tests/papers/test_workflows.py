import json
import random
import shutil
import subprocess
import sys

import pytest
from transformers import AutoModel, BertConfig

from spacy_paraseg import load
from spacy_paraseg.papers.data import NOVELS
from spacy_paraseg.papers.thesis.runs import Experiment, Row

GENRES = {"sports-watch": "sport", "movie-enter": "food", "topic-news": "weather"}
NOVEL = "題\n作者\n\n{}\n\n\n底本：「見本」\n"
CHAPTER = "［＃８字下げ］一［＃「一」は中見出し］\n\u3000{}\n「はい。そうです」\n\u3000{}\n"


def shrink(config, *pairs):
    text = config.read_text("utf-8")
    for usual, small in pairs:
        assert usual in text
        text = text.replace(usual, small)
    config.write_text(text, "utf-8")


@pytest.fixture(scope="module")
def project(root, toy_documents, toy_article, tmp_path_factory):
    """Its novels and news are laid out as the public assets are. Each paragraph but the first starts with さて."""
    folder, chooser = tmp_path_factory.mktemp("a project"), random.Random(0)
    shutil.copytree(root / "configs", folder / "configs")
    for name in ("novels", "news", "assets"):
        (folder / name).mkdir()
    for name in ("project.yml", "assets/check.py"):
        shutil.copy(root / name, folder / name)
    for number, name in enumerate(NOVELS["train"] + NOVELS["test"]):
        chapters = (CHAPTER.format(first, "\n\u3000".join(rest)) for first, *rest in toy_documents[number::10])
        (folder / "novels" / f"{name}.txt").write_bytes(NOVEL.format("".join(chapters)).encode("cp932"))
    for number, genre in enumerate(list(GENRES) * 14):
        body = "\nさて、".join(toy_article(GENRES[genre], chooser, 3) for _ in range(2))
        head = f"http://news.livedoor.com/article/detail/{number}/\n2012-01-01T00:00:00+0900\n題"
        (folder / "news" / f"{genre}-{number}.txt").write_text(f"{head}\n{body}\n", "utf-8")

    tokenizer = load("bert").get_pipe("para_bert").engine.model.shim.network.encoder.tokenizer
    sizes = {"hidden_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 16}
    AutoModel.from_config(BertConfig(vocab_size=len(tokenizer), **sizes)).save_pretrained(folder / "encoder")
    tokenizer.save_pretrained(folder / "encoder")
    papers = folder / "configs" / "papers"
    shrink(papers / "tajima.cfg", ('{"news": 100}', '{"news": 8}'), ("restarts = 3", "restarts = 1"))
    shrink(papers / "thesis-bert.cfg", ("epochs = 2", "epochs = 1"))
    return folder


def run(project, workflow, *settings):
    variables = ["--vars.novels", "novels", "--vars.news", "news", "--vars.encoder", "./encoder", *settings]
    command = [sys.executable, "-m", "spacy", "project", "run", workflow, ".", *variables]
    return subprocess.run(command, cwd=project).returncode


def tables(project, name):
    found = json.loads((project / "metrics" / f"{name}.json").read_text("utf-8"))
    assert all(f"## {table['title']}\n" in (project / "metrics" / f"{name}.md").read_text("utf-8") for table in found)
    return {table["title"]: table["rows"] for table in found}


def test_the_thesis_workflow(project, toy_documents, monkeypatch):
    assert run(project, "thesis", "--vars.runs", "2") == 0
    found = tables(project, "thesis")
    # In each of the four chapters, the dialogue is one more sentence, and the gap after it is leaked.
    gaps = sum("".join(document).count("。") for document in toy_documents[3::10])
    assert [found["Data"][1][key] for key in ("gaps", "breaks", "leaked")] == [gaps, 16, 4]
    rows = {row["model"]: row for row in next(rows for title, rows in found.items() if title.startswith("Novels"))}
    assert len(rows) == 2 + 9 + 9 + 4
    assert rows["never break"]["accuracy"] == pytest.approx(1 - 16 / gaps)
    assert rows["break unless 。 ends the sentence"]["accuracy"] == pytest.approx(1 - 12 / gaps)
    assert rows["never break"]["accuracy, no leak"] == pytest.approx(1 - 12 / (gaps - 4))
    assert (rows["MaxEnt 1"]["MCC, no leak"], rows["MaxEnt 1"]["thesis"]) == (1, 0.8645)
    tests = {(row["model"], row["against"]): row for row in found["Sign tests on the novels"]}
    assert [tests["SVM 1", "never break"][key] for key in ("wins", "losses", "p")] == pytest.approx([16, 0, 2**-16])
    assert tests["BERT data 2", "BERT data 1"]["pairs of runs"] == 4
    assert sum(title.startswith("News") for title in found) == 3

    cues = tables(project, "thesis-cues")
    assert any("「さて」" in row["cue"] for row in cues["Novels, MaxEnt 1: Features for a break"][:2])
    discussed = {row["cue"]: row for row in cues["News, MaxEnt 1: The cues that the thesis discusses"]}
    assert discussed["next sentence has 「さて」"]["α"] > 0.7
    assert discussed["next sentence has 「さて」"]["gaps"] == discussed["next sentence has 「さて」"]["breaks"] == 21

    monkeypatch.chdir(project)
    folders, row = (
        [project / path for path in ("configs/papers", "corpus/papers", "training/thesis")],
        Row("news", "bert", "data 1"),
    )
    assert len(Experiment(*folders, 2, "./encoder").decisions(row)) == 2
    with pytest.raises(ValueError, match="not trained with these settings"):
        Experiment(*folders, 2, "another encoder").decisions(row)


def test_the_tajima_workflow(project):
    assert run(project, "tajima", "--vars.sets", "1") == 0
    found = tables(project, "tajima")
    exact, rates = ({row["method"]: row for row in found[title]} for title in ("Exact breaks", "Classification rate"))
    assert {"unigram", "naive", "absent", "poisson", "default", "default, bundled", "texttiling"} < exact.keys()
    assert (exact["never break"]["F"], exact["supervised"]["paper's F"]) == (0, 0.631)
    assert exact["supervised"]["precision"] == rates["supervised"]["by genre"] == 1
    assert rates["cohesion"]["by genre"] is None


def test_missing_assets_are_named(project, capfd):
    assert run(project, "papers-news", "--vars.news", "nowhere") != 0
    assert "nowhere is missing: run `spacy project assets`" in capfd.readouterr().err
