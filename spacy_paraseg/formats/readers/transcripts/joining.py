"""Joining a transcript's cues into a text that has a line for each speaker's turn."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from statistics import median

from ....text.hints import Hints
from ....text.marks import LOOP_REPEATS
from ..reading import Reading
from .alignment import align_words
from .cue import Cue
from .speakers import assign_speakers
from .timeline import TimedSpan, Timeline

# A pause is evidence for a break once it exceeds the file's median pause by a margin. Both are in seconds.
_PAUSE_MARGIN, _MAX_MEDIAN_PAUSE = 0.7, 1.5
_LOG_ODDS_PER_SECOND, _MAX_LOG_ODDS = 2.0, 9.0


def join_cues(cues: Sequence[Cue]) -> Reading:
    """Return the text of `cues` in their order, with its timeline and with hints from the cues' edges and pauses."""
    normalised = [cue._replace(text=text) for cue in cues if (text := " ".join(cue.text.split()))]
    spoken = [cue for cue in assign_speakers(normalised) if cue.text]
    pieces, starts, spans, length = [], [], [], 0
    for index, cue in enumerate(spoken):
        separator = _separator(spoken[index - 1], cue) if index else ""
        pieces += [separator, cue.text]
        starts.append(length + len(separator))
        spans += _timed_spans(cue, starts[-1])
        length = starts[-1] + len(cue.text)
    hints = Hints(
        is_spoken=True,
        starts=list(_loop_boundaries(spoken, starts)),
        edges=starts[1:],
        evidence=_pause_evidence(spans),
    )
    return Reading("".join(pieces), hints, Timeline(spans))


def _separator(previous: Cue, cue: Cue) -> str:
    """A new line for a new speaker, whom subtitles may mark with a dash. Otherwise a space, but not beside Japanese."""
    if previous.speaker != cue.speaker or cue.text.startswith("- "):
        return "\n"
    return "" if _is_full_width(previous.text[-1]) or _is_full_width(cue.text[0]) else " "


def _is_full_width(character: str) -> bool:
    return "\u3000" <= character < "\ua000" or "\uff00" <= character <= "\uffef"


def _timed_spans(cue: Cue, offset: int) -> list[TimedSpan]:
    """A span for each timed word of the cue that starts at `offset`, or one for the whole cue if it has none."""
    aligned = align_words(cue.text, cue.words)
    if not aligned:
        return [_timed_span(offset, offset + len(cue.text), cue.start, cue.end, cue.speaker)]
    spans, end_time = [], cue.start
    for start, end, word in aligned:
        # WhisperX leaves numerals untimed. Such a word starts where the previous one ends.
        start_time = end_time if word.start is None else word.start
        end_time = word.end
        if end_time is None:
            end_time = cue.end if end == len(cue.text) else start_time
        spans.append(_timed_span(offset + start, offset + end, start_time, end_time, cue.speaker))
    return spans


def _timed_span(
    start: int, end: int, start_time: float | None, end_time: float | None, speaker: str | None
) -> TimedSpan:
    """A span that doesn't end before it starts, even if the file says so."""
    return TimedSpan(start, end, start_time, None if end_time is None else max(end_time, start_time or 0.0), speaker)


def _pause_evidence(spans: list[TimedSpan]) -> dict[int, float]:
    """Map the offset after each long pause to log-odds for a break there."""
    pauses, latest_end = {}, 0.0
    for previous, span in pairwise(spans):
        if previous.end_time is None or span.start_time is None:
            continue
        # Cues may overlap, so silence starts at the latest end so far.
        latest_end = max(latest_end, previous.end_time)
        pauses[span.start] = max(0.0, span.start_time - latest_end)
        if span.start_time < (previous.start_time or 0.0):
            # The clock has restarted, as in concatenated files.
            latest_end = 0.0
    threshold = _PAUSE_MARGIN + min(median(pauses.values() or [0.0]), _MAX_MEDIAN_PAUSE)
    return {
        offset: min(_LOG_ODDS_PER_SECOND * (pause - threshold), _MAX_LOG_ODDS)
        for offset, pause in pauses.items()
        if pause > threshold
    }


def _loop_boundaries(cues: list[Cue], starts: list[int]) -> Iterator[int]:
    """Yield sentence starts around each cue of a repetition loop, which a recogniser may write over silence."""
    for _, group in groupby(range(len(cues)), lambda index: cues[index].text):
        if len(run := list(group)) >= LOOP_REPEATS:
            yield from starts[run[0] : run[-1] + 2]
