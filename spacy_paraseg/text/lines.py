"""A text's lines, and what each one shows of itself."""

import re
from dataclasses import dataclass

from .marks import NEWLINE, NEWLINES, SPEAKER, SPEECH_OPENERS, is_finished, is_structure

_LINE = re.compile(rf"[^{NEWLINES}]+")


@dataclass(slots=True)
class Line:
    """A line that is not blank. `text` has no whitespace at its ends."""

    text: str
    start: int
    indent: str
    after_blank: bool
    is_finished: bool
    #: Whether the indent is its own, and not a margin that every line has.
    is_indented: bool = False

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def chars(self) -> int:
        return len(self.indent) + len(self.text)

    @property
    def columns(self) -> int:
        # Shift_JIS spends two bytes on just the characters that are two columns wide.
        return len((self.indent + self.text).encode("cp932", "replace"))

    @property
    def is_marked(self) -> bool:
        """Whether it starts as only a new paragraph does: with 「, a bullet, a number or a speaker's name."""
        return self.text[0] in SPEECH_OPENERS or is_structure(self.text) or bool(SPEAKER.match(self.text))


def read_lines(text: str) -> list[Line]:
    lines, end = [], 0
    for match in _LINE.finditer(text):
        if content := match[0].strip():
            indent = match[0][: match[0].index(content[0])]
            start = match.start() + len(indent)
            after_blank = len(NEWLINE.findall(text, end, start)) > 1
            lines.append(Line(content, start, indent, after_blank, is_finished(content)))
            end = start + len(content)
    margin = min((len(line.indent) for line in lines), default=0)
    for line in lines:
        line.is_indented = len(line.indent) > margin or "\u3000" in line.indent
    return lines
