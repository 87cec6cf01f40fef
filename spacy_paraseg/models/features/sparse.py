"""Binary features of each gap, in named sets. Sets 1 to 6 are the thesis's."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

import numpy as np
from scipy.sparse import csr_array

from ...text.tokens import Ints, tag_class
from .cues import hash_cues
from .words import Hashes, Words, hash_word, mix

COLUMN_BITS = 22
PARSE_SET = "dependencies"
_NOUN = tag_class("名詞", "代名詞")
_SHARED_NOUN_STEPS = np.array([1, 2, 3, 5])
_RELATIONS = ("ROOT", "nsubj", "obj", "cc", "advmod", "dislocated")

#: Features as two arrays: the gap that has each, and its hash.
Features = Iterator[tuple[Ints, Hashes]]


def _named(name: str, gaps: Ints, values: Hashes | Ints) -> tuple[Ints, Hashes]:
    return gaps, mix(values.astype(np.uint64) + hash_word(name))


def _around(name: str, sentences: Ints, values: Hashes, reach: int) -> Features:
    """Give sentences' values to the gaps within reach, tagged with the sentence's position from the gap."""
    for distance in range(reach):
        yield _named(f"{name} {'after ' * (distance + 1)}", sentences - distance, values)
        yield _named(f"{name} {'before ' * (distance + 1)}", sentences + distance + 1, values)


def _all_words(words: Words, reach: int) -> Features:
    return _around("word", words.sentence, words.hashes, reach)


def _first_words(words: Words) -> Features:
    sentences = np.flatnonzero(words.stop > words.first)
    return _around("first word", sentences, words.hashes[words.first[sentences]], 1)


def _shared_nouns(words: Words) -> Features:
    """How many nouns the two sentences share: at least, at most, and in bands."""
    nouns = _NOUN[words.tags]
    places, index = np.unique(words.hashes[nouns] + words.sentence[nouns].astype(np.uint64), return_index=True)
    shared = np.bincount(words.sentence[nouns][index][np.isin(places - np.uint64(1), places)], minlength=words.count)
    yield _named("shared at least", *np.nonzero(shared[:, None] >= _SHARED_NOUN_STEPS))
    yield _named("shared at most", *np.nonzero(shared[:, None] <= _SHARED_NOUN_STEPS))
    yield _named("shared", np.arange(words.count), np.searchsorted([0, *_SHARED_NOUN_STEPS], shared))


def _neighbouring_answers(words: Words, reach: int) -> Features:
    if words.answers is None:
        raise ValueError("feature set 6 reads the true breaks, so it is for experiments only and can't divide new text")
    gaps = np.arange(words.count)
    for distance in range(1, reach + 1):
        yield _named(f"answer {'before ' * distance}", gaps + distance, words.answers.astype(np.int64))
        yield _named(f"answer {'after ' * distance}", gaps - distance, words.answers.astype(np.int64))


def _cues(words: Words) -> Features:
    cues = hash_cues(words)
    return _around("cue", np.repeat(np.arange(words.count), cues.shape[1]), cues.ravel(), 1)


def _dependencies(words: Words) -> Features:
    """The words and tags in the main grammatical relations."""
    if len(words.tags) and not words.view.dependencies:
        raise ValueError("the dependencies feature set needs a parser, such as GiNZA's, before this component")
    labels = np.array([words.view.dependencies.get(at, "") for at in (words.token_starts + words.offset).tolist()], str)
    for relation in _RELATIONS:
        tokens = np.flatnonzero(labels == relation)
        yield from _around(relation, words.sentence[tokens], words.hashes[tokens], 1)
        yield from _around(f"{relation} tag", words.sentence[tokens], words.tags[tokens].astype(np.uint64), 1)


def choose_sets(names: Sequence[str]) -> list[Callable[[Words], Features]]:
    # Set 6 reaches as far as the words that it goes with.
    reach = max((int(name) for name in names if name in ("1", "2", "3")), default=1)
    known: dict[str, Callable[[Words], Features]] = {
        **{str(sentences): partial(_all_words, reach=sentences) for sentences in (1, 2, 3)},
        "4": _first_words,
        "5": _shared_nouns,
        "6": partial(_neighbouring_answers, reach=reach),
        "cues": _cues,
        PARSE_SET: _dependencies,
    }
    if unknown := [name for name in names if name not in known]:
        raise ValueError(f"features has no set {unknown[0]!r}; the sets are {', '.join(known)}")
    return [known[name] for name in names]


def feature_matrix(words: Words, names: Sequence[str]) -> csr_array:
    """Which hashed features each gap has, shaped (sentences, 2 ** COLUMN_BITS)."""
    gaps, hashes = map(
        np.concatenate, zip(*(part for extract in choose_sets(names) for part in extract(words)), strict=True)
    )
    kept = (gaps >= 0) & (gaps < words.count)
    cells = gaps[kept].astype(np.int32), (hashes[kept] >> np.uint64(64 - COLUMN_BITS)).astype(np.int32)
    return csr_array((np.ones(kept.sum(), bool), cells), shape=(words.count, 1 << COLUMN_BITS)).astype(np.float32)


def select_columns(matrix: csr_array, columns: Ints) -> csr_array:
    """`matrix[:, columns]` for sorted columns, in time that doesn't depend on the matrix's width."""
    found = np.minimum(columns.searchsorted(matrix.indices), len(columns) - 1)
    known = columns[found] == matrix.indices
    row_starts = np.append(0, np.cumsum(known))[matrix.indptr].astype(np.int32)
    return csr_array(
        (matrix.data[known], found[known].astype(np.int32), row_starts), shape=(matrix.shape[0], len(columns))
    )
