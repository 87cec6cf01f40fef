"""Tajima's experiment: each method learns from texts of ten random articles, and divides others like them."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from statistics import fmean
from typing import Any

from spacy.util import load_config
from thinc.api import Config

from ..analysis.models import state_table
from ..corpora.document import Document
from ..corpora.files import read_documents
from ..evaluation.counts import DISTANCES
from ..evaluation.report import evaluate
from ..evaluation.table import BASELINES
from ..formats.tables import Table
from ..models.progress import logger
from ..models.topics.scores import TopicModel
from ..splitter import Splitter
from ..training.run import read_corpus, run_config
from ..training.weighted import find_split

#: The paper's means over its four sets. Its D_e is not normalised, so it is left out.
#: They are as printed, though its own sets give naive a precision of 0.343.
_KEYS = (
    *(f"d_{k}" for k in DISTANCES),
    "precision",
    "recall",
    "f",
    "precision_near",
    "recall_near",
    "f_near",
    "genre_rate",
)
_PUBLISHED = {
    "unigram": (0.869, 0.780, 0.757, 0.750, 0.754, 0.198, 0.761, 0.332, 0.246, 0.954, 0.392, 0.730),
    "naive": (0.941, 0.869, 0.831, 0.809, 0.790, 0.264, 0.492, 0.401, 0.473, 0.688, 0.556, 0.755),
    "absent": (0.957, 0.885, 0.828, 0.785, 0.704, 0.382, 0.235, 0.291, 0.528, 0.331, 0.407, 0.539),
    "poisson": (0.912, 0.816, 0.773, 0.754, 0.743, 0.239, 0.558, 0.335, 0.325, 0.756, 0.454, 0.708),
    "supervised": (0.968, 0.925, 0.902, 0.888, 0.871, 0.551, 0.738, 0.631, 0.634, 0.856, 0.729, 0.829),
}
#: Each row that is trained, and its overrides of the component's config.
_TRAINED: dict[str, dict[str, Any]] = {
    **{method: {"method": method} for method in _PUBLISHED},
    # These show why our order is not the paper's.
    "unigram, little smoothing": {"method": "unigram", "model.smoothing": 0.01, "model.restarts": 1},
    "naive, little smoothing": {"method": "naive", "model.smoothing": 0.01, "model.restarts": 1},
    "naive, content words": {"method": "naive", "model.words": "content"},
    "default": {"method": "default"},
}
_UNTRAINED = {"default, bundled": "default", **{name: name for name in ("cohesion", "texttiling", "repetition")}}
_TABLES = {
    "Agreement on pairs of sentences": {**{f"d_{k}": f"D_{k}" for k in (*DISTANCES, "e")}, "pk": "Pk"},
    "Exact breaks": {"precision": "precision", "recall": "recall", "f": "F", "rate": "breaks / true"},
    "Breaks within one sentence": {"precision_near": "precision", "recall_near": "recall", "f_near": "F"},
    "Classification rate": {"genre_rate": "by genre", "classification_rate": "by segment"},
}

Scores = Mapping[str, float]


def tajima_tables(config_file: Path, data: Path, models: Path, sets: int) -> Iterator[Table]:
    """Train each method on the corpora in `data`, save it under `models`, and yield the tables of results.

    The figures are means over `sets`, each with training texts of its own.
    """
    scores: dict[str, list[Scores]] = defaultdict(list)
    for seed in range(sets):
        settings: dict[str, Any] = {"paths.data": str(data), "system.seed": seed}
        config, splitters = load_config(config_file, overrides=settings), {}
        for name, changes in _TRAINED.items():
            logger.info("Training %s on set %d of %d", name, seed + 1, sets)
            overrides = settings | {f"components.para_hmm.{key}": value for key, value in changes.items()}
            folder = models / f"set-{seed}" / "-".join(name.replace(",", "").split()) / "model-best"
            run_config(load_config(config_file, overrides=overrides), folder)
            splitters[name] = Splitter(folder)
        splitters |= {name: Splitter("hmm", method=method) for name, method in _UNTRAINED.items()}
        tests = list(read_documents(find_split(data, "news-mixed", "test"))) or _mixed(config, "test")
        report = evaluate(tests, splitters, "topics", training=_mixed(config, "train"))
        for name, found in (report["models"] | {BASELINES[key]: s for key, s in report["baselines"].items()}).items():
            scores[name].append(found)
    note = f"Means over sets: {sets}. Test texts in each: {report['documents']}, with {report['breaks']:,} breaks."
    for title, measures in _TABLES.items():
        yield _table(title, measures, scores, note)
        note = ""
    for name in _PUBLISHED:
        if isinstance(model := splitters[name].engine.model, TopicModel):
            table = state_table(model, 10)
            yield Table(f"The states of {name} in the last set", table.columns, table.rows)


def _mixed(config: Config, split: str) -> list[Document]:
    """Texts that are made as the training texts are, from this split's articles."""
    filled = config.interpolate()
    filled["corpora"]["train"]["split"] = split
    return read_corpus(filled, "corpora.train")


def _table(title: str, measures: dict[str, str], scores: Mapping[str, Sequence[Scores]], note: str) -> Table:
    rows = []
    for name, found in scores.items():
        theirs, row = dict(zip(_KEYS, _PUBLISHED.get(name, ()), strict=False)), dict[str, Any](method=name)
        for key, label in measures.items():
            # A method with no states merely numbers its topics.
            is_known = key in found[0] and (
                key != "genre_rate" or name in _TRAINED or _UNTRAINED.get(name) == "default"
            )
            row |= {label: fmean(one[key] for one in found) if is_known else None, f"paper's {label}": theirs.get(key)}
        rows.append(row)
    return Table(title, dict.fromkeys(rows[0], ".3f") | {"method": ""}, rows, note)
