"""When each part of a transcript's text was spoken, and by whom."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass, replace
from typing import NamedTuple

from ....decode.results import Segment


class TimedSpan(NamedTuple):
    """A cue or a word: its character offsets in the text, its times in seconds, and its speaker."""

    start: int
    end: int
    start_time: float | None
    end_time: float | None
    speaker: str | None

    def time_at(self, offset: int) -> float | None:
        """Interpolate the time of a character offset, clipped to the span. `None` if a time it needs is unknown."""
        if self.start_time is None or self.end_time is None:
            if offset <= self.start:
                return self.start_time
            return self.end_time if offset >= self.end else None
        fraction = min(1, max(0, (offset - self.start) / (self.end - self.start)))
        return round(self.start_time + fraction * (self.end_time - self.start_time), 3)


@dataclass(frozen=True)
class Timeline:
    """The timed spans of a transcript, in the order of the text."""

    spans: list[TimedSpan]

    def stamp(self, segment: Segment) -> Segment:
        """Return a copy of `segment` with its start and end times, and with its speaker if it has only one."""
        first = bisect_right(self.spans, segment.start, key=lambda span: span.end)
        stop = bisect_left(self.spans, segment.end, key=lambda span: span.start)
        spans = self.spans[first:stop]
        starts = [time for span in spans if (time := span.time_at(segment.start)) is not None]
        ends = [time for span in spans if (time := span.time_at(segment.end)) is not None]
        speakers = {span.speaker for span in spans}
        start_time = min(starts, default=None)
        return replace(
            segment,
            start_time=start_time,
            end_time=max([*ends, start_time or 0.0]) if ends else None,
            speaker=speakers.pop() if len(speakers) == 1 else None,
        )
