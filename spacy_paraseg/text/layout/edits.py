"""A text with some stretches replaced, and the map between the two."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from ...arrays import Ints


class Edit(NamedTuple):
    text: str
    #: Where each piece that was kept starts, in the text before the edit and in this one.
    old: Ints
    new: Ints

    @classmethod
    def keeping(cls, text: str, starts: Sequence[int], ends: Sequence[int], glues: Sequence[str]) -> Edit:
        """Keep these pieces of a text, each with its glue after it."""
        pieces = [text[start:end] + glue for start, end, glue in zip(starts, ends, glues, strict=True)]
        return cls("".join(pieces), np.array(starts), np.array([0, *accumulate(map(len, pieces[:-1]))]))

    @classmethod
    def inserting(cls, text: str, offsets: Ints, mark: str) -> Edit:
        edited = mark.join(text[start:end] for start, end in pairwise([0, *offsets.tolist(), len(text)]))
        old = np.append(0, offsets)
        return cls(edited, old, old + len(mark) * np.arange(len(old)))

    def back(self, offsets: Ints) -> Ints:
        """Where the characters at these offsets stood."""
        piece = self.new.searchsorted(offsets, side="right") - 1
        return offsets - self.new[piece] + self.old[piece]

    def forth(self, offsets: Ints) -> Ints:
        """Where these old offsets are now. One in a stretch that was removed goes to the next piece's start."""
        if len(self.old) == 1:
            return np.minimum(np.maximum(offsets - self.old[0], 0), len(self.text))
        piece = np.maximum(self.old.searchsorted(offsets, side="right") - 1, 0)
        ends = np.where(piece < len(self.new) - 1, self.new.take(piece + 1, mode="clip"), len(self.text))
        return np.clip(offsets - self.old[piece] + self.new[piece], 0, ends)
