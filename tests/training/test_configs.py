import json
from pathlib import Path

import pytest
import spacy
from spacy.cli.debug_config import debug_config
from spacy.cli.evaluate import evaluate
from spacy.cli.train import train

from spacy_paraseg.training.configs import FOLDER

CONFIGS = Path(__file__).parents[2] / "configs"


@pytest.mark.parametrize("name", sorted(str(file.relative_to(CONFIGS)) for file in CONFIGS.rglob("*.cfg")))
def test_spacy_accepts_the_config(name, capsys):
    debug_config(CONFIGS / name)
    assert "Config is valid" in capsys.readouterr().out


def test_the_package_has_the_same_configs():
    assert {f.name: f.read_bytes() for f in FOLDER.glob("*.cfg")} == {
        f.name: f.read_bytes() for f in CONFIGS.glob("*.cfg")
    }


@pytest.mark.parametrize("kind", ["maxent", "svm", "bert", "hmm"])
def test_it_trains_on_top_of_ginza_and_leaves_the_parse_alone(kind, newsletters, ginza, wall, tmp_path, capsys):
    overrides = {"paths.train": str(newsletters)} | ({} if kind == "bert" else {"training.max_steps": 2})
    train(CONFIGS / f"{kind}-ginza.cfg", tmp_path, overrides=overrides)
    header = next(line for line in capsys.readouterr().out.splitlines() if line.endswith("SCORE "))
    prefixes = {column.partition("_")[0] for column in header.split()[2:-1]}
    assert prefixes - {"LOSS", "PARA"} == ({"TOPIC"} if kind == "hmm" else set())
    doc = spacy.load(tmp_path / "model-best")(wall)
    assert [(t.text, t.dep_, t.head.i, t.ent_type_) for t in doc] == [
        (t.text, t.dep_, t.head.i, t.ent_type_) for t in ginza(wall)
    ]
    assert doc._.paragraphs


def test_frozen_components_parse_the_text_for_features_that_need_it(newsletters, ginza, wall, tmp_path):
    model = {"features": ["dependencies"], "context": None}
    overrides = {f"components.para_maxent.model.{name}": value for name, value in model.items()}
    overrides |= {"paths.train": str(newsletters), "initialize.components.para_maxent.start": None}
    train(CONFIGS / "maxent-ginza.cfg", tmp_path, overrides=overrides)
    assert spacy.load(tmp_path / "model-best")(wall)._.paragraphs


def test_spacy_evaluate_agrees_with_the_training_table_and_with_ours(command, house_style, tmp_path):
    assert command("convert", house_style, "--output", "corpus")[0] == 0
    paths = {f"paths.{split}": f"corpus/{split}.spacy" for split in ("train", "dev")}
    train(CONFIGS / "svm.cfg", "out", overrides=paths | {"training.max_steps": 25})
    evaluate("out/model-best", Path("corpus/dev.spacy"), Path("scores.json"))
    theirs = json.loads(Path("scores.json").read_text())
    command("evaluate", "corpus/dev.spacy", "--model", "out/model-best", "--output", "ours.json")
    ours = json.loads(Path("ours.json").read_text())
    assert {name: theirs[f"para_{name}"] for name in ours["baselines"]["never"]} == pytest.approx(
        ours["models"]["out/model-best"]
    )
    assert spacy.load("out/model-best").meta["performance"]["para_mcc"] == pytest.approx(theirs["para_mcc"])


def test_a_missing_dev_file_stops_spacy_before_it_clears_the_output(newsletters, tmp_path):
    (tmp_path / "model-best").mkdir()
    with pytest.raises(FileNotFoundError, match="nowhere"):
        train(CONFIGS / "maxent.cfg", tmp_path, overrides={"paths.train": str(newsletters), "paths.dev": "nowhere"})
    assert (tmp_path / "model-best").exists()
