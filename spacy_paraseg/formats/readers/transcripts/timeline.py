"""When each part of a transcript was spoken, and by whom."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass, replace
from typing import NamedTuple

from ....decode.results import Segment


class Moment(NamedTuple):
    """A stretch of the text, with its times in seconds."""

    start: int
    end: int
    start_time: float | None
    end_time: float | None
    speaker: str | None

    def time_at(self, offset: int) -> float | None:
        """Within a stretch, speech is taken to be even."""
        if self.start_time is None or self.end_time is None:
            return self.start_time if offset <= self.start else self.end_time if offset >= self.end else None
        share = min(1, max(0, (offset - self.start) / (self.end - self.start)))
        return round(self.start_time + share * (self.end_time - self.start_time), 3)


@dataclass(frozen=True)
class Timeline:
    moments: list[Moment]

    def stamp(self, segment: Segment) -> Segment:
        """The segment with its times, and with its speaker if it has just one."""
        first = bisect_right(self.moments, segment.start, key=lambda moment: moment.end)
        own = self.moments[first : bisect_left(self.moments, segment.end, key=lambda moment: moment.start)]
        starts, ends = (
            [time for moment in own if (time := moment.time_at(offset)) is not None]
            for offset in (segment.start, segment.end)
        )
        speakers = {moment.speaker for moment in own}
        start_time = min(starts, default=None)
        return replace(
            segment,
            start_time=start_time,
            end_time=max([*ends, start_time or 0.0]) if ends else None,
            speaker=speakers.pop() if len(speakers) == 1 else None,
        )
