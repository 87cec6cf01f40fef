"""A text with some spans replaced, and the map of offsets between the old text and the new."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from ...arrays import Ints


class Replacement(NamedTuple):
    """A span of a text, and what takes its place."""

    start: int
    end: int
    text: str


class Edit(NamedTuple):
    """The new text, which is made of pieces of the old one."""

    text: str
    #: Where each piece starts in the old text, and in the new one.
    old: Ints
    new: Ints

    @classmethod
    def keeping(cls, text: str, starts: Sequence[int], ends: Sequence[int], separators: Sequence[str]) -> Edit:
        """Keep the pieces `text[start:end]`, each followed by its separator."""
        pieces = [text[start:end] + separator for start, end, separator in zip(starts, ends, separators, strict=True)]
        return cls("".join(pieces), np.array(starts), np.array([0, *accumulate(map(len, pieces[:-1]))]))

    @classmethod
    def replacing(cls, text: str, replacements: Sequence[Replacement]) -> Edit:
        """Make one or more replacements, which are in order. None may be longer than its span."""
        starts, ends, texts = zip(*replacements, strict=True)
        return cls.keeping(text, [0, *ends], [*starts, len(text)], [*texts, ""])

    @classmethod
    def inserting(cls, text: str, offsets: Ints, mark: str) -> Edit:
        """Insert `mark` at each of the ordered offsets."""
        edited = mark.join(text[start:end] for start, end in pairwise([0, *offsets.tolist(), len(text)]))
        old = np.append(0, offsets)
        return cls(edited, old, old + len(mark) * np.arange(len(old)))

    def to_old(self, offsets: Ints) -> Ints:
        """Where the characters at these offsets of the new text stood in the old one."""
        if len(self.old) == 1:
            return offsets + self.old[0]
        piece = self.new.searchsorted(offsets, side="right") - 1
        return offsets - self.new[piece] + self.old[piece]

    def to_new(self, offsets: Ints) -> Ints:
        """Where these offsets of the old text are now. One in a span that was removed goes to the next piece."""
        if len(self.old) == 1:
            return np.minimum(np.maximum(offsets - self.old[0], 0), len(self.text))
        piece = np.maximum(self.old.searchsorted(offsets, side="right") - 1, 0)
        ends = np.where(piece < len(self.new) - 1, self.new.take(piece + 1, mode="clip"), len(self.text))
        return np.minimum(np.maximum(offsets - self.old[piece] + self.new[piece], 0), ends)
