"""With a file: why each of its breaks is made. With none: the model's strongest cues, or its topic states."""

import argparse
from pathlib import Path
from typing import Any

from ..batch.inputs import format_of
from ..formats.files import decompressed, open_input, read_bytes, standard_output
from ..formats.registry import DOCUMENT_FORMATS, FORMATS
from .arguments import encoding, not_empty
from .corpus import show_progress
from .settings import add_model_arguments, given_settings

_TOP_FOR_BREAKS, _TOP_FOR_MODELS = 4, 10


def add_command(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", nargs="?", type=not_empty, metavar="FILE", help="a file to divide, or - for standard input")
    add_model_arguments(parser)
    add("--corpus", action="append", type=not_empty, metavar="PATH", help="paragraphed text to seek and count cues in")
    add("--against", metavar="M", help="a model to compare with on the corpus; for bert, maxent by default")
    add("--top", type=int, metavar="N", help=f"cues for each break ({_TOP_FOR_BREAKS}) or table ({_TOP_FOR_MODELS})")
    add("--json", action="store_true", help="write JSON, which has all of each break's cues")
    add("--from", dest="source_format", choices=DOCUMENT_FORMATS, help="input format; by default from the extension")
    add("--encoding", type=encoding, metavar="NAME", help="the input's encoding, as for split")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    settings = given_settings(options) | {name: on for name in ("method", "topics") if (on := getattr(options, name))}
    if options.top is not None and options.top < 1:
        raise ValueError(f"--top must be 1 or more, not {options.top}")
    if options.file and (options.corpus or options.against):
        raise ValueError("--corpus and --against are for explaining a model, so give no file")
    if settings and not options.file:
        raise ValueError(f"--{min(settings).replace('_', '-')} is for explaining a text's breaks, so give a file")
    show_progress()
    output = _explain_file(options, settings) if options.file else _explain_model(options)
    standard_output().write(output.encode(errors="replace"))


def _explain_file(options: argparse.Namespace, settings: dict[str, Any]) -> str:
    if (source_format := format_of(path := Path(options.file), options.source_format)) == "jsonl":
        raise ValueError(f"{path}: explain reads one document; for a model's cues in a corpus, give --corpus")

    from ..analysis.breaks import explain
    from ..analysis.writing import write_breaks
    from ..formats.tables import write_json

    try:
        with open_input(path) as file, decompressed(path, file) as stream:
            content: Any = FORMATS[source_format].decode(read_bytes(stream), options.encoding)
        breaks = explain(content, model=options.model, format=source_format, **settings)
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from error
    return write_json(breaks) if options.json else write_breaks(breaks, options.top or _TOP_FOR_BREAKS)


def _explain_model(options: argparse.Namespace) -> str:
    from ..analysis.models import explain_model
    from ..formats.tables import write_json, write_tables

    tables = explain_model(
        options.model,
        corpus=options.corpus,
        against=options.against,
        top=options.top or _TOP_FOR_MODELS,
        encoding=options.encoding,
    )
    return write_json(tables) if options.json else write_tables(tables)
