"""The files that a command's arguments name, and the format of each."""

import glob
import os
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import takewhile
from pathlib import Path
from stat import S_ISREG
from typing import NamedTuple

from ..formats.folders import files_below
from ..formats.registry import DOCUMENT_FORMATS, extension, extensions_of

STDIN = Path("-")
INPUT_FORMATS = (*DOCUMENT_FORMATS, "jsonl")
FORMAT_OF_SUFFIX = extensions_of(INPUT_FORMATS)
#: A file that marks an output folder inside an input folder, so that the next run doesn't read it.
OUTPUT_MARK = ".paraseg-output"
# Read as plain text, these would be garbled, or have their rows and tags divided and joined like prose.
_UNREAD_SUFFIXES = {".html", ".htm", ".pdf", ".docx", ".csv", ".tsv"}
_WILDCARD = re.compile(r"[*?\[]")


class Input(NamedTuple):
    path: Path
    format: str
    #: The folder that was named, or that its pattern starts from; or else its own.
    home: Path
    #: Whether it was found there, and not named.
    was_found: bool

    @property
    def name(self) -> str:
        return "<stdin>" if self.path == STDIN else str(self.path)

    def is_at(self, file: Path) -> bool:
        """Standard input may come from a file too."""
        return file.is_file() and os.path.samestat(file.stat(), os.fstat(0) if self.path == STDIN else self.path.stat())


def find_inputs(
    names: Sequence[Path], given_format: str | None, output: Path | None, tell: Callable[[str], None]
) -> list[Input]:
    """Each file once. Folders and patterns leave out what an earlier run wrote to `output`."""
    found: dict[Path, Input] = {}
    for name in names or [STDIN]:
        for path, home in _expand(name, output and output.resolve(), tell):
            found.setdefault(
                path.parent.resolve() / path.name, Input(path, format_of(path, given_format), home, path != name)
            )
    return list(found.values())


def format_of(path: Path, given: str | None) -> str:
    if not given and (suffix := extension(path)) in _UNREAD_SUFFIXES:
        raise ValueError(f"{path}: {suffix} files are not supported; extract its text, or name a format with --from")
    return given or FORMAT_OF_SUFFIX.get(extension(path), "text")


def _expand(name: Path, output: Path | None, tell: Callable[[str], None]) -> Iterator[tuple[Path, Path]]:
    is_pattern = not name.exists() and _WILDCARD.search(str(name))
    if not is_pattern and not name.is_dir():
        if name != STDIN and S_ISREG(name.stat().st_mode) and is_standard_output(str(name)):
            raise ValueError(f"{name}: is also standard output; give --output to replace it")
        yield name, name.parent
        return
    # Windows has no shell that expands a pattern, and any shell has a limit on their number.
    home = Path(*takewhile(lambda part: not _WILDCARD.search(part), name.parts)) if is_pattern else name
    matches = sorted(map(Path, glob.glob(str(name), recursive=True))) if is_pattern else [name]  # noqa: PTH207
    named = [match for match in matches if not match.is_dir()]
    below = [file for match in matches if match.is_dir() for file in files_below(match)]
    earlier = (
        output if output and (output / OUTPUT_MARK).exists() and not home.resolve().is_relative_to(output) else None
    )
    named, below = ([file for file in files if not _is_output(file, earlier)] for files in (named, below))
    files = named + [file for file in below if extension(file) in FORMAT_OF_SUFFIX]
    if not files:
        lack = "no file matches" if is_pattern else f"the folder has no file that ends in {', '.join(FORMAT_OF_SUFFIX)}"
        raise ValueError(f"{name}: {lack}")
    if others := sorted(set(below) - set(files)):
        tell(f"{name}: files of other kinds are not read: {len(others):,}, such as {others[0].name}")
    yield from ((file, home) for file in files)


def _is_output(file: Path, folder: Path | None) -> bool:
    return bool(folder and file.resolve().is_relative_to(folder)) or is_standard_output(str(file))


def is_standard_output(name: str) -> bool:
    return name == "-" or (Path(name).exists() and os.path.samestat(Path(name).stat(), os.fstat(1)))
