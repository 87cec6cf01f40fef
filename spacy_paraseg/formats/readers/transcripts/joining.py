"""A transcript's cues, joined into a text that has a line for each speaker's turn."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from statistics import median

from ....text.hints import Hints
from ....text.marks import LOOP_REPEATS
from ..reading import Reading
from .cue import Cue
from .speakers import with_speakers
from .timeline import Moment, Timeline

# A pause counts once it is this many seconds over the usual one, and then gives log-odds for a break by the second.
_SHORT_PAUSE, _LONGEST_USUAL_PAUSE, _PER_SECOND, _MOST_FOR_A_BREAK = 0.7, 1.5, 2.0, 9.0


def join_cues(cues: Sequence[Cue]) -> Reading:
    tidied = [cue._replace(text=text) for cue in cues if (text := " ".join(cue.text.split()))]
    spoken = [cue for cue in with_speakers(tidied) if cue.text]
    pieces, starts, moments, length = [], [], [], 0
    for before, cue in pairwise([None, *spoken]):
        assert cue is not None
        glue = "" if before is None else "\n" if before.speaker != cue.speaker else _glue(before.text, cue.text)
        pieces += [glue, cue.text]
        starts.append(length + len(glue))
        moments += _moments(cue, starts[-1])
        length = starts[-1] + len(cue.text)
    hints = Hints(is_spoken=True, starts=list(_loop_edges(spoken, starts)), edges=starts[1:], evidence=_pauses(moments))
    return Reading("".join(pieces), hints, Timeline(moments))


def _glue(before: str, after: str) -> str:
    """Japanese runs on with no space, and other scripts need one. A dash opens another speaker's line."""
    if after.startswith("- "):
        return "\n"
    is_japanese = ["\u3000" <= letter < "\ua000" or "\uff00" <= letter <= "\uffef" for letter in (before[-1], after[0])]
    return "" if any(is_japanese) else " "


def _moments(cue: Cue, offset: int) -> list[Moment]:
    """One for each word, if the words spell the cue and it can be timed by them; or else one for the cue."""
    if not (spans := cue.word_spans()):
        return [_moment(offset, offset + len(cue.text), cue.start, cue.end, cue.speaker)]
    moments, time = [], cue.start
    for word, (first, last) in zip(cue.words, spans, strict=True):
        # An aligner leaves numerals untimed.
        start = time if word.start is None else word.start
        time = word.end if word.end is not None else cue.end if last == len(cue.text) else start
        moments.append(_moment(offset + first, offset + last, start, time, cue.speaker))
    return moments


def _moment(start: int, end: int, start_time: float | None, end_time: float | None, speaker: str | None) -> Moment:
    return Moment(start, end, start_time, end_time if end_time is None else max(end_time, start_time or 0.0), speaker)


def _pauses(moments: list[Moment]) -> dict[int, float]:
    pauses, heard_until = {}, 0.0
    for before, after in pairwise(moments):
        if before.end_time is not None and after.start_time is not None:
            pauses[after.start] = max(0.0, after.start_time - (heard_until := max(before.end_time, heard_until)))
            # A long cue may outlast those after it, unless the recording's clock has started again.
            heard_until *= after.start_time >= (before.start_time or 0.0)
    bar = _SHORT_PAUSE + min(median(pauses.values() or [0.0]), _LONGEST_USUAL_PAUSE)
    return {at: min(_PER_SECOND * (pause - bar), _MOST_FOR_A_BREAK) for at, pause in pauses.items() if pause > bar}


def _loop_edges(cues: list[Cue], starts: list[int]) -> Iterator[int]:
    """A recogniser that hears nothing may write one phrase again and again. Each is a sentence."""
    for _, group in groupby(range(len(cues)), lambda i: cues[i].text):
        if len(run := list(group)) >= LOOP_REPEATS:
            yield from starts[run[0] : run[-1] + 2]
