"""Who speaks each cue: from a prefix in its text, or from its words."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from .cue import Cue

_LABEL = re.compile(
    r"(?i)\[([^\[\]]{1,40})\] ?[:：] ?"
    r"|[\[(]?((?:speaker|話者)(?:[ _]?\d{1,3}|[ _][a-z]|(?<=者)[a-z]))(?:[\])] ?[:：]?| ?[:：]) ?"
)
_NAME = re.compile(r"([^。「」:：]{1,30}?) ?[:：](?!//)(?!(?<=\d[:：])\d\d) ?|[(（]([^()（）。]{1,12})[)）] ?(?=\S)")
_CLAUSE = re.compile(r"[^ぁ-ん ][はがを]|[でま]す\W|(?: \S+){4}")
# A diariser often gives a letter or two at a cue's edge to the wrong speaker.
_FEWEST_IN_A_TURN = 5


def with_speakers(cues: list[Cue]) -> Iterator[Cue]:
    """A cue with no speaker goes on with the one before."""
    names = [name if (name := _NAME.match(cue.text)) and not _CLAUSE.search(name[0]) else None for cue in cues]
    is_habit = _are_speakers([name and (name[1] or name[2]) for name in names]) and not any(cue.speaker for cue in cues)
    speaker = None
    for cue, name in zip(cues, names, strict=True):
        if prefix := _LABEL.match(cue.text) or (name if is_habit else None):
            cue = cue._replace(text=cue.text[prefix.end() :], speaker=cue.speaker or prefix[prefix.lastindex or 1])
        for turn in _turns(cue):
            speaker = " ".join((turn.speaker or "").split()) or speaker
            yield turn._replace(speaker=speaker)


def _are_speakers(names: list[str | None]) -> bool:
    """注意： looks like 山田：, so names count if most cues have one, or if the first does and one recurs."""
    uses = Counter(filter(None, names))
    return uses.total() > 1 and (2 * uses.total() > len(names) or (bool(names[0]) and max(uses.values()) > 1))


def _turns(cue: Cue) -> Iterator[Cue]:
    """The cue, divided where its words' speaker changes."""
    if not any(word.speaker for word in cue.words) or not (spans := cue.word_spans()):
        yield cue
        return
    current = next(word.speaker for word in cue.words if word.speaker)
    speakers = [current := word.speaker or current for word in cue.words]
    for _, group in groupby(range(len(spans)), speakers.__getitem__):
        run = list(group)
        if cue.speaker and spans[run[-1]][1] - spans[run[0]][0] < _FEWEST_IN_A_TURN:
            speakers[run[0] : run[-1] + 1] = [cue.speaker] * len(run)
    for speaker, group in groupby(range(len(spans)), speakers.__getitem__):
        first, last = (run := list(group))[0], run[-1]
        start, end = cue.words[first].start if first else cue.start, cue.words[last].end or cue.end
        yield Cue(cue.text[spans[first][0] : spans[last][1]], start, end, speaker, cue.words[first : last + 1])
