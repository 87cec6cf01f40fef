"""The unit that every transcript format is parsed into."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

#: The speaker of a cue that starts a new turn but gives no name.
UNNAMED = ""


class Cue(NamedTuple):
    """A stretch of speech, such as a subtitle line, a recogniser's segment or one word. Times are in seconds."""

    text: str
    start: float | None = None
    end: float | None = None
    #: `None` if the file doesn't say, in which case the previous speaker continues.
    speaker: str | None = None
    #: Word-level timestamps, if the file has them.
    words: Sequence[Cue] = ()


def share_time(cues: Sequence[Cue], start: float | None, end: float | None) -> Iterator[Cue]:
    """Yield the cues with the time from `start` to `end` shared among them in proportion to their lengths."""
    if start is None or end is None:
        yield from cues
        return
    duration = max(0.0, end - start)
    total, done = sum(len(cue.text) for cue in cues), 0
    for cue in cues:
        cue_start = start + duration * done / total
        done += len(cue.text)
        yield cue._replace(start=cue_start, end=start + duration * done / total)
