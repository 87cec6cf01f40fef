"""The result of reading one document."""

from typing import NamedTuple

from ...text.hints import Hints
from .transcripts.timeline import Timeline


class Reading(NamedTuple):
    #: The input itself or, if its format `extracts`, the words in it. All offsets index this.
    text: str
    #: The structure that the format shows, such as headings and pauses.
    hints: Hints = Hints()
    #: A transcript's times and speakers.
    timeline: Timeline | None = None
