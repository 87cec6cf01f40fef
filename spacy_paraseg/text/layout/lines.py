"""A text's lines, with their indents and widths."""

import re
from dataclasses import dataclass

from ..marks import SPEAKER, SPEECH_OPENERS, is_finished, is_structure

# Extractors write a space for the gap beside a Latin word, and for each gap in a line that was stretched to fit.
_GAP = re.compile(r"(?<=[^ -~]) +| (?=[^ -~])")
_NARROW = re.compile(r"[\x00-\xa5\xc0-\u024f\uff61-\uff9f]+")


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
    #: Whether a form feed follows it.
    ends_page: bool = False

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
    def printed(self) -> str:
        """The text without the spaces that an extractor may have added."""
        return _GAP.sub("", self.text) if " " in self.text else self.text

    @property
    def printed_columns(self) -> int:
        return count_columns(self.printed) + 2 * self.is_indented

    @property
    def is_marked(self) -> bool:
        """Whether it starts as only a new paragraph does: with 「, a bullet, a number or a speaker's name."""
        return self.text[0] in SPEECH_OPENERS or is_structure(self.text) or bool(SPEAKER.match(self.text))


def count_columns(text: str) -> int:
    """The width of a text, in which a Japanese character takes two columns."""
    return len(text) + len(_NARROW.sub("", text))


def read_lines(text: str) -> list[Line]:
    """The text's lines that are not blank."""
    lines: list[Line] = []
    offset, blank_lines = 0, 0
    for whole in text.splitlines(keepends=True):
        if content := whole.strip():
            indent = whole[: whole.index(content[0])]
            after_blank = blank_lines > (0 if lines else 1)
            lines.append(Line(content, offset + len(indent), indent, after_blank, is_finished(content)))
        blank_lines = 0 if content else blank_lines + 1
        if lines and whole[-1] == "\f":
            lines[-1].ends_page = True
        offset += len(whole)
    if any(indents := [len(line.indent) for line in lines]):
        margin = min(indents)
        for line in lines:
            line.is_indented = len(line.indent) > margin or "\u3000" in line.indent
    return lines
