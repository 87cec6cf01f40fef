"""A page that shows the paragraphs, the topics, and the probability of a break at each gap. It runs no script."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from html import escape
from importlib.resources import files
from itertools import pairwise

from ...decode.paragraphs import gap_probabilities
from ...decode.results import Division, Segment
from ...text.hints import Kind
from .labels import clock

STYLE = f"<style>\n{(files(__package__) / 'page.css').read_text('utf-8')}</style>\n"
#: HTML needs no closing tags after the articles, so documents can be written as they come.
HEAD = f"""<!DOCTYPE html>
<html lang="ja">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>段落と話題</title>
{STYLE}"""
_LEGEND = "<footer>数字はその位置で改段する確率（％）。黄色は、改段に近かった位置。</footer>"
_NEAR_MISS = 0.2
_NOT_SPACE = re.compile(r"\S")
# Each topic's hue is a golden angle from the last, so that neighbours never look alike.
_FIRST_HUE, _HUE_STEP = 215, 137


class Page(str):
    """A whole page, which Jupyter shows in place."""

    def _repr_html_(self) -> str:
        return STYLE + self.removeprefix(HEAD)


def write_article(division: Division) -> str:
    """One document as an `<article>` element, which belongs under `HEAD`."""
    starts = division.view.clean.to_source(division.view.starts).tolist()
    scores = gap_probabilities(division.view, division.log_odds)
    topics = {topic.start: (number, topic) for number, topic in enumerate(division.topics or ())}
    lines = ['<article class="paraseg" lang="ja">']
    for paragraph in division.paragraphs:
        if paragraph.start in topics:
            lines += _open_topic(*topics[paragraph.start])
        inner = slice(bisect_right(starts, paragraph.start), bisect_left(starts, paragraph.end))
        lines.append(_paragraph(division, paragraph, starts[inner], scores[inner]))
    return "\n".join([*lines, *["</section>"] * bool(topics), _LEGEND, "</article>\n"])


def _open_topic(number: int, topic: Segment) -> Iterator[str]:
    yield from ["</section>"] * bool(number)
    yield f'<section style="--hue: {(_FIRST_HUE + number * _HUE_STEP) % 360}">'
    keywords = "".join(f"<li>{escape(word)}</li>" for word in topic.keywords)
    yield f"<header><b>{number + 1}</b>{_time(topic)}<ul>{keywords}</ul></header>"


def _paragraph(division: Division, paragraph: Segment, starts: list[int], scores: list[float | None]) -> str:
    text, kind = division.view.clean, division.view.hints.block_at(paragraph.start).kind
    whole = text.readable(paragraph.start, paragraph.end, join=kind is Kind.PROSE)
    # Only whitespace differs from the source, so a sentence's end is found by counting the other characters.
    character_ends = [character.end() for character in _NOT_SPACE.finditer(whole)]
    pieces, at, characters = [], 0, 0
    for (start, end), score in zip(pairwise([paragraph.start, *starts]), scores, strict=False):
        characters += len(_NOT_SPACE.findall(text.source, start, end))
        stop = character_ends[characters - 1]
        pieces += [escape(whole[at:stop]), _gap(score, "near" * ((score or 0) >= _NEAR_MISS))]
        at = stop
    is_ours = paragraph.score is not None and not text.has_break_before(paragraph.start)
    speaker = f"<cite>{escape(paragraph.speaker)}</cite>" if paragraph.speaker else ""
    lead = _gap(paragraph.score, "made") * is_ours + _time(paragraph) + speaker
    return f'<p class="{kind.name.lower()}">{lead}{"".join(pieces)}{escape(whole[at:])}</p>'


def _gap(score: float | None, kind: str) -> str:
    """The number is drawn by the style sheet, so it is no part of the text when that is copied."""
    return f'<span class="{f"gap {kind}".strip()}" data-score="{100 * (score or 0):.0f}" title="{score}"></span>'


def _time(segment: Segment) -> str:
    return f"<time>{time}</time>" if (time := clock(segment.start_time)) else ""
