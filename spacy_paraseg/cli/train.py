"""Train a model on paragraphed text. The author's breaks are the labels, so nothing needs annotating."""

import argparse
import json
import logging
import re
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from .arguments import not_empty
from .corpus import add_corpus_arguments, add_split_arguments, show_progress

_OVERRIDE = re.compile(r"--\w+\.[^=]+")
_NOTICEABLE = 0.005
_MEASURES = {"paragraphs": ("mcc", "precision", "recall", "f", "rate"), "topics": ("f", "f_near", "pk", "rate")}


def add_command(parser: argparse.ArgumentParser, arguments: Sequence[str]) -> None:
    add_corpus_arguments(parser)
    add = parser.add_argument
    add("--output", "-o", required=True, type=not_empty, metavar="DIR", help="where to save the pipeline")
    add("--model", metavar="M", help="what to adapt: maxent (default), svm, bert, hmm (topics), or a trained pipeline")
    add("--from-scratch", action="store_true", help="start from nothing, which needs millions of characters")
    add("--config", metavar="FILE", help="a spaCy config, or the name of one of ours, such as maxent-ginza")
    add_split_arguments(parser)
    add("--gpu-id", type=int, default=-1, metavar="N", help="the GPU for bert; by default the CPU")
    add("--verbose", action="store_true", help="show spaCy's log and its training table")
    parser.epilog = (
        "Any setting of the config can be overridden as in spacy train: --components.para_maxent.density 1.2"
    )
    for name in dict.fromkeys(found[0] for found in map(_OVERRIDE.match, arguments) if found):
        add(name, dest=name, nargs="?", const=True, type=_parse_override, help=argparse.SUPPRESS)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    from ..evaluation.table import write_table
    from ..training.configs import make_config
    from ..training.run import train

    show_progress()
    if options.verbose:
        logging.getLogger("spacy").setLevel(logging.INFO)
    given = {
        "paths.train": _one_or_all(options.files),
        "paths.dev": _one_or_all(options.dev),
        "corpora.train.format": options.source_format,
        "corpora.train.encoding": options.encoding,
        "system.seed": options.seed,
    }
    overrides = {name: value for name, value in given.items() if value is not None}
    overrides |= {name.removeprefix("--"): value for name, value in vars(options).items() if _OVERRIDE.match(name)}
    config = make_config(options.model, options.config, options.from_scratch, overrides)
    report = train(config, Path(options.output), gpu=options.gpu_id, verbose=options.verbose)
    print(f"Saved in {options.output}. Its score on the text that was held out:\n", file=sys.stderr)
    print(write_table(report, _MEASURES[report["unit"]]), end="", flush=True)
    for note in _notes(report, has_own_dev=bool(options.dev)):
        print(f"\n{note}", file=sys.stderr)


def _notes(report: dict[str, Any], has_own_dev: bool) -> Iterator[str]:
    """What the user should know to read the table of scores."""
    main_measure = _MEASURES[report["unit"]][0]
    scores = {name: measures[main_measure] for name, measures in report["models"].items()}
    if report["has_early_stopping"]:
        yield "The held-out text also chose when to stop training, so the new model's score is slightly inflated."
    if scores["new"] < max(scores.values()) - _NOTICEABLE:
        yield f"On this text the {max(scores, key=scores.__getitem__)} model is better than the new one."
    if "earlier" in scores and not has_own_dev:
        yield "If the earlier model was trained on this text, both scores are inflated. Give --dev to be sure."


def _one_or_all(paths: list[str] | None) -> str | list[str] | None:
    """spaCy's own readers take no list."""
    return paths[0] if paths and len(paths) == 1 else paths


def _parse_override(text: str) -> Any:
    """As spaCy reads one: JSON if it is valid, and otherwise a string."""
    try:
        return json.loads(text)
    except ValueError:
        return text
