"""A transcript's cues, joined into a text that has a line for each speaker's turn."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from statistics import median
from typing import NamedTuple

from ...text.hints import Hints
from ...text.marks import COMMAS, STOPS
from .reading import Reading
from .timeline import Moment, Timeline

# A pause counts once it is this many seconds over the usual one, and then gives log-odds for a break by the second.
_SHORT_PAUSE, _LONGEST_USUAL_PAUSE, _PER_SECOND, _MOST_FROM_A_PAUSE = 0.7, 1.5, 2.0, 9.0
_LOOP_CUES = 3
_SPEAKER = re.compile(
    r"(?i)\[([^\[\]]{1,40})\] ?[:：] ?|[\[(]?((?:speaker|話者)[ _]?\w{1,7})(?:[\])] ?[:：]?| ?[:：]) ?"
)
_NAME = re.compile(rf"((?!\d+[:：]\d)[^{STOPS}{COMMAS}「」:：]{{1,30}}?) ?[:：](?!//|\d\d) ?")


class Cue(NamedTuple):
    text: str
    start: float | None = None
    end: float | None = None
    speaker: str | None = None
    #: Its words, each with its own times, where the recogniser gave them.
    words: Sequence["Cue"] = ()


def join_cues(cues: Sequence[Cue]) -> Reading:
    tidied = [cue._replace(text=text) for cue in cues if (text := " ".join(cue.text.split()))]
    spoken = [cue for cue in _with_speakers(tidied) if cue.text]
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
    """Japanese runs on with no space, and other scripts need one."""
    is_japanese = ["\u3000" <= letter < "\ua000" or "\uff00" <= letter <= "\uffef" for letter in (before[-1], after[0])]
    return "" if any(is_japanese) else " "


def _with_speakers(cues: list[Cue]) -> Iterator[Cue]:
    """A name at the start of a cue is its speaker's. A cue with none goes on with the speaker before."""
    names = [_NAME.match(cue.text) for cue in cues]
    # 注意： looks the same as 山田：, so bare names count only where they are the transcript's habit.
    named = sum(map(bool, names))
    is_habit = named > 1 and (bool(names[0]) or 2 * named > len(cues)) and not any(cue.speaker for cue in cues)
    speaker = None
    for cue, name in zip(cues, names, strict=True):
        if prefix := _SPEAKER.match(cue.text) or (name if is_habit else None):
            cue = cue._replace(text=cue.text[prefix.end() :], speaker=cue.speaker or prefix[prefix.lastindex or 1])
        speaker = " ".join((cue.speaker or "").split()) or speaker
        yield cue._replace(speaker=speaker)


def _moments(cue: Cue, offset: int) -> list[Moment]:
    """One for each word, if the words spell the cue and it can be timed by them; or else one for the cue."""
    words = [word for word in cue.words if word.text.strip()]
    letters = [offset + at for at, letter in enumerate(cue.text) if letter != " "] if words else []
    if not words or "".join("".join(word.text for word in words).split()) != cue.text.replace(" ", ""):
        return [_moment(offset, offset + len(cue.text), cue.start, cue.end, cue.speaker)]
    moments, at, time = [], 0, cue.start
    for number, word in enumerate(words, 1):
        size = len("".join(word.text.split()))
        # An aligner leaves numerals untimed.
        start = time if word.start is None else word.start
        time = word.end if word.end is not None else cue.end if number == len(words) else start
        moments.append(_moment(letters[at], letters[at + size - 1] + 1, start, time, cue.speaker))
        at += size
    return moments


def _moment(start: int, end: int, start_time: float | None, end_time: float | None, speaker: str | None) -> Moment:
    return Moment(start, end, start_time, end_time if end_time is None else max(end_time, start_time or 0.0), speaker)


def _pauses(moments: list[Moment]) -> dict[int, float]:
    pauses, heard_until = {}, 0.0
    for before, after in pairwise(moments):
        if before.end_time is not None and after.start_time is not None:
            # A long cue may outlast those after it, and a recording's clock may start again.
            heard_until = max(before.end_time, heard_until * (before.start_time != 0))
            pauses[after.start] = max(0.0, after.start_time - heard_until)
    bar = _SHORT_PAUSE + min(median(pauses.values() or [0.0]), _LONGEST_USUAL_PAUSE)
    return {at: min(_PER_SECOND * (pause - bar), _MOST_FROM_A_PAUSE) for at, pause in pauses.items() if pause > bar}


def _loop_edges(cues: list[Cue], starts: list[int]) -> Iterator[int]:
    """A recogniser that hears nothing may write one phrase again and again. Each is a sentence."""
    for _, group in groupby(range(len(cues)), lambda i: cues[i].text):
        if len(run := list(group)) >= _LOOP_CUES:
            yield from starts[run[0] : run[-1] + 2]
