"""Markdown out, with a heading of keywords over each topic. A transcript becomes minutes."""

import re
from collections import Counter
from collections.abc import Iterable

from ...decode.results import Division, Segment
from .labels import clock, title
from .plain import usual_newline

# Inline marks, and what would start a heading, a list or a rule.
_MARKUP = re.compile(r"(?m)[\\`*_\[\]<>&|~$]|^[#+=-]|(?<=\d)[.)](?=\s|$)|#$")
_MARGIN = re.compile(r"(?<!\s)\s*[\r\n]\s*")
_NOT_IN_ANCHOR = re.compile(r"[^\w -]")


def write_markdown(division: Division) -> str:
    """The text is escaped, so that it is shown as it was written."""
    text, newline = division.view.clean, usual_newline(division.view.clean.source)
    headings = {
        topic.start: f"{clock(topic.start_time)} {title(topic, number)}".lstrip()
        for number, topic in enumerate(division.topics or (), 1)
    }
    blocks = [_contents(headings.values())] if headings and division.view.hints.is_spoken else []
    for paragraph in division.paragraphs:
        if paragraph.start in headings:
            blocks.append("## " + escape(headings[paragraph.start]))
        blocks.append(_lead(paragraph) + escape(text.readable(paragraph.start, paragraph.end)))
    return "\n".join(block + "\n" for block in blocks).replace("\n", newline)


def escape(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", _MARGIN.sub("\n", text))


def _contents(headings: Iterable[str]) -> str:
    """Links to the anchors that GitHub and VS Code give the headings."""
    lines, seen = [], Counter[str]()
    for heading in headings:
        anchor = _NOT_IN_ANCHOR.sub("", heading.lower()).replace(" ", "-")
        lines.append(f"- [{escape(heading)}](#{anchor}{f'-{seen[anchor]}' if seen[anchor] else ''})")
        seen[anchor] += 1
    return "\n".join(lines)


def _lead(paragraph: Segment) -> str:
    time = clock(paragraph.start_time)
    return f"`{time}` " * bool(time) + (f"**{escape(paragraph.speaker)}** " if paragraph.speaker else "")
