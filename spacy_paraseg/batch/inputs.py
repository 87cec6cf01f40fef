"""The files that a command's arguments name, and the format of each."""

import glob
import os
import re
from collections.abc import Callable, Sequence
from itertools import takewhile
from pathlib import Path
from stat import S_ISREG
from typing import NamedTuple

from ..formats.files import STANDARD, is_standard_output, open_input
from ..formats.folders import common_folder, files_below
from ..formats.manifest import Manifests
from ..formats.registry import DOCUMENT_FORMATS, extension, extensions_of

INPUT_FORMATS = (*DOCUMENT_FORMATS, "jsonl")
_FORMAT_OF_EXTENSION = extensions_of(INPUT_FORMATS)
# Read as plain text, these would be garbled, or have their rows and tags divided and joined like prose.
_UNSUPPORTED = {".html", ".htm", ".pdf", ".docx", ".csv", ".tsv"} - _FORMAT_OF_EXTENSION.keys()
_WILDCARD = re.compile(r"[*?\[]")


class Input(NamedTuple):
    path: Path
    format: str
    #: The folder that was searched for it, by name or by a pattern; or else its own folder.
    base: Path
    #: Whether a search found it. Otherwise it was named.
    was_found: bool

    @property
    def name(self) -> str:
        return "<stdin>" if self.path == STANDARD else str(self.path)

    def is_same_file(self, file: Path) -> bool:
        """Whether this input is that file, under any name or as redirected standard input."""
        if not file.is_file():
            return False
        return os.path.samestat(file.stat(), os.fstat(0) if self.path == STANDARD else self.path.stat())


def find_inputs(
    names: Sequence[Path], given_format: str | None, output: Path | None, warn: Callable[[str], None]
) -> list[Input]:
    """Expand files, folders and patterns to each file once, leaving out what earlier runs wrote.

    `output` is this run's output file or folder. `warn` is given a line about files that are passed over.
    """
    manifests = Manifests()
    found: dict[Path, Input] = {}
    for name in names or [STANDARD]:
        base, files = _expand(name, manifests, warn)
        for path in files:
            source = Input(path, format_of(path, given_format), base, was_found=path != name)
            found.setdefault(path.parent.resolve() / path.name, source)
    inputs = list(found.values())
    if output is None:
        return inputs
    # Even an output that was edited, or that the shell's own pattern matched, is no source for the run that writes it.
    output, searched = output.resolve(), common_folder({source.base for source in inputs})
    earlier = {
        source
        for place, source in found.items()
        if place.is_relative_to(output) and manifests.is_output(source.path, searched, even_if_edited=True)
    }
    if len(earlier) in (0, len(inputs)):
        return inputs
    warn(f"earlier outputs are not read: {len(earlier):,}, such as {min(earlier).name}")
    return [source for source in inputs if source not in earlier]


def format_of(path: Path, given: str | None) -> str:
    """Return the format that was given, or else that of the file's extension."""
    if given:
        return given
    if (suffix := extension(path)) in _UNSUPPORTED:
        raise ValueError(f"{path}: {suffix} files are not supported; extract its text, or name a format with --from")
    return _FORMAT_OF_EXTENSION.get(suffix, "text")


def _expand(name: Path, manifests: Manifests, warn: Callable[[str], None]) -> tuple[Path, list[Path]]:
    """The base folder of one argument, and its files."""
    if name == STANDARD:
        open_input(name)
        return name.parent, [name]
    is_pattern = not name.exists() and _WILDCARD.search(str(name))
    if not is_pattern and not name.is_dir():
        if S_ISREG(name.stat().st_mode) and is_standard_output(name):
            raise ValueError(f"{name}: is also standard output; give --output to replace it")
        return name.parent, [name]
    # Windows has no shell that expands a pattern, and any shell has a limit on the number of arguments.
    base = Path(*takewhile(lambda part: not _WILDCARD.search(part), name.parts)) if is_pattern else name
    matches = sorted(map(Path, glob.glob(str(name), recursive=True))) if is_pattern else [name]  # noqa: PTH207
    below = [file for match in matches if match.is_dir() for file in files_below(match)]
    files = [match for match in matches if not match.is_dir()]
    files += [file for file in below if extension(file) in _FORMAT_OF_EXTENSION]
    others = set(below) - set(files)
    files = [file for file in files if not is_standard_output(file)]
    if not files:
        extensions = ", ".join(_FORMAT_OF_EXTENSION)
        raise ValueError(f"{name}: no file matches" if is_pattern else f"{name}: no file in it ends in {extensions}")
    sources = [file for file in files if not manifests.is_output(file, base)]
    if not sources and not is_pattern:
        raise ValueError(f"{name}: it holds only earlier outputs, such as {files[0]}; to read them, name them")
    if others:
        warn(f"{name}: files of other kinds are not read: {len(others):,}, such as {min(others).name}")
    # A pattern that matches nothing but outputs asks for them.
    return base, sources or files
