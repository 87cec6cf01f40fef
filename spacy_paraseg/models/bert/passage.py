"""What the networks read."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..network.inputs import SentenceInputs
from .pieces import Pieces


class EncoderInput(NamedTuple):
    """The word pieces and other inputs of a passage's sentences."""

    pieces: Pieces
    #: The linear model's cues and measures, which were taken with the whole document in view.
    evidence: SentenceInputs
    #: For the form "revealed" alone: whether a paragraph starts at each sentence, and then after the last.
    breaks: NDArray[np.bool_] | None

    @classmethod
    def of(cls, pieces: Pieces, evidence: SentenceInputs, labels: NDArray[np.bool_] | None) -> EncoderInput:
        return cls(pieces, evidence, None if labels is None else np.append(labels, True))

    def part(self, start: int, stop: int) -> EncoderInput:
        breaks = None if self.breaks is None else self.breaks[start : stop + 1]
        return EncoderInput(self.pieces[start:stop], self.evidence.part(start, stop), breaks)
