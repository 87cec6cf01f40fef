"""What the network reads of each sentence, and how its words become vectors."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from thinc.api import NumpyOps

from ...arrays import Ints
from ..features.cues import CLOSING, FRAMING, OPENING, hash_cues
from ..features.measures import measure
from ..features.words import Words
from ..sample import Sample
from ..vocabulary import Keys, find_rows, shorten

Matrix = NDArray[np.float32]

OPS = NumpyOps()
CUE_GROUPS = np.array([[len(OPENING), len(CLOSING), len(FRAMING)]])
#: A sentence has a vector for each group of cues, and one for all its words.
VECTORS = CUE_GROUPS.size + 1


@dataclass(frozen=True)
class Inputs:
    """Runs of sentences. `cues` and `words` hold hashes until `looked_up` makes them rows of the table."""

    measures: NDArray[np.float16]
    cues: Keys
    words: Keys
    word_counts: Ints
    run_lengths: Ints

    @classmethod
    def of(cls, words: Words) -> Inputs:
        cues = hash_cues(words)
        return cls(
            measure(words, cues).astype(np.float16),
            shorten(cues),
            shorten(words.hashes),
            words.stop - words.first,
            np.array([words.count]),
        )

    @classmethod
    def read(cls, sample: Sample, sentences: slice) -> Inputs:
        memo, key = {} if sample.memo is None else sample.memo, (sentences.start, sentences.stop)
        return memo.pop(key, None) or memo.setdefault(key, cls.of(Words(*sample.abridged(sentences))))

    @classmethod
    def join(cls, runs: Sequence[Inputs]) -> Inputs:
        return cls(*(np.concatenate(column) for column in zip(*(vars(run).values() for run in runs), strict=True)))

    def part(self, start: int, stop: int) -> Inputs:
        counts, skipped = self.word_counts[start:stop], self.word_counts[:start].sum()
        words = self.words[skipped : skipped + counts.sum()]
        return Inputs(self.measures[start:stop], self.cues[start:stop], words, counts, np.array([len(counts)]))

    def looked_up(self, vocabulary: Keys) -> Inputs:
        """The vocabulary is sorted, and its row 0 stands for all that it lacks."""
        rows = find_rows(vocabulary, np.concatenate([self.cues.ravel(), self.words]))
        cues, words = rows[: self.cues.size].reshape(self.cues.shape), rows[self.cues.size :]
        return Inputs(self.measures, cues, words, self.word_counts, self.run_lengths)

    def bags(self) -> tuple[Keys, NDArray[np.int32], Matrix]:
        """For all cue vectors and then all word vectors: the rows that each sums, their number, and its scale."""
        sizes = np.concatenate([CUE_GROUPS.repeat(len(self.cues), axis=0).ravel(), self.word_counts], dtype=np.int32)
        scales = np.ones((len(sizes), 1), np.float32)
        scales[-len(self.cues) :, 0] = np.maximum(self.word_counts, 1) ** -0.5
        return np.concatenate([self.cues.ravel(), self.words]), sizes, scales

    def embedded(self, table: NDArray[Any], scale: float) -> Matrix:
        """Each sentence's vectors and then its measures."""
        rows, sizes, scales = self.bags()
        sums = OPS.reduce_sum(table.take(rows, axis=0).astype(np.float32, copy=False), sizes) * (scales * scale)
        n = len(self.cues)
        return np.concatenate([sums[:-n].reshape(n, -1), sums[-n:], self.measures], axis=1, dtype=np.float32)
