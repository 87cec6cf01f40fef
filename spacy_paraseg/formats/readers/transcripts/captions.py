"""Turning what subtitles show into what was said: text that is shown several times is read once."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from ....text.marks import JAPANESE
from .cue import Cue, share_time

_MAX_ROLLED_LINES, _MAX_ROLLING_GAP_SECONDS = 3, 1.0
# WhisperX puts a space between all the characters of a highlighted Japanese caption.
_SPACED_LINE = re.compile(r"(\[[^\[\]]*\]: )?(\S(?: \S)*)")


class Caption(NamedTuple):
    """What is on the screen from `start` to `end`, in seconds."""

    lines: list[Cue]
    start: float | None
    end: float | None
    #: Where its highlighted word starts, counted in visible characters.
    highlight: int | None = None


def captions_to_cues(captions: Sequence[Caption]) -> Iterator[Cue]:
    """Yield a cue for each new line. A caption's time is shared among its lines in proportion to their lengths."""
    shown = _merge_highlights([caption for caption in captions if caption.lines])
    for caption in _drop_rolled_lines(shown):
        yield from share_time(caption.lines, caption.start, caption.end)


def _merge_highlights(captions: list[Caption]) -> list[Caption]:
    """Merge the copies that `--highlight_words` makes of a caption: one for each word, and a plain one for each gap."""
    groups: list[list[Caption]] = []
    position = -1
    for caption in captions:
        if not groups or not _is_next_copy(groups[-1][-1], caption, position):
            groups.append([])
            position = -1
        groups[-1].append(caption)
        if caption.highlight is not None:
            position = caption.highlight
    if not any(sum(caption.highlight is not None for caption in group) > 1 for group in groups):
        return captions
    return [Caption(_original_lines(group), group[0].start, group[-1].end) for group in groups]


def _is_next_copy(previous: Caption, caption: Caption, position: int) -> bool:
    """Whether a caption shows the same text again, with its highlight past `position`. If not, it was said again."""
    advances = previous.highlight is not None if caption.highlight is None else caption.highlight > position
    return advances and _without_spaces(previous) == _without_spaces(caption)


def _without_spaces(caption: Caption) -> list[tuple[str | None, str]]:
    return [(line.speaker, "".join(line.text.split())) for line in caption.lines]


def _original_lines(copies: list[Caption]) -> list[Cue]:
    """The lines of a caption's plain copy, or else of a highlighted one without the spaces that were added to it."""
    if plain := next((copy for copy in copies if copy.highlight is None), None):
        return plain.lines
    lines = copies[0].lines
    spaced = [match for line in lines if (match := _SPACED_LINE.fullmatch(line.text))]
    if len(spaced) < len(lines) or not any(JAPANESE.search(line.text) for line in lines):
        return lines
    texts = ((match[1] or "") + match[2].replace(" ", "") for match in spaced)
    return [line._replace(text=text) for line, text in zip(lines, texts, strict=True)]


def _drop_rolled_lines(captions: list[Caption]) -> list[Caption]:
    """In rolling captions, drop each line that is shown again above the next. In other files a repeat is speech."""
    repeats = [_count_repeated_lines(previous, caption) for previous, caption in pairwise(captions)]
    rolled = [count > 0 for caption, count in zip(captions[1:], repeats, strict=True) if len(caption.lines) > 1]
    needed = max(min(2, len(repeats)), len(captions) / 4)
    if 2 * sum(rolled) <= len(rolled) or sum(rolled) < needed:
        return captions
    return [
        caption._replace(lines=caption.lines[count:]) for caption, count in zip(captions, [0, *repeats], strict=True)
    ]


def _count_repeated_lines(previous: Caption, caption: Caption) -> int:
    """How many of a caption's first lines are the last lines of the previous caption."""
    if (caption.start or 0.0) - (previous.end or 0.0) > _MAX_ROLLING_GAP_SECONDS:
        return 0
    counts = range(min(_MAX_ROLLED_LINES, max(1, len(caption.lines) - 1)), 0, -1)
    return next((count for count in counts if previous.lines[-count:] == caption.lines[:count]), 0)
