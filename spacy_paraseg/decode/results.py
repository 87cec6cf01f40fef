"""What the decoder gives back."""

from dataclasses import dataclass, field
from typing import NamedTuple

from ..arrays import Floats
from ..text.view import View


@dataclass(frozen=True, slots=True)
class Segment:
    """A paragraph or a topic. `text` is the input's `[start:end]`, unchanged."""

    text: str
    start: int
    end: int
    #: The probability of a break before it. None at the start, and at a cut inside a sentence.
    score: float | None
    #: The state and the keywords of the topic that it is or lies in, where topics were asked for.
    state: int | None = None
    keywords: list[str] = field(default_factory=list, hash=False)
    #: In a transcript: when it was spoken, in seconds, and by whom, as far as that is known.
    start_time: float | None = None
    end_time: float | None = None
    speaker: str | None = None


class Division(NamedTuple):
    view: View
    paragraphs: list[Segment]
    #: None where topics were not asked for.
    topics: list[Segment] | None
    #: Of a break at each of the view's gaps.
    log_odds: Floats
    #: What the input was read as.
    format: str = "text"
