"""Giving every cue its speaker."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from .alignment import align_words
from .cue import Cue, share_time
from .speaker_labels import find_diariser_label, find_label_spellings, find_speaker_labels, split_at_labels

# A diariser often gives a character or two at a cue's edge to the wrong speaker.
_MIN_TURN_CHARS = 5


def assign_speakers(cues: Sequence[Cue]) -> Iterator[Cue]:
    """Yield the cues with their speakers set and their labels removed, split where the words' speaker changes.

    A cue that names no speaker keeps the previous one. A speaker who has no name is `None`.
    """
    speaker = None
    for cue in _remove_labels(cues):
        for turn in _split_turns(cue):
            if turn.speaker is not None:
                speaker = " ".join(turn.speaker.split()) or None
            yield turn._replace(speaker=speaker)


def _remove_labels(cues: Sequence[Cue]) -> Iterator[Cue]:
    """Move each speaker's label from the cue's text to its `speaker`."""
    texts = [cue.text for cue in cues]
    spellings: dict[str, str] = {}
    if any(cue.speaker for cue in cues):
        # The file has its own markup for speakers, so what looks like a name in the text is speech.
        labels = [find_diariser_label(text) for text in texts]
        labels = [
            label if label and cue.speaker in (None, label.name) else None
            for label, cue in zip(labels, cues, strict=True)
        ]
    else:
        labels = find_speaker_labels(texts)
        spellings = find_label_spellings(texts, labels)
    previous = None
    for cue, label in zip(cues, labels, strict=True):
        if label:
            cue = cue._replace(text=label.speech, speaker=label.name)
        elif previous and not previous.text and previous.end == cue.start:
            # A label on a line of its own takes none of the caption's time.
            cue = cue._replace(start=previous.start)
        turns = [
            cue._replace(text=speech, speaker=name or cue.speaker, words=())
            for name, speech in split_at_labels(cue.text, spellings)
        ]
        yield from share_time(turns, cue.start, cue.end) if len(turns) > 1 else [cue]
        previous = cue


def _split_turns(cue: Cue) -> Iterator[Cue]:
    """Split a cue where the speaker of its words changes."""
    aligned = align_words(cue.text, cue.words) if any(word.speaker for word in cue.words) else []
    if not aligned:
        yield cue
        return
    words = [span.word for span in aligned]
    current = next((word.speaker for word in words if word.speaker), cue.speaker)
    speakers = [current := word.speaker or current for word in words]
    for first, last in _runs(speakers):
        if cue.speaker and aligned[last].end - aligned[first].start < _MIN_TURN_CHARS:
            speakers[first : last + 1] = [cue.speaker] * (last + 1 - first)
    for first, last in _runs(speakers):
        text = cue.text[aligned[first].start : aligned[last].end]
        start = words[first].start if first else cue.start
        yield Cue(text, start, words[last].end or cue.end, speakers[first], words[first : last + 1])


def _runs(speakers: list[str | None]) -> list[tuple[int, int]]:
    """The first and last index of each run of one speaker."""
    runs = (list(run) for _, run in groupby(range(len(speakers)), speakers.__getitem__))
    return [(run[0], run[-1]) for run in runs]
