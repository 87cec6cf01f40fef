"""What the networks read."""

from typing import NamedTuple

from ..context.inputs import Inputs
from .pieces import Pieces


class Passage(NamedTuple):
    """A run of sentences."""

    pieces: Pieces
    #: The linear model's cues and measures, which were taken with the whole document in view.
    evidence: Inputs

    def part(self, start: int, stop: int) -> "Passage":
        return Passage(self.pieces[start:stop], self.evidence.part(start, stop))
