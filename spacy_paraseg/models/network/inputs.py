"""What the network reads of each sentence."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ...arrays import Ints
from ..features.cues import CLOSING, FRAMING, OPENING, hash_cues
from ..features.lexicon import VECTOR_WIDTH
from ..features.measures import measure
from ..features.shifts import Shifts
from ..features.words import Words
from ..passages import Passage
from ..vocabulary import Keys, shorten

#: How many cues each group has. A sentence gets an embedding for each group, and one for all its words.
CUE_GROUPS = (len(OPENING), len(CLOSING), len(FRAMING))
BAGS = len(CUE_GROUPS) + 1
_VECTOR_SCALE = 0.5


@dataclass(frozen=True)
class SentenceInputs:
    """The sentences of one or more passages, end to end."""

    #: Shaped (sentences, measures).
    measures: NDArray[np.floating]
    #: The hash of each cue, shaped (sentences, cues).
    cues: Keys
    #: The hash of each token, and the number of tokens in each sentence.
    words: Keys
    word_counts: Ints
    #: The number of sentences in each passage.
    lengths: Ints

    @classmethod
    def of(cls, passages: Sequence[Passage], shifts: Shifts | None = None) -> SentenceInputs:
        """With `shifts`, their measures and then the sentence vectors follow the other measures."""
        words = Words(passages)
        words.read_final_commas_as_stops()
        cues = hash_cues(words)
        measures = measure(words, cues)
        if shifts:
            measures = np.concatenate(
                [measures, shifts.measures(), _VECTOR_SCALE * shifts.vectors], axis=1, dtype=np.float32
            )
        return cls(measures, shorten(cues), shorten(words.hashes), words.stop - words.first, words.lengths)

    @classmethod
    def join(cls, parts: Sequence[SentenceInputs]) -> SentenceInputs:
        return cls(*(np.concatenate(column) for column in zip(*(vars(part).values() for part in parts), strict=True)))

    def part(self, start: int, stop: int) -> SentenceInputs:
        """The sentences from `start` to `stop`, as one passage."""
        counts, skipped = self.word_counts[start:stop], self.word_counts[:start].sum()
        words = self.words[skipped : skipped + counts.sum()]
        return SentenceInputs(self.measures[start:stop], self.cues[start:stop], words, counts, np.array([len(counts)]))

    def compact(self) -> SentenceInputs:
        """With the measures in half precision, for keeping a corpus in memory."""
        return SentenceInputs(self.measures.astype(np.float16), self.cues, self.words, self.word_counts, self.lengths)

    @property
    def sentence_vectors(self) -> NDArray[np.floating]:
        """Those of the `Shifts`, if the inputs were made with any."""
        return self.measures[:, -VECTOR_WIDTH:] / _VECTOR_SCALE

    def bags(self) -> list[tuple[Keys, Ints]]:
        """For each of the `BAGS`: its hashes in all the sentences, and how many each sentence has."""
        bags, first = [], 0
        for size in CUE_GROUPS:
            bags.append((self.cues[:, first : first + size].ravel(), np.full(len(self.cues), size)))
            first += size
        return [*bags, (self.words, self.word_counts)]
