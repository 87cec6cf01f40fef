"""Markdown out, with a heading of keywords over each topic."""

import re

from ..decode.results import Division
from .plain import usual_newline

_HEADING_KEYWORDS = 3
# Inline marks, and what would start a heading, a list or a rule.
_MARKUP = re.compile(r"(?m)[\\`*_\[\]<>&|~$]|^[#+=-]|(?<=\d)[.)](?=\s|$)|#$")
_MARGIN = re.compile(r"\s*[\r\n]\s*")


def write_markdown(division: Division) -> str:
    """The text is escaped, so that it is shown as it was written."""
    text, newline = division.view.clean, usual_newline(division.view.clean.source)
    headings = {
        topic.start: "・".join(topic.keywords[:_HEADING_KEYWORDS]) or str(number)
        for number, topic in enumerate(division.topics or (), 1)
    }
    blocks = []
    for paragraph in division.paragraphs:
        if paragraph.start in headings:
            blocks.append("## " + escape(headings[paragraph.start]))
        blocks.append(escape(text.unwrap(paragraph.start, paragraph.end)))
    return "\n".join(block + "\n" for block in blocks).replace("\n", newline)


def escape(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", _MARGIN.sub("\n", text))
