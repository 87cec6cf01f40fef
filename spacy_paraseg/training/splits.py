"""A user's documents, divided into those to learn from and those to be judged on."""

import random
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from ..corpora.document import Document
from ..corpora.files import Paths, find_files, read_documents
from ..evaluation.report import no_breaks
from ..models.progress import logger

#: Longer documents are read in parts, which keeps memory level.
MAX_CHARS = 100_000
HELD_OUT_CHARS = 300_000
_HOLD_OUT_ONE_IN = 5
# A document that is one paragraph of this length has not been paragraphed, and would teach a model never to break.
_WALL_CHARS = 1000

#: A file, with its inode, its size, and when it last changed.
_Version = tuple[Path, int, int, int]


class Splits(NamedTuple):
    train: list[Document]
    dev: list[Document]


def read_splits(
    path: Paths,
    dev_path: Paths | None = None,
    *,
    format: str | None = None,
    encoding: str | None = None,
    max_chars: int = MAX_CHARS,
    held_out_chars: int = HELD_OUT_CHARS,
    seed: int = 0,
) -> Splits:
    """With no `dev_path`, about a fifth of the text is held out, up to `held_out_chars`. No document is in both."""
    if min(max_chars, held_out_chars) < 1:
        raise ValueError(f"max_chars and held_out_chars must be 1 or more, not {max_chars} and {held_out_chars}")
    train, dev = (tuple(map(_version, find_files(paths or [], format))) for paths in (path, dev_path))
    return _read_once(train, dev, format, encoding, max_chars, held_out_chars, seed)


def _version(file: Path) -> _Version:
    return file, (status := file.stat()).st_ino, status.st_size, status.st_mtime_ns


@lru_cache(maxsize=1)
def _read_once(
    train_files: tuple[_Version, ...],
    dev_files: tuple[_Version, ...],
    format: str | None,
    encoding: str | None,
    max_chars: int,
    held_out_chars: int,
    seed: int,
) -> Splits:
    """A run of `spacy train` asks for the corpus three times."""

    def read(files: tuple[_Version, ...]) -> dict[str, Document]:
        return {document.text: document for document in read_documents([f[0] for f in files], format, encoding)}

    held = read(dev_files)
    others = [document for text, document in read(train_files).items() if text not in held]
    if held and not others:
        raise ValueError("there is nothing to learn from: no document has prose that the dev text lacks")
    train = _parts(_paragraphed(others), max_chars)
    if dev_files:
        splits = Splits(train, _parts(_paragraphed(list(held.values())), max_chars))
    else:
        splits = _hold_out(train, held_out_chars, random.Random(seed))
    sizes = (f"{len(split):,} ({_chars(split):,} characters)" for split in splits)
    logger.info("Documents to learn from: %s. Held out: %s.", *sizes)
    return splits


def _chars(documents: Sequence[Document]) -> int:
    return sum(document.chars for document in documents)


def _paragraphed(documents: list[Document]) -> list[Document]:
    if not any(len(document.paragraphs) > 1 for document in documents):
        raise ValueError(no_breaks("paragraphs"))
    kept = [document for document in documents if len(document.paragraphs) > 1 or document.chars < _WALL_CHARS]
    if walls := len(documents) - len(kept):
        logger.warning("Long documents with no paragraph break are left out: %d of %d", walls, len(documents))
    return kept


def _parts(documents: Sequence[Document], max_chars: int) -> list[Document]:
    return [part for document in documents for part in document.parts(max_chars)]


def _hold_out(documents: list[Document], most_chars: int, chooser: random.Random) -> Splits:
    """Documents with sections are drawn apart from the rest, so that both sides have topics if they can."""
    if len(documents) < _HOLD_OUT_ONE_IN:
        documents = _parts(documents, _chars(documents) // _HOLD_OUT_ONE_IN)
    share = min(1 / _HOLD_OUT_ONE_IN, most_chars / _chars(documents))
    held: set[int] = set()
    for has_sections in (True, False):
        group = [i for i, d in enumerate(documents) if len(d.paragraphs) > 1 and (len(d.sections) > 1) == has_sections]
        room = share * sum(documents[i].chars for i in group)
        for i in chooser.sample(group, len(group)):
            if documents[i].chars <= room:
                held.add(i)
                room -= documents[i].chars
        if len(group) > 1 and not held:
            held.add(min(group, key=lambda i: documents[i].chars))
    if not held:
        raise ValueError("too little to learn from: there are too few paragraphs to hold some out")
    return Splits([d for i, d in enumerate(documents) if i not in held], [documents[i] for i in sorted(held)])
