"""What a reader gives."""

from typing import NamedTuple

from ...text.hints import Hints
from .transcripts.timeline import Timeline


class Reading(NamedTuple):
    #: The input itself or, for a transcript or an Aozora file, the words in it. All offsets index this.
    text: str
    hints: Hints = Hints()
    timeline: Timeline | None = None
