"""Our configs in spaCy's own commands."""

import json
import random
from pathlib import Path

import pytest
import spacy
from spacy.cli.debug_data import debug_data
from spacy.cli.debug_model import debug_model
from spacy.cli.train import train
from spacy.util import load_config, load_model_from_config, registry, resolve_dot_names

from spacy_paraseg import load

CONFIGS = Path(__file__).parents[2] / "configs"
ROWS = []


@registry.loggers("tests.rows.v1")
def configure_logger():
    """Keeps each row of the training table in ROWS."""
    ROWS.clear()
    return lambda nlp, stdout, stderr: (lambda info: info and ROWS.append(info), lambda: None)


@pytest.fixture(scope="module")
def noisy_text(house_style, tmp_path_factory):
    """The house style with a heading over each paragraph, but a third of them run on, so a network can overfit."""
    file, chooser, lines = tmp_path_factory.mktemp("noisy") / "text.jsonl", random.Random(0), []
    for source in sorted(house_style.glob("seen/*.txt"))[:5]:
        text = "".join(block + "\n" * (chooser.random() < 0.7) for block in source.read_text("utf-8").split())
        sections = [{"paragraphs": [first, *rest]} for first, *rest in map(str.split, text.split("。\n馬が庭"))]
        lines.append(json.dumps({"sections": sections}) + "\n")
    file.write_text("".join(lines))
    return str(file)


def write_config(folder, kind, text, **training):
    config = load_config(CONFIGS / f"{kind}.cfg", overrides={"paths.train": text})
    config["training"].update(training, logger={"@loggers": "tests.rows.v1"})
    config.to_disk(folder / "config.cfg", interpolate=False)
    return folder / "config.cfg"


@pytest.mark.parametrize("kind", ["maxent", "svm", "hmm"])
def test_the_loss_falls_until_the_dev_score_stops_rising_and_the_best_row_is_kept(kind, noisy_text, tmp_path):
    file = write_config(tmp_path, kind, noisy_text, eval_frequency=15, patience=30, max_steps=900)
    train(file, tmp_path, overrides={"training.optimizer.learn_rate": 0.003})
    losses, scores = [row["losses"][f"para_{kind}"] for row in ROWS], [row["score"] for row in ROWS]
    assert losses[-1] < losses[1]
    assert ROWS[-1]["step"] < 900
    assert scores[0] < scores[-3] == max(scores) > scores[-1]
    (dev,) = resolve_dot_names(load_config(file, interpolate=True), ["corpora.dev"])
    for name, score in (("model-best", max(scores)), ("model-last", scores[-1])):
        nlp = spacy.load(tmp_path / name)
        measures = nlp.evaluate(list(dev(nlp)))
        assert measures[f"{'topic' if kind == 'hmm' else 'para'}_likelihood"] == pytest.approx(score)


@pytest.mark.parametrize("kind", ["maxent", "hmm"])
def test_a_sourced_component_trains_on(kind, noisy_text, tmp_path):
    load(kind).to_disk(tmp_path / "earlier")
    config = load_config(file := write_config(tmp_path, kind, noisy_text, eval_frequency=10, max_steps=10))
    config["components"][f"para_{kind}"] = {"source": str(tmp_path / "earlier")}
    config["initialize"]["components"] = {}
    config.to_disk(file, interpolate=False)
    train(file, tmp_path)
    first, last = (row["score"] for row in ROWS)
    assert first < last
    saved = [spacy.load(tmp_path / name).get_pipe(f"para_{kind}").to_bytes() for name in ("earlier", "model-best")]
    assert saved[0] != saved[1]


@pytest.mark.parametrize("kind", ["maxent", "hmm"])
def test_spacy_debugs_the_model_and_the_data(kind, noisy_text, tmp_path, capsys):
    config = load_config(file := write_config(tmp_path, kind, noisy_text))
    nlp = load_model_from_config(config, auto_fill=True)
    config = nlp.config.interpolate()
    settings = {"dimensions": True, "layers": [], "print_after_training": True, "print_prediction": True}
    debug_model(config, config["training"], nlp, nlp.get_pipe(f"para_{kind}"), print_settings=settings)
    assert "ended analysis" in capsys.readouterr().out
    with pytest.raises(SystemExit):
        debug_data(file, ignore_warnings=True, silent=False)
    report = capsys.readouterr().out
    assert all(line in report for line in ("Corpus is loadable", "Low number of examples", "1 error"))


@pytest.mark.parametrize("kind", ["maxent", "hmm"])
@pytest.mark.parametrize(
    ("network", "message"),
    [("Context", "still divides text but can't be trained"), ("SentenceNetwork", "learn nothing")],
)
def test_a_config_of_the_first_release_stops(kind, network, message, noisy_text, tmp_path):
    file = write_config(tmp_path, kind, noisy_text, max_epochs=-1, max_steps=1)
    file.write_text(file.read_text("utf-8").replace("SentenceNetwork", network), "utf-8")
    with pytest.raises(ValueError, match=message):
        train(file, tmp_path)
    assert not (tmp_path / "model-best").exists()
