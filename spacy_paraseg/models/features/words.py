"""Words, hashed and grouped by sentence. Every feature is computed from these arrays."""

import unicodedata
from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from ...arrays import Hashes, Ints
from ...text.tokens.tags import CONTENT, TAG_IDS
from ..passages import Passage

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
    """The sentences of a batch of passages, end to end. Offsets and indices count from the start of the batch."""

    def __init__(self, passages: Sequence[Passage]) -> None:
        self.passages = passages
        sizes = np.array([(len(p.text), len(p.tokens.starts), len(p.starts)) for p in passages])
        char_counts, token_counts, self.lengths = sizes.T
        text_ends = char_counts.cumsum()
        offsets = text_ends - char_counts
        #: For each character: its folded code point.
        self.codes = _fold("".join([p.text for p in passages]))
        #: For each token: its offset, hash and tag.
        token_offsets = offsets.repeat(token_counts)
        token_starts = np.concatenate([p.tokens.starts for p in passages]) + token_offsets
        token_ends = np.concatenate([p.tokens.ends for p in passages]) + token_offsets
        self.hashes = _hash_tokens(self.codes, token_starts, token_ends)
        self.tags: Ints = np.concatenate([p.tokens.tags for p in passages])
        #: For each sentence: its passage, its offset, and where that passage's text ends.
        self.passage: Ints = np.arange(len(passages)).repeat(self.lengths)
        self.starts: Ints = np.concatenate([p.starts for p in passages]) + offsets[self.passage]
        self.text_ends: Ints = text_ends[self.passage]
        self.count = len(self.starts)
        #: Sentence `i` has the tokens `first[i] : stop[i]`.
        token_edges = token_starts.searchsorted(np.concatenate([self.starts, text_ends[-1:]]))
        self.first: Ints = token_edges[:-1]
        self.stop: Ints = token_edges[1:]
        #: For each token: its sentence.
        self.sentence: Ints = np.arange(self.count).repeat(self.stop - self.first)
        #: For each sentence: its length without whitespace, and its first は or else its `stop`.
        self.chars = np.bincount(self.sentence, token_ends - token_starts, self.count)
        self.topic_markers = self.first_where(self.hashes == _TOPIC_MARKER)
        #: The indices of the content words.
        self.content: Ints = CONTENT[self.tags].nonzero()[0]

    def read_final_commas_as_stops(self) -> None:
        """For text that has commas for all its marks, where a sentence would otherwise look unfinished."""
        last = self.stop[self.stop > self.first] - 1
        last = last[self.hashes[last] == _COMMA]
        self.hashes[last], self.tags[last] = _FULL_STOP, TAG_IDS["補助記号-句点"]

    def first_where(self, wanted: NDArray[np.bool_]) -> Ints:
        """Each sentence's first wanted token, or its `stop` if it has none."""
        found = np.concatenate([wanted, _TRUE]).nonzero()[0]
        return np.minimum(found[found.searchsorted(self.first)], self.stop)

    def last_where(self, wanted: NDArray[np.bool_]) -> Ints:
        """Each sentence's last wanted token, or an index before its `first` if it has none."""
        found = np.concatenate([_TRUE, wanted]).nonzero()[0] - 1
        return found[found.searchsorted(self.stop) - 1]


_TOPIC_MARKER, _COMMA, _FULL_STOP = map(hash_word, "は、。")
