"""What the decoder gives back."""

from dataclasses import dataclass, field
from typing import NamedTuple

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


class Division(NamedTuple):
    view: View
    paragraphs: list[Segment]
    #: None where topics were not asked for.
    topics: list[Segment] | None
