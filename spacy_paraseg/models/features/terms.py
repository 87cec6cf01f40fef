"""The content words of a batch of passages, and where each comes again."""

from collections.abc import Sequence

import numpy as np

from ...arrays import Hashes, Ints
from ..passages import Passage

#: How many sentences a word is remembered for, its own included.
MEMORY = 32


class Terms:
    """An entry for each term in each sentence that holds it. One word in two passages counts as two terms.

    The entries are ordered by term, and then by sentence.
    """

    def __init__(self, passages: Sequence[Passage]) -> None:
        #: For each passage: its number of sentences. For each sentence: its passage, and that passage's first sentence.
        self.lengths = np.array([len(passage.starts) for passage in passages])
        self.passage: Ints = np.arange(len(passages)).repeat(self.lengths)
        firsts = self.lengths.cumsum() - self.lengths
        self.first: Ints = firsts[self.passage]
        self.count = len(self.passage)

        hashes = np.concatenate([passage.tokens.terms for passage in passages])
        sentences = np.concatenate([
            passage.starts.searchsorted(passage.tokens.starts, side="right") + (first - 1)
            for passage, first in zip(passages, firsts.tolist(), strict=True)
        ])  # fmt: skip
        content = hashes.nonzero()[0]
        # Pack (term, token) into one number, since sorting is much faster than a stable argsort.
        token_mask = np.uint64((1 << len(hashes).bit_length()) - 1)
        order = np.sort(hashes[content] & ~token_mask | content.view(np.uint64)) & token_mask
        hashes, sentences = hashes[order], sentences[order]
        is_new_term = np.ones(len(hashes), bool)
        is_new_term[1:] = (hashes[1:] != hashes[:-1]) | (self.first[sentences[1:]] > sentences[:-1])
        is_new_entry = is_new_term.copy()
        is_new_entry[1:] |= sentences[1:] != sentences[:-1]
        #: For each term: its hash, and its passage.
        self.keys: Hashes = hashes[is_new_term]
        self.key_passage: Ints = self.passage[sentences[is_new_term]]
        #: For each entry: its term's index in `keys`, and its sentence.
        self.term: Ints = is_new_term.cumsum()[is_new_entry] - 1
        self.sentence: Ints = sentences[is_new_entry]
        #: For each term: how many sentences hold it. For each sentence: how many terms it holds.
        self.frequencies = np.bincount(self.term)
        self.sizes = np.bincount(self.sentence, minlength=self.count)

    def repeats(self) -> tuple[Ints, Ints, Ints]:
        """Each pair of a term's entries within memory: the later, and how many entries and sentences they are apart."""
        positions = self.term * (self.count + MEMORY) + self.sentence
        entries = np.arange(len(positions))
        earlier_counts = entries - positions.searchsorted(positions - MEMORY, side="right")
        later = entries.repeat(earlier_counts)
        rank = np.arange(1, len(later) + 1) - (earlier_counts.cumsum() - earlier_counts).repeat(earlier_counts)
        return later, rank, positions[later] - positions[later - rank]
