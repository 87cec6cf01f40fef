"""The JSON of Whisper, faster-whisper and WhisperX, and that of whisper.cpp and the transformers pipeline."""

import math
from typing import Any

from ...jsonl import parse_json
from ..reading import Reading
from .cue import Cue
from .joining import join_cues

_LISTS = ("segments", "chunks", "transcription")
_TIMES = {"start", "end", "timestamp", "offsets"}
_EXPECTED = 'not a Whisper transcript, which has "segments", each with "start", "end" and "text"'


def read_whisper(content: str) -> Reading:
    data = parse_json(content.removeprefix("\ufeff")) if content.strip("\ufeff \t\r\n") else []
    if isinstance(data, dict):
        # Asked for no segments, a recogniser gives the whole text, perhaps with its words.
        whole = [data] if isinstance(data.get("text"), str) else None
        listed = next((data[key] for key in _LISTS if isinstance(data.get(key), list)), None)
        data = listed or whole or listed
    elif isinstance(data, list) and data and not any(isinstance(item, dict) and _TIMES & item.keys() for item in data):
        raise ValueError(f"{_EXPECTED}; give a list of documents as JSON Lines")
    if not isinstance(data, list):
        raise ValueError(_EXPECTED)
    return join_cues([_cue(segment, f"segment {number}") for number, segment in enumerate(data, 1)])


def _cue(segment: Any, place: str) -> Cue:
    if not isinstance(segment, dict) or not isinstance(segment.get("text"), str):
        raise ValueError(f'{place} is not an object with a string in "text"')
    given = segment["words"] if isinstance(segment.get("words"), list) else []
    worded = (word for word in given if isinstance(word, dict) and isinstance(word.get("word"), str))
    words = [Cue(word["word"], *_times(word, place), _speaker(word)) for word in worded if word["word"].strip()]
    start, end = _times(segment, place)
    if words and start is None and end is None:
        start, end = words[0].start, words[-1].end
    return Cue(segment["text"], start, end, _speaker(segment), words)


def _speaker(item: dict[str, Any]) -> str | None:
    return None if item.get("speaker") is None else str(item["speaker"])


def _times(item: dict[str, Any], place: str) -> tuple[float | None, float | None]:
    start, end, unit = item.get("start"), item.get("end"), 1
    if isinstance(pair := item.get("timestamp"), list) and len(pair) == 2:
        start, end = pair
    elif isinstance(offsets := item.get("offsets"), dict):
        start, end, unit = offsets.get("from"), offsets.get("to"), 1000
    return _seconds(start, unit, place), _seconds(end, unit, place)


def _seconds(value: Any, unit: int, place: str) -> float | None:
    try:
        seconds = math.nan if value in (None, "") else float(value) / unit
    except TypeError, ValueError, OverflowError:
        raise ValueError(f"{place} has a time that is not a number of seconds: {str(value)[:40]!r}") from None
    return max(0.0, seconds) if math.isfinite(seconds) else None
