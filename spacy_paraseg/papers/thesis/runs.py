"""Each row of the thesis's tables is a config with a few overrides. This trains it, and keeps its decisions."""

import json
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from spacy.language import Language
from spacy.training.initialize import init_nlp
from spacy.util import load_config
from thinc.api import Config

from ...arrays import Flags
from ...formats.files import write_whole
from ...models.base import GapModel, LabelledView
from ...models.progress import logger
from ...models.thesis.annotations import AnnotatedView
from ...pipeline.docs import view_docs
from ...pipeline.loading import find_segmenters, lean_pipeline, load_trained
from ...training.saving import forget_corpus
from ...training.thesis import configure_thesis_corpus
from ...training.weighted import find_split

MAX_GAPS = 10_000
#: The numbers of training gaps for each corpus.
SIZES = {"novels": (MAX_GAPS,), "news": (2500, 5000, MAX_GAPS)}
#: The last is ours, for the thesis's plan to try more features.
FEATURE_ROWS = ("1", "1+4", "1+5", "1+6", "2", "2+6", "3", "3+6", "1+4+5+cues")
BERT_ROWS: dict[str, dict[str, Any]] = {
    "data 1": {"form": "joined"},
    "data 2": {"form": "marked"},
    "data 2, focal loss": {"form": "marked", "focal_gamma": 2.0},
    "data 2+6": {"form": "revealed"},
}
NAMES = {"maxent": "MaxEnt", "svm": "SVM", "bert": "BERT"}


class Row(NamedTuple):
    """A row of the thesis's tables: a kind of model, with its features or input form, on so many training gaps."""

    corpus: str
    kind: str
    variant: str
    gaps: int = MAX_GAPS

    @property
    def name(self) -> str:
        return f"{NAMES[self.kind]} {self.variant}"


def rows_of(corpus: str) -> list[Row]:
    """The rows of a corpus's table, with all the training gaps."""
    bert = list(BERT_ROWS)[: None if corpus == "novels" else 2]
    variants = {"maxent": FEATURE_ROWS, "svm": FEATURE_ROWS, "bert": bert}
    return [Row(corpus, kind, variant) for kind in variants for variant in variants[kind]]


@dataclass(frozen=True)
class Experiment:
    """Trains the rows, and reads their models and test decisions back. A run is one row trained with one seed."""

    #: The folders of the configs, the corpora and the trained pipelines.
    configs: Path
    data: Path
    models: Path
    #: How often each BERT row is trained, with the seeds from 0 on, and from which encoder.
    runs: int = 1
    encoder: str | None = None

    def seeds(self, row: Row) -> range:
        return range(self.runs if row.kind == "bert" else 1)

    def train(self, kinds: list[str], gpu: int) -> None:
        """Train the rows of these kinds of model. A run that was finished with the same config and data is kept."""
        rows = [row._replace(gaps=gaps) for corpus in SIZES for row in rows_of(corpus) for gaps in SIZES[corpus]]
        for row in rows:
            for seed in self.seeds(row) if row.kind in kinds else ():
                self.train_one(row, seed, gpu)

    def train_one(self, row: Row, seed: int, gpu: int = -1) -> None:
        if self._saved(row, seed) is not None:
            return
        logger.info("Training %s on %s, with up to %d gaps and the seed %d", row.name, row.corpus, row.gaps, seed)
        folder, config = self._folder(row, seed), self._config(row, seed)
        config["paths"]["data"] = str(self.data)
        nlp = init_nlp(config, use_gpu=gpu)
        scores = _model(nlp).score([text.view for text in self.texts[row.corpus, "test"]])
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "decisions.json").unlink(missing_ok=True)
        forget_corpus(nlp).to_disk(folder)
        breaks = "".join("01"[score > 0] for own in scores for score in own[1:].tolist())
        write_whole(folder / "decisions.json", [json.dumps({"run": self._key(row, seed), "breaks": breaks}).encode()])

    def decisions(self, row: Row) -> list[Flags]:
        """For each run, whether it breaks at each test gap."""
        if None in (saved := [self._saved(row, seed) for seed in self.seeds(row)]):
            raise ValueError(
                f"{row.name} on {row.corpus} is not trained with these settings; run the steps before this"
            )
        return [np.array(list(str(breaks))) == "1" for breaks in saved]

    def model(self, row: Row) -> Any:
        """The row's trained `GapModel`, whose class depends on its kind."""
        return _model(load_trained(str(self._folder(row, 0))))

    @cached_property
    def texts(self) -> dict[tuple[str, str], list[LabelledView]]:
        """Those of each corpus and split, with their true breaks."""
        nlp = lean_pipeline()

        def read(corpus: str, split: str) -> list[LabelledView]:
            docs = [example.predicted for example in configure_thesis_corpus(self.data, corpus, split, MAX_GAPS)(nlp)]
            if not docs:
                raise ValueError(f"{find_split(self.data, corpus, split)} has no gap between two sentences")
            views = map(AnnotatedView.of, view_docs(docs, "auto", own_sentences=True), docs, strict=True)
            return [LabelledView(view, view.breaks) for view in views]

        return {(corpus, split): read(corpus, split) for corpus in SIZES for split in ("train", "test")}

    def _config(self, row: Row, seed: int) -> Config:
        model = BERT_ROWS[row.variant] if row.kind == "bert" else {"features": row.variant.split("+")}
        model = model | ({"encoder": self.encoder} if self.encoder and row.kind == "bert" else {})
        overrides = {f"components.para_{row.kind}.model.{name}": value for name, value in model.items()}
        overrides |= {"corpora.train.corpus": row.corpus, "corpora.train.gaps": row.gaps, "system.seed": seed}
        return load_config(self.configs / f"thesis-{row.kind}.cfg", overrides=overrides)

    def _folder(self, row: Row, seed: int) -> Path:
        name = "-".join(row.name.lower().replace(",", "").split())
        return self.models / f"{row.corpus}-{row.gaps}" / (f"{name}-seed-{seed}" if row.kind == "bert" else name)

    def _key(self, row: Row, seed: int) -> str:
        """A hash of a run's config and data."""
        texts = (find_split(self.data, row.corpus, split).read_bytes() for split in ("train", "test"))
        return sha256(b"".join([self._config(row, seed).to_bytes(interpolate=False), *texts])).hexdigest()

    def _saved(self, row: Row, seed: int) -> str | None:
        """A finished run's decisions, as a 0 or 1 for each test gap, or None."""
        file = self._folder(row, seed) / "decisions.json"
        saved = json.loads(file.read_bytes()) if file.exists() else {}
        return saved["breaks"] if saved.get("run") == self._key(row, seed) else None


def _model(nlp: Language) -> GapModel:
    return find_segmenters(nlp, "the thesis's")[0].engine.model
