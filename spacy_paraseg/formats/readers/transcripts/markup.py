"""The markup in a subtitle's text: WebVTT's tags, the HTML that SubRip players accept, and ASS override tags."""

import html
import re
from html.entities import html5

from .cue import UNNAMED, Cue

_CLASSES = r"(?:\.[^\s<>.]+)*"
_VOICE = re.compile(rf"<v{_CLASSES}(?:\s([^<>]*))?>")
# Only these are tags, so that a<b and List<T> stay. Ruby goes with its reading, whose end tag is optional.
_TAG = re.compile(
    rf"(?is)<r[tp]{_CLASSES}>.{{0,200}}?(?:</r[tp]>|(?=</ruby>|<r[tpb]\b))"
    rf"|</?(?:[bcisuv]|em|strong|font|span|lang|ruby|r[btp]){_CLASSES}>"
    rf"|<(?:font|span)\s[^<>=]*=[^<>]*>|<lang{_CLASSES}\s[a-z-]+>|<(?:\d+:)+\d+[.,]\d+>"
    r"|\{\\(?:\d?[a-z]{1,5}[-\d(&\\]|fn|r(?=\}))[^{}]*\}"
)
# \N is ASS's line break, but not in a Windows path or where it starts a word such as \New.
_PATH_OR_BREAK = re.compile(r"((?:(?<![A-Za-z])[A-Za-z]:|\\)\\[^\s。、]*)|\\N(?![a-z])|(?i:<br ?/?>)")
_ENTITY = re.compile(r"&(?:#\d{1,7};|#[xX][\da-fA-F]{1,6};|(\w+;))")
_DIRECTION_MARKS = re.compile("[\u200e\u200f\u202a-\u202e\u2066-\u2069]")
_HIGHLIGHT = re.compile(r"(?i)<u>|<font\s")


def parse_lines(text: str) -> list[Cue]:
    """Return the lines of a caption's text that have words, without markup, each with the speaker of its `<v>` tag."""
    before, *voices = _VOICE.split(text)
    lines = [Cue(line) for line in _plain_lines(before)]
    for name, speech in zip(voices[::2], voices[1::2], strict=True):
        speaker = _unescape(name or UNNAMED)
        lines += [Cue(line, speaker=speaker) for line in _plain_lines(speech)]
    return lines


def highlight_position(text: str) -> int | None:
    """Return how many visible characters come before a caption's underlined or coloured word, if it has one."""
    match = _HIGHLIGHT.search(text)
    return match and len("".join(_TAG.sub("", text[: match.start()]).split()))


def _plain_lines(text: str) -> list[str]:
    text = _PATH_OR_BREAK.sub(lambda match: match[1] or "\n", _TAG.sub("", text))
    return [line for line in map(str.strip, _unescape(text).splitlines()) if line]


def _unescape(text: str) -> str:
    """Decode whole character references only: `html.unescape` alone would change the `&copy=1` of a URL."""
    text = _ENTITY.sub(lambda match: html5.get(match[1], match[0]) if match[1] else html.unescape(match[0]), text)
    return _DIRECTION_MARKS.sub("", text)
