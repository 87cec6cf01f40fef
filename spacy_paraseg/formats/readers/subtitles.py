"""SubRip and WebVTT."""

import html
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import webvtt

from .cues import Cue, join_cues
from .reading import Reading

_VOICE = re.compile(r"<v(?:\.[^\s<>]*)?[ \t]+([^<>]*)>")
# The library would keep ruby's readings, and take all that follows a bare < for a tag.
_VTT_TAG = re.compile(r"<rt>[^<>]*(?:</rt>)?|</?(?:[cibuv]|lang|ruby|font)(?:[. ][^<>]*)?>|<\d[\d:.]+>")
# The library leaves the number and the arrow of a cue with no times in the text of the cue before.
_UNTIMED = re.compile(r"(?m)^(?:\d+[ \t]*\n)?[\d:,. \t-]*-->[\d:,. \t-]*$")
_LEADING_BLANKS = "\ufeff \t\r\n"


class _Caption(NamedTuple):
    lines: list[Cue]
    start: float | None
    end: float | None


def read_srt(content: str) -> Reading:
    captions = []
    for caption in _parse(content, "srt", "SubRip, which starts with a cue's number and then its times"):
        timed, *untimed = _UNTIMED.split(caption.text)
        captions.append(_Caption(_lines(timed), *_times(caption)))
        captions += [_Caption(_lines(text), None, None) for text in untimed]
    return join_cues(list(_cues(captions)))


def read_vtt(content: str) -> Reading:
    captions = []
    for caption in _parse(content, "vtt", "WebVTT, which starts with WEBVTT"):
        parts = ["", *_VOICE.split(caption.raw_text)]
        voices = ((html.unescape(name), html.unescape(_VTT_TAG.sub("", text))) for name, text in _pairs(parts))
        captions.append(_Caption([line for name, text in voices for line in _lines(text, name)], *_times(caption)))
    return join_cues(list(_cues(captions)))


def _parse(content: str, format: str, description: str) -> list[webvtt.Caption]:
    if not (body := content.lstrip(_LEADING_BLANKS)):
        return []
    try:
        parsed = webvtt.from_string(body, format=format)
    except webvtt.errors.MalformedFileError as error:
        raise ValueError(f"not {description}") from error
    for issue in parsed.parse_issues:
        if "".join(issue.lines).strip():
            raise ValueError(f"a cue can't be read: {issue}")
    return parsed.captions


def _pairs(items: list[str]) -> Iterator[tuple[str, str]]:
    return zip(items[::2], items[1::2], strict=True)


def _times(caption: webvtt.Caption) -> tuple[float, float]:
    return caption.start_in_milliseconds / 1000, caption.end_in_milliseconds / 1000


def _lines(text: str, speaker: str | None = None) -> list[Cue]:
    return [Cue(line, speaker=speaker) for line in map(str.strip, text.splitlines()) if line]


def _cues(captions: list[_Caption]) -> Iterator[Cue]:
    """Each new line as a cue, with its share of the caption's time."""
    shown = [caption for caption in captions if caption.lines]
    repeats = [0, *(_repeated(before.lines, after.lines) for before, after in pairwise(shown))]
    # In rolling captions each line is shown again above the next. Elsewhere, a repeated line was said again.
    rolled = [bool(count) for caption, count in zip(shown[1:], repeats[1:], strict=True) if len(caption.lines) > 1]
    is_rolling = 2 * sum(rolled) > len(rolled)
    for (lines, start, end), count in zip(shown, repeats, strict=False):
        new, done = lines[count * is_rolling :], 0
        chars = sum(len(line.text) for line in new)
        for line in new:
            shares = done / chars, (done := done + len(line.text)) / chars
            first, last = (None if start is None or end is None else start + s * max(0, end - start) for s in shares)
            yield line._replace(start=first, end=last)


def _repeated(before: list[Cue], lines: list[Cue]) -> int:
    """How many of a caption's first lines were the last lines of the one before. A screen holds only a few."""
    return next(
        (count for count in range(min(3, max(1, len(lines) - 1)), 0, -1) if before[-count:] == lines[:count]), 0
    )
