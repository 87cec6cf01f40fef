"""Writes a document that was read as Markdown: the author's own markup, with only the prose divided."""

import re
from collections import ChainMap
from itertools import groupby, pairwise
from typing import Any

from ...decode.results import Division
from ...text.hints import Kind
from ...text.marks import NEWLINE, SPEECH_OPENERS
from ...text.sentences.quotations import outside
from ..readers.markdown import link_definitions, parser
from .labels import title
from .markdown import escape
from .plain import INDENT, usual_newline

_HEADING_MARK = re.compile(r"#{1,6}(?=\s)|.*[\r\n]\s*(?:(=)+|-+)$")
# Only `line_breaks="ignore"` leaves a blank line inside a paragraph of prose.
_BLANK_LINES = re.compile(r"(?:(?:\r\n|\r(?!\n)|\n)[ \t]*){2,}")
_BREAK_OR_SPACE = re.compile(r"</p>\n<p>|<br />|\s")
# After so many harmful breaks in a row, half of a paragraph is left whole, which bounds the time.
_MAX_ATTEMPTS = 8


def write_own_markdown(division: Division, *, with_headings: bool, style: str | None) -> str:
    """The source with a blank line at each new break, wherever that changes nothing else in how it is rendered.

    `with_headings` puts keywords over each topic that has no heading of the author's. `style` is `blank`, `indent`,
    or None to indent a new paragraph if the one that it comes from is indented.
    """
    text, hints = division.view.clean, division.view.hints
    source, newline, env = text.source, usual_newline(text.source), link_definitions(text.source)
    safe_breaks = _safe_breaks(division, env)
    titles = {topic.start: title(topic, n) for n, topic in enumerate(division.topics or (), 1) if with_headings}
    pieces, end, level, heading, is_indented = [], 0, 1, None, False
    for paragraph in division.paragraphs:
        block = hints.block_at(paragraph.start)
        space, body = source[end : paragraph.start], text.readable(paragraph.start, paragraph.end, join=False)
        # A space that marks a sentence's end could make or unmake emphasis.
        if body != paragraph.text and _rendered(body, env) != _rendered(paragraph.text, env):
            body = paragraph.text
        opens_block = block.start >= end
        if block.kind is Kind.PROSE:
            body = _BLANK_LINES.sub(newline, body)
            is_indented = INDENT in space if opens_block else is_indented
            if paragraph.start in safe_breaks and not text.has_break_before(paragraph.start):
                indents = style == "indent" if style else is_indented
                space = 2 * newline + INDENT * (indents and body[0] not in SPEECH_OPENERS)
        heading = titles.get(paragraph.start, heading)
        if block.kind is Kind.HEADING and (mark := _HEADING_MARK.match(body)):
            level = len(mark[0]) if body[0] == "#" else 1 if mark[1] else 2
            heading = None
        elif heading and block.kind is not Kind.HEADING and (opens_block or paragraph.start in safe_breaks):
            above, margin = 2 * newline * bool(end), NEWLINE.split(space)[-1]
            if not end and body.startswith("\ufeff"):
                above, body = body[0], body[1:]
            # Four spaces would turn a line of prose into code.
            margin = margin.lstrip(" \t") if block.kind is Kind.PROSE else margin
            space = f"{above}{'#' * min(level + 1, 6)} {escape(heading)}{2 * newline}{margin}"
            heading = None
        pieces += [space, body]
        end = paragraph.end
    return "".join(pieces) + source[end:] + newline * (bool(pieces) and not NEWLINE.search(source, end))


def _safe_breaks(division: Division, env: dict[str, Any]) -> set[int]:
    """The starts of the segments inside a block of prose, above which a blank line only starts a paragraph."""
    source, hints = division.view.clean.source, division.view.hints
    # `max_chars` may cut a protected span, which the parser doesn't always know.
    starts = outside([paragraph.start for paragraph in division.paragraphs], list(hints.protected))
    ends = dict(pairwise([*(block.start for block in hints.blocks), len(source)]))
    safe: set[int] = set()
    for block, in_block in groupby(starts, hints.block_at):
        breaks = list(in_block)
        if not source[block.start : breaks[0]].strip():
            del breaks[0]
        if block.kind is Kind.PROSE:
            # A link definition just above could take the first line for its title.
            context = hints.block_at(max(block.start - 1, 0)).start
            safe.update(_verified(source, context, ends[block.start], breaks, env))
    return safe


def _verified(source: str, start: int, end: int, breaks: list[int], env: dict[str, Any]) -> list[int]:
    """Those of the breaks with which `source[start:end]` is rendered as before. Bisection finds the others."""

    def is_harmless(offsets: list[int]) -> bool:
        divided = "\n\n".join(source[first:last].rstrip() for first, last in pairwise([start, *offsets, end]))
        return _rendered(divided, env) == _rendered(source[start:end], env)

    if not breaks or is_harmless(breaks):
        return breaks
    before, after = breaks[: len(breaks) // 2], breaks[len(breaks) // 2 :]
    for index, middle in enumerate(after[:_MAX_ATTEMPTS]):
        if is_harmless([middle]):
            later = _verified(source, middle, end, after[index + 1 :], env)
            return [*_verified(source, start, middle, before, env), middle, *later]
    return _verified(source, start, end, before, env)


def _rendered(markdown: str, env: dict[str, Any]) -> str:
    """The HTML, without whitespace, line breaks or the breaks between paragraphs."""
    # The parser adds any definition that it finds, which must not outlast this call.
    references = ChainMap({}, env.get("references", {}))
    return _BREAK_OR_SPACE.sub("", parser().render(markdown.removeprefix("\ufeff"), {"references": references}))
