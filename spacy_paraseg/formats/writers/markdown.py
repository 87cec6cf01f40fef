"""Writes any text as Markdown, with a heading of keywords over each topic. A transcript becomes minutes."""

import re
from collections import Counter
from collections.abc import Iterable

from ...decode.results import Division, Segment
from .labels import clock, title
from .plain import usual_newline

# Inline marks, a ! that would turn our link into an image, and what would start a heading, a list or a rule.
_MARKUP = re.compile(r"(?m:[\\`*_\[\]<>&|~$]|!(?=www\.)|^[#+=-]|(?<=\d)[.)](?=\s|$)|#$)")
# A web address, short of closing punctuation. A part of its path may be Japanese, but a particle after it is not.
_URL = (
    r"(?:(?i:https?|ftp)://|(?<![A-Za-z\d./@-])www\.)"
    r"(?:[!#-'*-;=?-Z^-~]|[(\[][!#-'*-;=?-Z^-~]*+[)\]]|(?<=_)\(\w+\)"
    r"|(?<=[/=#_])(?![ -~ぁ-ん])(?:\w++(?![^\s!-~])|[^\Wぁ-ん]++))+(?<![?!.,:;*'`])"
)
_URL_OR_MARKUP = re.compile(f"(?P<url>{_URL})|{_MARKUP.pattern}")
_MARGIN = re.compile(r"(?<!\s)\s*[\r\n]\s*")
_NOT_IN_ANCHOR = re.compile(r"[^\w -]")


def write_markdown(division: Division) -> str:
    """The paragraphs as Markdown that shows their text as it was written, with web addresses as links."""
    text, newline = division.view.clean, usual_newline(division.view.clean.source)
    headings = {
        topic.start: f"{clock(topic.start_time)} {title(topic, number)}".lstrip()
        for number, topic in enumerate(division.topics or (), 1)
    }
    blocks = [_table_of_contents(headings.values())] if headings and division.view.hints.is_spoken else []
    for paragraph in division.paragraphs:
        if paragraph.start in headings:
            blocks.append("## " + escape(headings[paragraph.start]))
        blocks.append(_time_and_speaker(paragraph) + _escape_with_links(text.readable(paragraph.start, paragraph.end)))
    return "\n".join(block + "\n" for block in blocks).replace("\n", newline)


def escape(text: str) -> str:
    """Markdown that is rendered as exactly this text, less its blank lines and indents."""
    return _MARKUP.sub(r"\\\g<0>", _MARGIN.sub("\n", text))


def _escape_with_links(text: str) -> str:
    """GitHub links a bare address with any backslashes and Japanese after it, so we mark where each one ends."""

    def replacement(match: re.Match[str]) -> str:
        if not (url := match["url"]):
            return "\\" + match[0]
        return f"[{escape(url)}](<http://{url}>)" if url.startswith("www.") else f"<{url}>"

    return _URL_OR_MARKUP.sub(replacement, _MARGIN.sub("\n", text))


def _table_of_contents(headings: Iterable[str]) -> str:
    """Links to the anchors that GitHub and VS Code give the headings."""
    lines, seen = [], Counter[str]()
    for heading in headings:
        anchor = _NOT_IN_ANCHOR.sub("", heading.lower()).replace(" ", "-")
        lines.append(f"- [{escape(heading)}](#{anchor}{f'-{seen[anchor]}' if seen[anchor] else ''})")
        seen[anchor] += 1
    return "\n".join(lines)


def _time_and_speaker(paragraph: Segment) -> str:
    time = clock(paragraph.start_time)
    return f"`{time}` " * bool(time) + (f"**{escape(paragraph.speaker)}** " if paragraph.speaker else "")
