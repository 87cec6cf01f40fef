"""The hidden list of the files that `paraseg` wrote below a folder.

It lets a later run tell those from the user's own files: it may replace them, and must not take them for sources.
"""

import hashlib
import json
import os
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from .files import write_whole

NAME = ".paraseg-output"


class _Entry(NamedTuple):
    """A line of a manifest. Its paths are relative to the manifest's folder."""

    file: str
    sha256: str
    #: The folder of the file's source, if that is below the manifest too.
    source_folder: str | None


class Manifests:
    """The manifests that one run consults. Each is read once."""

    def __init__(self) -> None:
        self._read = cache(_read_manifest)
        self._above = cache(self._find_above)

    def check_replaceable(self, file: Path) -> None:
        """Raise a `ValueError` unless nothing is there, or an earlier output that nobody has changed."""
        if os.path.lexists(file) and not _is_unchanged(file, [entry for _, entry in self._entries(file)]):
            raise ValueError(
                f"{file}: would be overwritten, and is not an unchanged output of paraseg; "
                "name another folder, or give --overwrite"
            )

    def is_output(self, file: Path, searched: Path, *, even_if_edited: bool = False) -> bool:
        """Whether a search of the folder `searched` should leave `file` out as an earlier output.

        An output folder that is itself searched is read, unless the sources are in it too.
        """
        entries = [entry for folder, entry in self._entries(file) if _is_derived(entry, folder, searched.resolve())]
        return bool(entries) and (even_if_edited or _is_unchanged(file, entries))

    def write(self, file: Path, chunks: Iterable[bytes], folder: Path, source_folder: Path) -> None:
        """Write `file` whole, and list it in the manifest of `folder`, which is above it."""

        def add_entry(draft: Path) -> None:
            source = Path(os.path.relpath(source_folder.resolve(), folder.resolve()))
            is_below = source_folder.resolve().is_relative_to(folder.resolve())
            entry = _Entry(file.relative_to(folder).as_posix(), _sha256(draft), source.as_posix() if is_below else None)
            # Lines are only appended, before the file is replaced, so a killed or parallel run loses none.
            if entry not in self._read(_absolute(folder)).get(entry.file, ()):
                with (folder / NAME).open("a", encoding="ascii") as manifest:
                    manifest.write(json.dumps(entry._asdict()) + "\n")

        write_whole(file, chunks, before_replacing=add_entry)

    def _entries(self, file: Path) -> list[tuple[Path, _Entry]]:
        """Each line that lists a file, with its manifest's folder."""
        return [
            (folder, entry)
            for folder, prefix in self._above(file.parent)
            for entry in self._read(folder).get(prefix + file.name, ())
        ]

    def _find_above(self, folder: Path) -> list[tuple[Path, str]]:
        """Each folder at or above this one that has a manifest, with the path down from it."""
        folder = _absolute(folder)
        return [
            (parent, "".join(f"{part}/" for part in folder.relative_to(parent).parts))
            for parent in (folder, *folder.parents)
            if self._read(parent)
        ]


def _read_manifest(folder: Path) -> dict[str, list[_Entry]]:
    entries = defaultdict(list)
    with suppress(OSError), (folder / NAME).open("rb") as lines:
        for line in lines:
            with suppress(ValueError, TypeError):
                entry = _Entry(**json.loads(line))
                entries[entry.file].append(entry)
    return entries


def _is_derived(entry: _Entry, folder: Path, searched: Path) -> bool:
    folder = folder.resolve()
    has_source = entry.source_folder is not None and (folder / entry.source_folder).is_relative_to(searched)
    return has_source or not searched.is_relative_to(folder)


def _is_unchanged(file: Path, entries: list[_Entry]) -> bool:
    is_plain_file = file.is_file() and not file.is_symlink()
    return bool(entries) and is_plain_file and _sha256(file) in {entry.sha256 for entry in entries}


def _sha256(file: Path) -> str:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def _absolute(folder: Path) -> Path:
    """Links are not followed, so that a linked subfolder still lies below its manifest."""
    return Path(os.path.abspath(folder))  # noqa: PTH100
