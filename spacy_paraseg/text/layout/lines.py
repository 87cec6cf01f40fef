"""A text's lines, and what each one shows of itself."""

import re
from dataclasses import dataclass

from ..marks import NEWLINE, NEWLINES, SPEAKER, SPEECH_OPENERS, is_finished, is_structure

_LINE = re.compile(rf"[^{NEWLINES}]+")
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
    return len(text) + len(_NARROW.sub("", text))


def read_lines(text: str) -> list[Line]:
    lines: list[Line] = []
    end = 0
    for match in _LINE.finditer(text):
        if content := match[0].strip():
            indent = match[0][: match[0].index(content[0])]
            start = match.start() + len(indent)
            after_blank = len(NEWLINE.findall(text, end, start)) > 1
            if lines:
                lines[-1].ends_page = "\f" in text[end:start]
            lines.append(Line(content, start, indent, after_blank, is_finished(content)))
            end = start + len(content)
    if lines:
        lines[-1].ends_page = "\f" in text[end:]
    margin = min((len(line.indent) for line in lines), default=0)
    for line in lines:
        line.is_indented = len(line.indent) > margin or "\u3000" in line.indent
    return lines
