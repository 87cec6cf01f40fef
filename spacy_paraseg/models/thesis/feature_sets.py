"""Binary features of each gap, in named sets. Sets 1 to 6 are the thesis's."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from ...arrays import Hashes, Ints
from ...text.tokens.tags import tag_class
from ..features.cues import hash_cues
from ..features.words import Words, hash_word, mix
from .annotations import dependency_labels, true_breaks

COLUMN_BITS = 22
#: The sets that read an `AnnotatedView`.
ANSWER_SET, PARSE_SET = "6", "dependencies"
_NOUN = tag_class("名詞", "代名詞")
_SHARED_NOUN_STEPS = np.array([1, 2, 3, 5])
_RELATIONS = ("ROOT", "nsubj", "obj", "cc", "advmod", "dislocated")


class Features(NamedTuple):
    """Features of one kind, from the sentence at one position. The arrays have an entry for each."""

    kind: str
    #: 1 is the sentence after the gap, and -1 the one before. 0 is for what the two have together.
    position: int
    gaps: Ints
    values: Hashes | Ints
    #: What each was read from: its token, its cue's number, or its value.
    sources: Ints

    @property
    def columns(self) -> Ints:
        """The column that each feature hashes to. Saved models depend on the names that are hashed."""
        side = "after " * self.position + "before " * -self.position
        hashes = mix(self.values.astype(np.uint64) + hash_word(f"{self.kind} {side}" if side else self.kind))
        return (hashes >> np.uint64(64 - COLUMN_BITS)).astype(np.int64)


def _around(kind: str, sentences: Ints, values: Hashes | Ints, sources: Ints, reach: int = 1) -> Iterator[Features]:
    """Give each value, which belongs to one of the `sentences`, to the `reach` gaps on each side of that sentence."""
    for distance in range(1, reach + 1):
        yield Features(kind, distance, sentences - distance + 1, values, sources)
        yield Features(kind, -distance, sentences + distance, values, sources)


def _all_words(words: Words, reach: int) -> Iterator[Features]:
    return _around("word", words.sentence, words.hashes, np.arange(len(words.hashes)), reach)


def _first_words(words: Words) -> Iterator[Features]:
    sentences = np.flatnonzero(words.stop > words.first)
    return _around("first word", sentences, words.hashes[words.first[sentences]], words.first[sentences])


def _shared_nouns(words: Words) -> Iterator[Features]:
    """How many nouns the two sentences share: at least, at most, and in bands."""
    nouns = _NOUN[words.tags]
    places, index = np.unique(words.hashes[nouns] + words.sentence[nouns].astype(np.uint64), return_index=True)
    shared = np.bincount(words.sentence[nouns][index][np.isin(places - np.uint64(1), places)], minlength=words.count)
    for kind, compare in (("shared at least", np.greater_equal), ("shared at most", np.less_equal)):
        gaps, steps = np.nonzero(compare(shared[:, None], _SHARED_NOUN_STEPS))
        yield Features(kind, 0, gaps, steps, _SHARED_NOUN_STEPS[steps])
    bands = np.searchsorted([0, *_SHARED_NOUN_STEPS], shared)
    yield Features("shared", 0, np.arange(words.count), bands, bands)


def _neighbouring_breaks(words: Words, reach: int) -> Iterator[Features]:
    (passage,) = words.passages
    gaps, answers = np.arange(words.count), true_breaks(passage, "feature set 6").astype(np.int64)
    for distance in range(1, reach + 1):
        yield Features("answer", -distance, gaps + distance, answers, answers)
        yield Features("answer", distance, gaps - distance, answers, answers)


def _cues(words: Words) -> Iterator[Features]:
    cues = hash_cues(words)
    sentences, numbers = np.indices(cues.shape).reshape(2, -1)
    return _around("cue", sentences, cues.ravel(), numbers)


def _dependencies(words: Words) -> Iterator[Features]:
    """The words and tags in the main grammatical relations."""
    (passage,) = words.passages
    labels = np.array(dependency_labels(passage), str)
    for relation in _RELATIONS:
        tokens = np.flatnonzero(labels == relation)
        yield from _around(relation, words.sentence[tokens], words.hashes[tokens], tokens)
        yield from _around(f"{relation} tag", words.sentence[tokens], words.tags[tokens], tokens)


def choose_sets(names: Sequence[str]) -> list[Callable[[Words], Iterator[Features]]]:
    """Return the function that extracts each named set. An unknown name raises a `ValueError`."""
    # Set 6 reaches as far as the words that it goes with.
    reach = max((int(name) for name in names if name in ("1", "2", "3")), default=1)
    known: dict[str, Callable[[Words], Iterator[Features]]] = {
        **{str(sentences): partial(_all_words, reach=sentences) for sentences in (1, 2, 3)},
        "4": _first_words,
        "5": _shared_nouns,
        ANSWER_SET: partial(_neighbouring_breaks, reach=reach),
        "cues": _cues,
        PARSE_SET: _dependencies,
    }
    if unknown := [name for name in names if name not in known]:
        raise ValueError(f"features has no set {unknown[0]!r}; the sets are {', '.join(known)}")
    return [known[name] for name in names]


def find_features(words: Words, names: Sequence[str]) -> list[Features]:
    """Extract the named sets from one passage. Some features are for gaps beyond its two ends."""
    return [features for extract in choose_sets(names) for features in extract(words)]


def feature_matrix(words: Words, names: Sequence[str]) -> csr_array:
    """Which hashed features each gap of one passage has, shaped (sentences, 2 ** COLUMN_BITS)."""
    gaps, columns = np.concatenate([(found.gaps, found.columns) for found in find_features(words, names)], axis=1)
    kept = (gaps >= 0) & (gaps < words.count)
    cells = gaps[kept].astype(np.int32), columns[kept].astype(np.int32)
    return csr_array((np.ones(kept.sum(), bool), cells), shape=(words.count, 1 << COLUMN_BITS)).astype(np.float32)


def select_columns(matrix: csr_array, columns: Ints) -> csr_array:
    """`matrix[:, columns]` for sorted columns, in time that doesn't depend on the matrix's width."""
    found = np.minimum(columns.searchsorted(matrix.indices), len(columns) - 1)
    known = columns[found] == matrix.indices
    row_starts = np.append(0, np.cumsum(known))[matrix.indptr].astype(np.int32)
    return csr_array(
        (matrix.data[known], found[known].astype(np.int32), row_starts), shape=(matrix.shape[0], len(columns))
    )
