"""Arguments for the commands that divide a text."""

import argparse
from dataclasses import fields
from typing import Any

from ..settings import LINE_BREAKS, METHODS, Settings


def add_model_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--model",
        default="maxent",
        metavar="M",
        help="maxent (default), svm, bert, hmm (topics), or a trained pipeline",
    )
    add("--topics", action="store_true", help="find topics too; the settings below still govern the paragraphs")
    add("--method", choices=METHODS, metavar="NAME", help=f"how topics are found: {', '.join(METHODS)}")
    add("--max-chars", type=int, metavar="N", help="hard limit on a paragraph's length, or with hmm a topic's")
    add("--max-tokens", type=int, metavar="N", help="the same, in the tokens of --tokenizer")
    add("--tokenizer", metavar="NAME", help="an embedding model's name or folder, or a tokenizer.json")
    add("--min-chars", type=int, metavar="N", help="avoid shorter ones")
    add("--count", type=int, metavar="N", help="this many of them, or as near as the text allows")
    add("--density", type=float, metavar="X", help="more (above 1) or fewer (below 1) breaks than a typical author")
    add("--line-breaks", choices=LINE_BREAKS, help="auto (default) keeps the author's breaks and joins wrapped lines")


def given_settings(options: argparse.Namespace) -> dict[str, Any]:
    """Return the settings that the command line gives. They are validated here, before spaCy's slow import."""
    settings = {field.name: value for field in fields(Settings) if (value := getattr(options, field.name)) is not None}
    Settings(**settings)
    return settings
