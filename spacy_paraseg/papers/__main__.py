"""The steps of the workflows thesis and tajima. project.yml runs them."""

import argparse
import logging
import sys
from collections.abc import Iterable
from pathlib import Path

import spacy

from ..formats.files import write_whole
from ..formats.tables import Table, write_json, write_tables
from ..models.progress import logger
from .data import prepare_news, prepare_novels
from .tajima import tajima_tables
from .thesis.cues import cue_tables
from .thesis.results import result_tables
from .thesis.runs import NAMES, Experiment

_CONFIGS, _DATA, _MODELS, _METRICS = Path("configs/papers"), Path("corpus/papers"), Path("training"), Path("metrics")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m spacy_paraseg.papers", description=__doc__)
    parser.add_argument("step", choices=("novels", "news", "train", "results", "cues", "tajima"))
    parser.add_argument("--source", type=Path, help="what the step novels or news reads")
    parser.add_argument("--kinds", nargs="+", choices=NAMES, default=list(NAMES), help="which models to train")
    parser.add_argument("--runs", type=int, default=1, help="of each BERT row, or of Tajima's experiment")
    parser.add_argument("--encoder")
    parser.add_argument("--gpu-id", type=int, default=-1)
    options = parser.parse_args()
    logger.setLevel(logging.INFO)
    try:
        _run(options)
    except (OSError, ValueError, ImportError) as error:
        sys.exit(f"{options.step}: {error}")


def _run(options: argparse.Namespace) -> None:
    if options.runs < 1:
        raise ValueError(f"the number of runs must be 1 or more, not {options.runs}")
    thesis = Experiment(_CONFIGS, _DATA, _MODELS / "thesis", options.runs, options.encoder)
    match options.step:
        case "novels" | "news" if not (options.source and options.source.exists()):
            raise ValueError(f"{options.source} is missing: run `spacy project assets`, or give --vars.{options.step}")
        case "novels":
            prepare_novels(options.source, _DATA)
        case "news":
            prepare_news(options.source, _DATA)
        case "train":
            if options.gpu_id >= 0:
                spacy.require_gpu(options.gpu_id)
            thesis.train(options.kinds, options.gpu_id)
        case "results":
            _write("thesis", result_tables(thesis))
        case "cues":
            _write("thesis-cues", cue_tables(thesis))
        case "tajima":
            _write("tajima", tajima_tables(_CONFIGS / "tajima.cfg", _DATA, _MODELS / "tajima", options.runs))


def _write(name: str, tables: Iterable[Table]) -> None:
    made = list(tables)
    for suffix, text in ((".md", write_tables(made)), (".json", write_json(made))):
        write_whole(_METRICS / f"{name}{suffix}", [text.encode()])
    logger.info("Wrote %s.md and .json", _METRICS / name)


if __name__ == "__main__":
    main()
