"""A user's documents, divided into a training split and a dev split."""

import random
from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from ..corpora.document import MAX_CHARS, Document
from ..corpora.files import Paths, find_files, read_documents
from ..evaluation.report import no_breaks
from ..models.progress import logger

HELD_OUT_CHARS = 300_000
_HOLD_OUT_ONE_IN = 5
# This much is drawn from several places in a document, and not as one stretch.
_WORTH_SPREADING_CHARS = 10_000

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
    """Read both splits, with each document cut into parts of up to `max_chars`.

    With no `dev_path`, about a fifth of the text is held out, up to `held_out_chars`, and `seed` chooses which.
    """
    if min(max_chars, held_out_chars) < 1:
        raise ValueError(f"max_chars and held_out_chars must be 1 or more, not {max_chars} and {held_out_chars}")
    train, dev = (tuple(map(_version, find_files(paths or [], format))) for paths in (path, dev_path))
    splits = _read_once(train, dev, format, encoding, held_out_chars, seed)
    return Splits(_parts(splits.train, max_chars), _parts(splits.dev, max_chars))


def _version(file: Path) -> _Version:
    return file, (status := file.stat()).st_ino, status.st_size, status.st_mtime_ns


@lru_cache(maxsize=1)
def _read_once(
    train_files: tuple[_Version, ...],
    dev_files: tuple[_Version, ...],
    format: str | None,
    encoding: str | None,
    held_out_chars: int,
    seed: int,
) -> Splits:
    """Cached, since `spacy train` asks for the corpus several times."""
    train, dev = (
        _usable(read_documents([file[0] for file in files], format, encoding)) if files else []
        for files in (train_files, dev_files)
    )
    if not dev:
        train, dev = _hold_out(train, held_out_chars, random.Random(seed))
    if not (train := _without_near_duplicates(train, dev)):
        raise ValueError("there is nothing to learn from: no document has prose that the held-out text lacks")
    sizes = (f"{len(split):,} ({_chars(split):,} characters)" for split in (train, dev))
    logger.info("Documents to learn from: %s. Held out: %s.", *sizes)
    return Splits(train, dev)


def _chars(documents: Sequence[Document]) -> int:
    return sum(document.chars for document in documents)


def _parts(documents: Sequence[Document], max_chars: int) -> list[Document]:
    return [part for document in documents for part in document.parts(max_chars)]


def _usable(documents: Iterable[Document]) -> list[Document]:
    """Each text once, in its most divided copy. A long text with no break is left out, as it was never paragraphed."""
    copies: dict[str, Document] = {}
    for document in documents:
        text = document.text
        copies[text] = max(copies.get(text, document), document, key=_count_divisions)
    if not any(len(document.paragraphs) > 1 for document in copies.values()):
        raise ValueError(no_breaks("paragraphs"))
    kept = [document for document in copies.values() if not document.is_wall]
    if walls := len(copies) - len(kept):
        logger.warning("Long documents with no paragraph break are left out: %d of %d", walls, len(copies))
    return kept


def _count_divisions(document: Document) -> int:
    return len(document.paragraphs) + len(document.sections)


def _without_near_duplicates(documents: list[Document], dev: list[Document]) -> list[Document]:
    """The documents that are not mostly paragraphs of the dev text, as another draft of one of its documents is."""
    held = {paragraph for document in dev for paragraph in document.paragraphs}
    return [d for d in documents if 2 * sum(len(text) for text in d.paragraphs if text in held) <= d.chars]


def _hold_out(documents: list[Document], max_chars: int, rng: random.Random) -> Splits:
    budget = min(_chars(documents) // _HOLD_OUT_ONE_IN, max_chars)
    if not (held := _choose_held_out(documents, budget, rng)):
        logger.info(
            "No whole document can be spared, so parts are held out. They inflate the new model's score a little."
        )
        documents = _parts(documents, budget // _HOLD_OUT_ONE_IN if budget > _WORTH_SPREADING_CHARS else budget)
        held = _choose_held_out(documents, budget, rng)
    if not held:
        raise ValueError("too little to learn from: there are too few paragraphs to hold some out")
    return Splits([d for i, d in enumerate(documents) if i not in held], [documents[i] for i in sorted(held)])


def _choose_held_out(documents: list[Document], chars: int, rng: random.Random) -> set[int]:
    """The indices of documents with about `chars` in all, stratified by whether they have sections."""
    held: set[int] = set()
    total = _chars(documents)
    for has_sections in (True, False):
        group = [i for i, d in enumerate(documents) if len(d.paragraphs) > 1 and (len(d.sections) > 1) == has_sections]
        budget = chars * sum(documents[i].chars for i in group) / total
        for i in rng.sample(group, len(group)):
            if documents[i].chars <= budget:
                held.add(i)
                budget -= documents[i].chars
        if len(group) > 1 and not held:
            smallest = min(group, key=lambda i: documents[i].chars)
            held = {smallest} if documents[smallest].chars <= 2 * chars else set()
    return held
