"""The files below a folder, and what their names say."""

import os
from pathlib import Path, PurePath


def files_below(folder: Path) -> list[Path]:
    """All but the hidden ones, in an order that is the same on every machine."""
    found, seen = [], set()
    for parent, folders, names in os.walk(folder, onerror=_raise, followlinks=True):
        # A link may lead back to a folder above it.
        if (real := Path(parent).resolve()) in seen:
            folders.clear()
            continue
        seen.add(real)
        folders[:] = sorted(name for name in folders if not is_hidden(PurePath(name)))
        found += [Path(parent, name) for name in names if not is_hidden(PurePath(name))]
    return sorted(found)


def is_hidden(name: PurePath) -> bool:
    return any(part.startswith((".", "__MACOSX")) for part in name.parts)


def is_gzipped(name: PurePath) -> bool:
    return name.suffix.lower() == ".gz"


def _raise(error: OSError) -> None:
    raise error
