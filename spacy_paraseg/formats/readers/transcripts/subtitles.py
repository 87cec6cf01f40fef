"""SubRip and WebVTT."""

import html
import re
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

import webvtt

from ..reading import Reading
from .cue import Cue
from .joining import join_cues

_VOICE = re.compile(r"<v(?:\.[^\s<>]*)?[ \t]+([^<>]*)>")
# The library would keep ruby's readings, and take the <b of a<b for a tag.
_TAG = r"</?(?:[cibu]|ruby)(?:\.[\w.-]+)?>|</?(?:v|lang|font)(?: [^<>]*)?>|<\d[\d:.]+>"
_VTT_MARKUP = re.compile(rf"<r[tp]>[^<>]*(?:</r[tp]>)?|{_TAG}")
_NOT_SRT_MARKUP = re.compile(rf"(?i)&|(?!{_TAG})<")
# The library leaves the number and the arrow of a cue with damaged times in the text of the cue before.
_UNTIMED = re.compile(r"(?m)^(?:\d+[ \t]*\n)?[\d:,. \t-]*->[\d:,. \t-]*$")
_FEWEST_ROLLED, _TOUCHING_SECONDS = 2, 1.0
_LEADING_BLANKS = "\ufeff \t\r\n"


class _Caption(NamedTuple):
    lines: list[Cue]
    start: float | None
    end: float | None


def read_srt(content: str) -> Reading:
    captions = []
    escaped = _NOT_SRT_MARKUP.sub(lambda mark: html.escape(mark[0]), content)
    for caption in _parse(escaped, "srt", "SubRip, which starts with a cue's number and then its times"):
        timed, *untimed = _UNTIMED.split(html.unescape(caption.text).replace("\\N", "\n"))
        captions.append(_Caption(_lines(timed), *_times(caption)))
        captions += [_Caption(_lines(text), None, None) for text in untimed]
    return _join(captions, content)


def read_vtt(content: str) -> Reading:
    captions = []
    for caption in _parse(content, "vtt", "WebVTT, which starts with WEBVTT"):
        parts = ["", *_VOICE.split(caption.raw_text)]
        voices = ((html.unescape(name), html.unescape(_VTT_MARKUP.sub("", text))) for name, text in _pairs(parts))
        captions.append(_Caption([line for name, text in voices for line in _lines(text, name)], *_times(caption)))
    return _join(captions, content)


def _parse(content: str, format: str, description: str) -> list[webvtt.Caption]:
    if not (body := content.lstrip(_LEADING_BLANKS)):
        return []
    try:
        parsed = webvtt.from_string(body, format=format)
    except webvtt.errors.MalformedFileError as error:
        raise ValueError(f"not {description}") from error
    for issue in parsed.parse_issues:
        # A block with nothing after its times loses no words.
        if (block := "\n".join(issue.lines).strip()) and not _UNTIMED.fullmatch(block):
            raise ValueError(f"a cue can't be read: {issue}")
    return parsed.captions


def _pairs(items: list[str]) -> Iterator[tuple[str, str]]:
    return zip(items[::2], items[1::2], strict=True)


def _times(caption: webvtt.Caption) -> tuple[float, float]:
    return caption.start_in_milliseconds / 1000, caption.end_in_milliseconds / 1000


def _lines(text: str, speaker: str | None = None) -> list[Cue]:
    return [Cue(line, speaker=speaker) for line in map(str.strip, text.splitlines()) if line]


def _join(captions: list[_Caption], content: str) -> Reading:
    if 2 * content.count("<u>") > len(captions):
        # Whisper can show a caption once for each of its words, with that word underlined.
        groups = (list(group) for _, group in groupby(captions, lambda caption: caption.lines))
        captions = [group[0]._replace(end=group[-1].end) for group in groups]
    return join_cues(list(_cues(captions)))


def _cues(captions: list[_Caption]) -> Iterator[Cue]:
    """Each new line as a cue, with its share of the caption's time."""
    shown = [caption for caption in captions if caption.lines]
    repeats = [0, *(_repeated(before, after) for before, after in pairwise(shown))]
    # In rolling captions each line is shown again above the next. Elsewhere, a repeated line was said again.
    rolled = [bool(count) for caption, count in zip(shown[1:], repeats[1:], strict=True) if len(caption.lines) > 1]
    is_rolling = 2 * sum(rolled) > len(rolled) and sum(rolled) >= max(
        min(_FEWEST_ROLLED, len(shown) - 1), len(shown) / 4
    )
    for (lines, start, end), count in zip(shown, repeats, strict=False):
        new, done = lines[count * is_rolling :], 0
        chars = sum(len(line.text) for line in new)
        for line in new:
            shares = done / chars, (done := done + len(line.text)) / chars
            first, last = (None if start is None or end is None else start + s * max(0, end - start) for s in shares)
            yield line._replace(start=first, end=last)


def _repeated(before: _Caption, after: _Caption) -> int:
    """How many of a caption's first lines were the last lines of the one before. A screen holds only a few."""
    if (after.start or 0.0) - (before.end or 0.0) > _TOUCHING_SECONDS:
        return 0
    counts = range(min(3, max(1, len(after.lines) - 1)), 0, -1)
    return next((count for count in counts if before.lines[-count:] == after.lines[:count]), 0)
