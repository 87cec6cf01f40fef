"""Arguments and logging for the commands that read a corpus."""

import argparse
import logging
import sys

from ..formats.registry import CORPUS_FORMATS
from .arguments import encoding, not_empty


def add_corpus_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("files", nargs="+", type=not_empty, metavar="FILE_OR_DIR", help="text as its authors paragraphed it")
    add("--from", dest="source_format", choices=CORPUS_FORMATS, help="by default from each file's name and content")
    add("--encoding", type=encoding, metavar="NAME", help="the files' encoding, as for split")


def add_split_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--dev",
        action="append",
        type=not_empty,
        metavar="PATH",
        help="text to evaluate on; by default a fifth is held out",
    )
    add("--seed", type=int, metavar="N", help="decides every random choice; 0 by default")


def show_progress() -> None:
    """Send the package's log messages to standard error, with no prefix."""
    logger = logging.getLogger("spacy.paraseg")
    logger.handlers, logger.propagate = [logging.StreamHandler(sys.stderr)], False
    logger.setLevel(logging.INFO)
