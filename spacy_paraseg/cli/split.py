"""Divide Japanese text into paragraphs and topics, from files or standard input."""

import argparse
import os
import sys
from collections.abc import Iterator
from pathlib import Path

from ..settings import EXTRACTED_FORMATS, FORMATS
from .arguments import encoding, not_empty
from .settings import add_model_arguments, given_settings

_SUFFIXES = {"text": ".txt", "markdown": ".md", "jsonl": ".jsonl", "html": ".html"}
_FORMATS = {
    **dict.fromkeys([".jsonl", ".ndjson"], "jsonl"),
    **dict.fromkeys([".md", ".markdown"], "markdown"),
    **dict.fromkeys([".html", ".htm"], "html"),
    **{".srt": "srt", ".vtt": "vtt", ".json": "whisper"},
}
# Read as plain text, these would be garbled, or have their rows and tags divided and joined like prose.
_UNREAD_SUFFIXES = {".html", ".htm", ".pdf", ".docx", ".csv", ".tsv", ".gz"}
_BETWEEN_DOCUMENTS = {"text": b"\n\n", "markdown": b"\n---\n\n", "jsonl": b"", "html": b""}
_STDIN = Path("-")


def add_command(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("files", nargs="*", type=Path, metavar="FILE", help="files to divide; none, or -, for standard input")
    add_model_arguments(parser)
    add("--from", dest="source_format", choices=(*FORMATS, "jsonl"), help="input format; by default from the extension")
    add(
        "--to", choices=list(_SUFFIXES), help="output format; text, unless the output file ends in .md, .jsonl or .html"
    )
    add("--style", choices=("blank", "indent"), help="blank lines or 字下げ; by default the input's habit")
    add(
        "--output",
        "-o",
        type=not_empty,
        metavar="PATH",
        help="a file or, for several inputs, a folder that mirrors them",
    )
    add("--encoding", type=encoding, metavar="NAME", help="the input's encoding; output is always UTF-8")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    settings = given_settings(options)
    paths: list[Path] = options.files or [_STDIN]
    formats = {path: checked_format(path, options.source_format) for path in paths}
    output: str = options.output or "-"
    to: str = options.to or (named if (named := _format_of(Path(output))) in _SUFFIXES else "text")
    targets = None if _is_standard_output(output) else _targets(formats, output, to)

    # Imported late, so that help and mistakes don't wait for spaCy.
    from ..api import Splitter
    from ..formats.files import write_whole
    from ..formats.streams import Conversion
    from ..formats.writers.html import HEAD

    conversion = Conversion(
        Splitter(options.model, topics=options.topics, method=options.method, **settings).divide,
        to,
        options.style,
        options.encoding,
    )

    def converted(inputs: list[Path]) -> Iterator[bytes]:
        between = HEAD.encode() if to == "html" else b""
        for path in inputs:
            with sys.stdin.buffer if path == _STDIN else path.open("rb") as stream:
                for document in conversion.run(stream, "<stdin>" if path == _STDIN else str(path), formats[path]):
                    yield between + document
                    between = _BETWEEN_DOCUMENTS[to]

    if targets is None:
        for document in converted(paths):
            sys.stdout.buffer.write(document)
            sys.stdout.buffer.flush()
    else:
        for target, path in targets.items():
            write_whole(target, converted([path]))


def _is_standard_output(path: str) -> bool:
    """Replacing /dev/stdout would lose what a file that it appends to already holds."""
    return path == "-" or (Path(path).exists() and os.path.samestat(Path(path).stat(), os.fstat(1)))


def _format_of(path: Path) -> str:
    return _FORMATS.get(path.suffix.lower(), "text")


def checked_format(path: Path, given: str | None) -> str:
    if path != _STDIN:
        path.stat()
        if path.is_dir():
            raise ValueError(f"{path}: is a folder; name the files in it")
    suffix = path.suffix.lower()
    if not given and suffix in _UNREAD_SUFFIXES:
        raise ValueError(
            f"{path}: {suffix} files are not supported; extract its text first, or name its format with --from"
        )
    return given or _format_of(path)


def _targets(formats: dict[Path, str], name: str, to: str) -> dict[Path, Path]:
    """Each output file and its input. Refuses what would lose data."""
    output = Path(name)
    if len(formats) == 1 and not output.is_dir() and not name.endswith(("/", os.sep)):
        targets = [(output, path) for path in formats]
    elif _STDIN in formats:
        raise ValueError(f"{output}: standard input has no name to take in a folder")
    elif output.is_file():
        raise ValueError(f"{output}: is a file, and several inputs need a folder")
    else:
        places = {path: path.parent.resolve() / path.name for path in formats}
        root = os.path.commonpath([place.parent for place in places.values()])
        mirrored = {path: output / place.relative_to(root) for path, place in places.items()}
        targets = [
            (target if formats[path] == to else target.with_suffix(_SUFFIXES[to]), path)
            for path, target in mirrored.items()
        ]
    owners = {path.resolve(): path for path in formats}
    for target, path in targets:
        if (owner := owners.setdefault(target.resolve(), path)) != path:
            raise ValueError(f"{target}: the output for {path} would overwrite {owner} or its output")
        if target.resolve() == path.resolve() and formats[path] == "jsonl" != to:
            raise ValueError(f"{target}: writing {to} over it would lose its other fields; give --to jsonl")
        if target.resolve() == path.resolve() and formats[path] in EXTRACTED_FORMATS:
            raise ValueError(f"{target}: writing over it would lose its times or notes; name another file")
    return dict(targets)
