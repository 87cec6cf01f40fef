"""`spacy train` with a config, and then the new model's score beside the bundled one's."""

import io
import sys
from pathlib import Path
from typing import Any

import spacy
from spacy.training.initialize import init_nlp
from spacy.training.loop import train as run_loop
from spacy.util import resolve_dot_names
from thinc.api import Config

from ..corpora.document import Document
from ..corpora.records import read_doc
from ..evaluation.report import count_breaks, evaluate, no_breaks
from ..models.progress import logger
from ..models.storage import BUNDLED
from ..pipeline.loading import lean_pipeline
from ..splitter import Splitter
from .configs import find_component
from .saving import replacing


def train(config: Config, output: Path, *, gpu: int = -1, verbose: bool = False) -> dict[str, Any]:
    """Save the pipeline, and return the report on the dev corpus. If anything fails, `output` is untouched."""
    name, kind = find_component(config)
    unit = "topics" if kind == "hmm" else "paragraphs"
    filled = config.interpolate()
    start = filled["initialize"]["components"][name]["start"]
    if gpu >= 0:
        spacy.require_gpu(gpu)
    with replacing(output) as draft:
        documents = read_corpus(config, filled.get("training", {}).get("dev_corpus", "corpora.dev"))
        if not count_breaks(documents, unit):
            raise ValueError(no_breaks(unit, "the held-out text"))
        run_config(config, draft.with_name("runs"), gpu=gpu, verbose=verbose).rename(draft)
        models = {"bundled": kind} if start in (None, BUNDLED) else {"earlier": start, "bundled": kind}
        report = evaluate(documents, {label: Splitter(m) for label, m in (models | {"new": draft}).items()}, unit)
    return report | {"comparisons": report["comparisons"][-1:]}


def run_config(config: Config, folder: Path, *, gpu: int = -1, verbose: bool = False) -> Path:
    """Do what `spacy train` does, with `folder` for its output. Returns the folder of the best pipeline."""
    name, _ = find_component(config)
    nlp = init_nlp(config, use_gpu=gpu)
    if not (record := nlp.meta.get("paraseg", {}).get(name)):
        raise ValueError(f"with these settings {name} has nothing to learn")
    logger.info("Started from %s", record["started_from"])
    folder.mkdir(parents=True, exist_ok=True)
    run_loop(nlp, folder, use_gpu=gpu, stdout=sys.stderr if verbose else io.StringIO())
    return folder / "model-best"


def read_corpus(config: Config, name: str) -> list[Document]:
    """The documents that one of the config's readers gives."""
    (read,) = resolve_dot_names(config.interpolate(), [name])
    return [read_doc(example.reference) for example in read(lean_pipeline())]
