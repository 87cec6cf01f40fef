"""The JSON of Whisper, faster-whisper and WhisperX, and that of whisper.cpp and the transformers pipeline."""

import math
from typing import Any

from ..jsonl import parse_json
from .cues import Cue, join_cues
from .reading import Reading

_LISTS = ("segments", "chunks", "transcription")
_TIMES = {"start", "end", "timestamp", "offsets"}
_EXPECTED = 'not a Whisper transcript, which has "segments", each with "start", "end" and "text"'


def read_whisper(content: str) -> Reading:
    data = parse_json(content.removeprefix("\ufeff")) if content.strip("\ufeff \t\r\n") else []
    if isinstance(data, dict):
        # Without timestamps, a recogniser gives only the text.
        whole = [{"start": None, "text": data["text"]}] if isinstance(data.get("text"), str) else None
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
    words = [Cue(w["word"], *_times(w, place)) for w in given if isinstance(w, dict) and isinstance(w.get("word"), str)]
    speaker = segment.get("speaker")
    return Cue(segment["text"], *_times(segment, place), None if speaker is None else str(speaker), words)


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
    except (TypeError, ValueError, OverflowError):
        raise ValueError(f"{place} has a time that is not a number of seconds: {str(value)[:40]!r}") from None
    return max(0.0, seconds) if math.isfinite(seconds) else None
