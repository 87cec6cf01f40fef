"""`spacy train` with a config, and then the new model's score beside the bundled one's."""

import io
import sys
import tempfile
from pathlib import Path
from typing import Any, cast

import spacy
from spacy.language import Language
from spacy.training.initialize import init_nlp
from spacy.training.loop import DIR_MODEL_BEST, create_before_to_disk_callback
from spacy.training.loop import train as run_loop
from spacy.util import registry, resolve_dot_names
from thinc.api import Config

from ..corpora.document import Document
from ..corpora.records import read_doc
from ..evaluation.report import count_breaks, evaluate, no_breaks
from ..models.progress import logger
from ..models.storage import BUNDLED
from ..pipeline.component import Segmenter
from ..pipeline.loading import lean_pipeline
from ..splitter import Splitter
from .configs import fill_loop_settings, find_component
from .saving import replacing


def train(config: Config, output: Path, *, gpu: int = -1, verbose: bool = False) -> dict[str, Any]:
    """Train with a config from `make_config`, and save the pipeline in `output`. If anything fails, that is untouched.

    Returns the report of `evaluate` on the dev corpus, with "has_early_stopping": whether it also chose the model.
    """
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
        fill_loop_settings(config, from_scratch=start is None)
        steps = run_config(config, draft, gpu=gpu, verbose=verbose).config["training"]["max_steps"]
        models = {"bundled": kind} if start in (None, BUNDLED) else {"earlier": start, "bundled": kind}
        report = evaluate(documents, {label: Splitter(m) for label, m in (models | {"new": draft}).items()}, unit)
    return report | {"comparisons": report["comparisons"][-1:], "has_early_stopping": steps != 1}


def run_config(config: Config, output: Path, *, gpu: int = -1, verbose: bool = False) -> Language:
    """Train as `spacy train` does. The pipeline with the best dev score is saved in `output`, and returned."""
    name, _ = find_component(config)
    nlp = init_nlp(config, use_gpu=gpu)
    if not (record := nlp.meta.get("paraseg", {}).get(name)):
        raise ValueError(f"with these settings {name} has nothing to learn")
    logger.info("Started from %s", record["started_from"])
    training = nlp.config["training"]
    callback, frozen = training["before_to_disk"], training["frozen_components"]
    # The callback copies the pipeline, and frozen components may be slow. Neither is needed at each evaluation.
    training["before_to_disk"] = None
    is_alone = len(set(nlp.pipe_names) - set(frozen)) == 1
    unneeded = frozen if is_alone and not cast(Segmenter, nlp.get_pipe(name)).needs_earlier_components else []
    output.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=output.parent) as checkpoints:
        with nlp.select_pipes(disable=unneeded):
            run_loop(nlp, Path(checkpoints), use_gpu=gpu, stdout=sys.stderr if verbose else io.StringIO())
        nlp.from_disk(Path(checkpoints, DIR_MODEL_BEST), exclude=["config.cfg", "vocab", "tokenizer", *frozen])
    nlp.config["training"]["before_to_disk"] = callback
    before_to_disk = registry.resolve({"callback": nlp.config.interpolate()["training"]["before_to_disk"]})["callback"]
    create_before_to_disk_callback(before_to_disk)(nlp).to_disk(output)
    return nlp


def read_corpus(config: Config, name: str) -> list[Document]:
    """The documents of the config's reader with this dotted name, such as corpora.dev."""
    (read,) = resolve_dot_names(config.interpolate(), [name])
    return [read_doc(example.reference) for example in read(lean_pipeline())]
