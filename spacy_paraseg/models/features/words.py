"""A sample's words, hashed and grouped by sentence. Every feature is computed from these arrays."""

import unicodedata
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from ...arrays import Hashes, Ints
from ...text.tokens.tags import CONTENT
from ..sample import Sample

_GOLDEN = np.uint64(0x9E3779B97F4A7C15)
_HALF = np.uint64(32)
_TRUE = np.ones(1, bool)


def mix(values: Hashes) -> Hashes:
    """Scramble 64-bit values. Saved models depend on this function."""
    values = values * _GOLDEN
    return (values ^ (values >> _HALF)) * _GOLDEN


@cache
def _folding() -> NDArray[np.uint64]:
    """Code points for hashing: widths, cases, digits and the styles of 。 and 、 each become one."""
    table = np.arange(0x10000, dtype=np.uint64)
    for code in [*range(0x41, 0x5B), *range(0xFF01, 0xFFA0)]:
        table[code] = ord(unicodedata.normalize("NFKC", chr(code)).lower())
    table[(table >= ord("0")) & (table <= ord("9"))] = ord("0")
    table[table == ord(".")] = ord("。")
    table[table == ord(",")] = ord("、")
    return table


def hash_word(word: str) -> np.uint64:
    """The hash that `Words.hashes` has for a word."""
    hashed: np.uint64 = _hash_tokens(_fold(word), np.array([0]), np.array([len(word)]))[0]
    return hashed


def _fold(text: str) -> Hashes:
    return _folding().take(np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32), mode="clip")


def _hash_tokens(codes: Hashes, starts: Ints, ends: Ints) -> Hashes:
    # A word is the sum of its first character and its character pairs, which needs no loop over words.
    pairs = np.zeros(len(codes), np.uint64)
    mix(codes[:-1] << _HALF | codes[1:]).cumsum(out=pairs[1:])
    return mix(pairs[ends - 1] - pairs[starts] + codes[starts])


class Words:
    """A run of a sample's sentences. Offsets and indices count from the start of the run."""

    def __init__(self, sample: Sample, sentences: slice) -> None:
        view, tokens = sample.view, sample.view.tokens
        edges = view.edges(sentences)
        starts, end = edges[:-1], int(edges[-1])
        own = slice(*tokens.starts.searchsorted([starts[0], end]))
        self.view = view
        self.count = len(starts)
        self.offset = int(starts[0])
        self.answers = None if sample.answers is None else sample.answers[sentences]
        #: For each character: its folded code point.
        self.codes = _fold(view.clean.text[self.offset : end])
        #: For each token: its offset, hash and tag.
        self.token_starts: Ints = tokens.starts[own] - self.offset
        token_ends = np.minimum(tokens.ends[own], end) - self.offset
        self.hashes = _hash_tokens(self.codes, self.token_starts, token_ends)
        self.tags = tokens.tags[own]
        #: For each sentence: its offset, and its tokens, `first[i] : stop[i]`.
        self.starts: Ints = starts - self.offset
        self.first: Ints = self.token_starts.searchsorted(self.starts)
        self.stop: Ints = np.concatenate([self.first[1:], [len(self.tags)]])
        #: For each token: its sentence. For each sentence: its length without whitespace.
        self.sentence: Ints = np.arange(self.count).repeat(self.stop - self.first)
        self.chars = np.bincount(self.sentence, token_ends - self.token_starts, self.count)

    @cached_property
    def topic_markers(self) -> Ints:
        """Each sentence's first は, or its `stop`."""
        return self.first_where(self.hashes == _TOPIC_MARKER)

    @cached_property
    def content(self) -> Ints:
        """The indices of the words that carry a subject."""
        return CONTENT[self.tags].nonzero()[0]

    def first_where(self, wanted: NDArray[np.bool_]) -> Ints:
        """Each sentence's first wanted token, or its `stop` if it has none."""
        found = np.concatenate([wanted, _TRUE]).nonzero()[0]
        return np.minimum(found[found.searchsorted(self.first)], self.stop)

    def last_where(self, wanted: NDArray[np.bool_]) -> Ints:
        """Each sentence's last wanted token, or an index before its `first` if it has none."""
        found = np.concatenate([_TRUE, wanted]).nonzero()[0] - 1
        return found[found.searchsorted(self.stop) - 1]


_TOPIC_MARKER = hash_word("は")
