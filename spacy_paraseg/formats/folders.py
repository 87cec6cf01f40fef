"""Listing the files below a folder."""

import os
from pathlib import Path, PurePath

_PIPELINE_FILES = {"meta.json", "config.cfg"}


def files_below(folder: Path) -> list[Path]:
    """Return them in the same order on every machine. Hidden files and saved spaCy pipelines are left out."""
    found: list[Path] = []
    seen: set[Path] = set()
    for parent, folders, names in os.walk(folder, onerror=_raise, followlinks=True):
        # A link may lead back to a folder above it.
        real = Path(parent).resolve()
        if real in seen or (seen and _PIPELINE_FILES.issubset(names)):
            folders.clear()
            continue
        seen.add(real)
        folders[:] = sorted(name for name in folders if not is_hidden(PurePath(name)))
        found += [Path(parent, name) for name in names if not is_hidden(PurePath(name))]
    return sorted(found)


def is_hidden(name: PurePath) -> bool:
    return any(part.startswith((".", "__MACOSX")) for part in name.parts)


def common_folder(folders: set[Path]) -> Path:
    """Return the deepest folder that holds them all, as an absolute path."""
    return Path(os.path.commonpath([folder.resolve() for folder in folders]))


def _raise(error: OSError) -> None:
    raise error
