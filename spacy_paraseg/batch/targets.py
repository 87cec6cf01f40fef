"""The file that each input's output goes to."""

import os
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ..formats.files import STANDARD, is_gzipped
from ..formats.folders import common_folder
from ..formats.manifest import Manifests
from ..formats.registry import extension, extensions_of
from .inputs import Input, format_of

#: Each output format, with the extension that its files get.
OUTPUT_FORMATS = {"text": ".txt", "markdown": ".md", "jsonl": ".jsonl", "html": ".html"}
_FORMAT_OF_EXTENSION = extensions_of(("text", "markdown", "jsonl")) | {".html": "html", ".htm": "html"}


class Target(NamedTuple):
    path: Path
    #: Whether it replaces its own input.
    is_in_place: bool
    #: The folder whose manifest lists it, if one does.
    manifest_folder: Path | None


def format_to_write(output: Path) -> str:
    """Return the output format that a file's extension implies."""
    return _FORMAT_OF_EXTENSION.get(extension(output), "text")


def find_targets(
    inputs: Sequence[Input], name: str, to: str, *, skip_done: bool = False, overwrite: bool = False
) -> dict[Input, Target]:
    """Return the target of each input that is to be done, for `--output name` in the format `to`.

    A `ValueError` refuses the run if it would lose a file. A file that `name` itself names may be replaced. One in a
    folder may be replaced only by its own output, if it is an earlier output, or with `overwrite`.
    """
    output = Path(name)
    is_folder = output.is_dir() or name.endswith(("/", os.sep))
    is_one_input = len(inputs) == 1 and not inputs[0].was_found
    is_file = not is_folder and (is_one_input or extension(output) in _FORMAT_OF_EXTENSION)
    if is_file:
        # A search would find the file only if it lies among the inputs.
        bases = {source.base for source in inputs}
        is_listed = not is_one_input and any(output.resolve().is_relative_to(base.resolve()) for base in bases)
        targets = {s: Target(output, s.is_same_file(output), output.parent if is_listed else None) for s in inputs}
    else:
        targets = _in_folder(inputs, output, to)
    input_files = {source.path.resolve() for source in inputs}
    for source, target in targets.items():
        if target.is_in_place:
            _check_in_place(source, target.path, to)
        elif target.path.resolve() in input_files:
            raise ValueError(f"{target.path}: the output for {source.name} would overwrite this input")
    if skip_done:
        if (is_file and len(inputs) > 1) or inputs[0].path == STANDARD:
            raise ValueError("--skip-done needs files to read, and an output file for each")
        targets = {source: target for source, target in targets.items() if not _is_done(source, target.path)}
    if not is_file and not overwrite:
        manifests = Manifests()
        for target in targets.values():
            if not target.is_in_place:
                manifests.check_replaceable(target.path)
    return targets


def _check_in_place(source: Input, target: Path, to: str) -> None:
    source_format = format_of(target, None) if source.path == STANDARD and source.format == "text" else source.format
    if not _keeps_format(source_format, to):
        raise ValueError(f"{target}: writing {to} over this {source_format} input would lose it; name another file")


def _keeps_format(source_format: str, to: str) -> bool:
    """Markdown keeps its markup when it is written as text. A page is never the page that was read."""
    return source_format == to != "html" or (source_format, to) == ("markdown", "text")


def _is_done(source: Input, target: Path) -> bool:
    """A target is only ever written whole, so one that is newer than its input is finished."""
    return target.is_file() and target.stat().st_mtime_ns > source.path.stat().st_mtime_ns


def _in_folder(inputs: Sequence[Input], output: Path, to: str) -> dict[Input, Target]:
    """Mirror the inputs' tree below `output`."""
    if any(source.path == STANDARD for source in inputs):
        raise ValueError(f"{output}: standard input has no name to take in a folder")
    if output.is_file():
        raise ValueError(f"{output}: is a file, and several inputs need a folder")
    bases = {source.base for source in inputs}
    root = common_folder(bases)
    mirrored_bases = {base: output / base.resolve().relative_to(root) for base in bases}
    mirrored = {source: mirrored_bases[source.base] / source.path.relative_to(source.base) for source in inputs}
    paths = {source: _with_extension(path, source.format, to) for source, path in mirrored.items()}
    # A recogniser writes talk.srt beside talk.json, and their outputs must not be one file.
    uses = Counter(str(path).lower() for path in paths.values())
    input_files = {source.path.resolve() for source in inputs}
    for source, path in paths.items():
        if uses[str(path).lower()] > 1 and path != mirrored[source] and path.resolve() not in input_files:
            paths[source] = path.with_name(source.path.name + OUTPUT_FORMATS[to])
    if shared := [path for path, count in Counter(paths.values()).items() if count > 1]:
        raise ValueError(f"{shared[0]}: the outputs of two inputs would overwrite each other; name another folder")
    # A link to the input from another folder is a file of the user's like any other.
    return {
        source: Target(path, source.is_same_file(path) and path.parent.samefile(source.path.parent), output)
        for source, path in paths.items()
    }


def _with_extension(path: Path, source_format: str, to: str) -> Path:
    if _keeps_format(source_format, to):
        return path
    plain = path.with_suffix("") if is_gzipped(path) else path
    return plain.with_name(plain.stem + OUTPUT_FORMATS[to] + ".gz" * is_gzipped(path))
