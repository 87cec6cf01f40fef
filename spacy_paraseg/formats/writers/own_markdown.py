"""Markdown out for Markdown in: the author's own markup, with only the prose divided."""

import re

from ...decode.results import Division
from ...text.hints import Kind
from ...text.marks import NEWLINE, SPEECH_OPENERS
from ...text.sentences.rules import outside
from .labels import title
from .markdown import escape
from .plain import INDENT, usual_newline

_LEVEL = re.compile(r"#{1,6}(?=\s)|.*[\r\n]\s*(?:(=)+|-+)$")
# Only `line_breaks="ignore"` leaves a blank line inside a paragraph of prose.
_BLANK_LINES = re.compile(r"(?:(?:\r\n|\r(?!\n)|\n)[ \t]*){2,}")


def write_own_markdown(division: Division, *, with_headings: bool, style: str | None) -> str:
    """`with_headings` puts keywords over each topic that has no heading of the author's."""
    text, hints = division.view.clean, division.view.hints
    source, newline = text.source, usual_newline(text.source)
    unprotected = set(outside([paragraph.start for paragraph in division.paragraphs], list(hints.protected)))
    titles = {topic.start: title(topic, n) for n, topic in enumerate(division.topics or (), 1) if with_headings}
    pieces, end, level, heading, is_indented = [], 0, 1, None, False
    for paragraph in division.paragraphs:
        block = hints.block_at(paragraph.start)
        space, body = source[end : paragraph.start], text.readable(paragraph.start, paragraph.end, join=False)
        opens_block = block.start >= end
        # Where max_chars cuts a table or a link, a blank line would destroy it.
        may_part = opens_block or (block.kind is Kind.PROSE and paragraph.start in unprotected)
        if block.kind is Kind.PROSE:
            body = _BLANK_LINES.sub(newline, body)
            is_indented = INDENT in space if opens_block else is_indented
            if may_part and not opens_block and not text.has_break_before(paragraph.start):
                indents = style == "indent" if style else is_indented
                space = 2 * newline + INDENT * (indents and body[0] not in SPEECH_OPENERS)
        heading = titles.get(paragraph.start, heading)
        if block.kind is Kind.HEADING and (mark := _LEVEL.match(body)):
            level, heading = len(mark[0]) if body[0] == "#" else 1 if mark[1] else 2, None
        elif heading and block.kind is not Kind.HEADING and may_part:
            above, margin = 2 * newline * bool(end), NEWLINE.split(space)[-1]
            if not end and body.startswith("\ufeff"):
                above, body = body[0], body[1:]
            space, heading = f"{above}{'#' * min(level + 1, 6)} {escape(heading)}{2 * newline}{margin}", None
        pieces += [space, body]
        end = paragraph.end
    return "".join(pieces) + source[end:] + newline * (bool(pieces) and not NEWLINE.search(source, end))
