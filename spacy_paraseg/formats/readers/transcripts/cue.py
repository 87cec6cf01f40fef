"""The unit that every transcript format is parsed into."""

from collections.abc import Sequence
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
