"""The JSON of Whisper and its relatives, of OpenAI's API, and of youtube-transcript-api."""

import math
import re
from bisect import bisect_right
from itertools import accumulate
from statistics import median
from typing import Any

from ....text.marks import JAPANESE
from ...jsonl import parse_json
from ..reading import Reading
from .alignment import align_words
from .cue import Cue
from .joining import join_cues

_SEGMENT_LISTS = ("segments", "chunks", "transcription", "snippets")
_TIME_KEYS = {"start", "end", "timestamp", "offsets"}
_EXPECTED = 'not a Whisper transcript, which has "segments", each with "start", "end" and "text"'
_UNDECODED_BYTE = re.compile("[\udc80-\udcff]")
_MAX_MEDIAN_WORD_CHARS = 3


def read_whisper(content: str) -> Reading:
    """Read a recogniser's JSON: an object with a list of segments, or such a list.

    Bytes that were not UTF-8 may be in `content` as surrogate escapes. They are ignored in fields that are not read,
    such as whisper.cpp's `tokens`. Raises `ValueError` if they are in the speech, or if the JSON is no transcript.
    """
    data = parse_json(content.removeprefix("\ufeff")) if content.strip("\ufeff \t\r\n") else []
    segments = _find_segments(data)
    cues = [_parse_segment(segment, f"segment {number}") for number, segment in enumerate(segments, 1)]
    if isinstance(data, dict):
        cues = _add_speakers(cues, data.get("speakers"))
        if not any(cue.words for cue in cues):
            cues = _add_words(cues, _parse_words(data, "a word"))
    # The transformers pipeline and whisper.cpp, which have these keys, can list words in place of segments.
    if any({"timestamp", "offsets"} & segment.keys() for segment in segments) and _are_words(cues):
        cues = [Cue("".join(cue.text for cue in cues), cues[0].start, cues[-1].end, words=cues)]
    return join_cues(cues)


def _find_segments(data: Any) -> list[Any]:
    if isinstance(data, dict):
        segments = next((data[key] for key in _SEGMENT_LISTS if isinstance(data.get(key), list)), None)
        if not segments and isinstance(data.get("text"), str):
            # A recogniser that is not asked for segments gives the whole text, perhaps with its words.
            return [{key: value for key, value in data.items() if key != "duration"}]
        if segments is not None:
            return segments
    elif isinstance(data, list):
        # youtube-transcript-api's command writes a list for each video.
        segments = data[0] if len(data) == 1 and isinstance(data[0], list) else data
        if segments and not any(isinstance(item, dict) and _TIME_KEYS & item.keys() for item in segments):
            raise ValueError(f"{_EXPECTED}; give a list of documents as JSON Lines")
        return segments
    raise ValueError(_EXPECTED)


def _parse_segment(segment: Any, place: str) -> Cue:
    """`place` names the segment in error messages."""
    if not isinstance(segment, dict) or not isinstance(segment.get("text"), str):
        raise ValueError(f'{place} is not an object with a string in "text"')
    speaker = _parse_speaker(segment)
    if _UNDECODED_BYTE.search(segment["text"] + (speaker or "")):
        raise ValueError(f"{place} has bytes that are not UTF-8 in its text: a character is damaged or cut in two")
    words = _parse_words(segment, place)
    start, end = _parse_times(segment, place)
    if words and start is None and end is None:
        start, end = words[0].start, words[-1].end
    return Cue(segment["text"], start, end, speaker, words)


def _parse_words(item: dict[str, Any], place: str) -> list[Cue]:
    listed = item["words"] if isinstance(item.get("words"), list) else []
    words = (word for word in listed if isinstance(word, dict) and isinstance(word.get("word"), str))
    return [Cue(word["word"], *_parse_times(word, place), _parse_speaker(word)) for word in words]


def _parse_speaker(item: dict[str, Any]) -> str | None:
    return None if item.get("speaker") in (None, "") else str(item["speaker"])


def _parse_times(item: dict[str, Any], place: str) -> tuple[float | None, float | None]:
    """Return the start and the end in seconds, from whichever keys the writer uses."""
    if isinstance(pair := item.get("timestamp"), list) and len(pair) == 2:
        return _seconds(pair[0], place), _seconds(pair[1], place)
    if isinstance(offsets := item.get("offsets"), dict):
        return _seconds(offsets.get("from"), place, per_second=1000), _seconds(
            offsets.get("to"), place, per_second=1000
        )
    start, end = _seconds(item.get("start"), place), _seconds(item.get("end"), place)
    if start is not None and end is None and (duration := _seconds(item.get("duration"), place)) is not None:
        end = _seconds(start + duration, place)
    return start, end


def _seconds(value: Any, place: str, per_second: int = 1) -> float | None:
    try:
        seconds = math.nan if value in (None, "") else float(value) / per_second
    except TypeError, ValueError, OverflowError:
        raise ValueError(f"{place} has a time that is not a number of seconds: {str(value)[:40]!r}") from None
    return max(0.0, seconds) if math.isfinite(seconds) else None


def _add_speakers(cues: list[Cue], diarised: Any) -> list[Cue]:
    """Use insanely-fast-whisper's `speakers`: the chunks again, with speakers. It may lack the last chunks."""
    if not isinstance(diarised, list) or not all(isinstance(item, dict) and "text" in item for item in diarised):
        return cues
    named = [_parse_segment(item, f'segment {number} of "speakers"') for number, item in enumerate(diarised, 1)]
    named_text = "".join(cue.text for cue in named)
    covered = bisect_right(list(accumulate(len(cue.text) for cue in cues)), len(named_text))
    is_same_speech = "".join(cue.text for cue in cues[:covered]).split() == named_text.split()
    return named + cues[covered:] if is_same_speech else cues


def _add_words(cues: list[Cue], words: list[Cue]) -> list[Cue]:
    """Give each segment its share of `words`, which OpenAI's API lists once for the whole file."""
    ends = list(accumulate(len(cue.text) for cue in cues))
    shares: list[list[Cue]] = [[] for _ in cues]
    for span in align_words("".join(cue.text for cue in cues), words):
        shares[bisect_right(ends, span.start)].append(span.word)
    return [cue._replace(words=share) for cue, share in zip(cues, shares, strict=True)]


def _are_words(cues: list[Cue]) -> bool:
    """Whether these are a decoder's words or tokens, which carry their own spaces, and not phrases."""
    texts = [cue.text for cue in cues]
    if any(JAPANESE.search(text) for text in texts):
        return median(len(text.strip()) for text in texts) <= _MAX_MEDIAN_WORD_CHARS
    return any(text.startswith(" ") for text in texts) and not any(" " in text.strip() for text in texts)
