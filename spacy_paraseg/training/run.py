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

from ..api import Splitter
from ..corpora.records import read_doc
from ..evaluation.report import evaluate
from ..models.progress import logger
from ..models.storage import BUNDLED
from .configs import find_component
from .saving import replacing


def train(config: Config, output: Path, *, gpu: int = -1, verbose: bool = False) -> dict[str, Any]:
    """Save the pipeline, and return the report on the dev corpus. If anything fails, `output` is untouched."""
    name, kind = find_component(config)
    unit = "topics" if kind == "hmm" else "paragraphs"
    start = config.interpolate()["initialize"]["components"][name]["start"]
    if gpu >= 0:
        spacy.require_gpu(gpu)
    with replacing(output) as draft:
        nlp = init_nlp(config, use_gpu=gpu)
        runs = draft.with_name("runs")
        runs.mkdir()
        run_loop(nlp, runs, use_gpu=gpu, stdout=sys.stderr if verbose else io.StringIO())
        (runs / "model-best").rename(draft)
        logger.info("Started from %s", nlp.meta["paraseg"][name]["started_from"])
        filled = nlp.config.interpolate()
        (read_dev,) = resolve_dot_names(filled, [filled["training"]["dev_corpus"]])
        documents = [read_doc(example.reference) for example in read_dev(nlp)]
        models = {"bundled": kind} if start in (None, BUNDLED) else {"earlier": start, "bundled": kind}
        return evaluate(documents, {label: Splitter(m) for label, m in (models | {"new": draft}).items()}, unit)
