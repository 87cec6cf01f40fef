"""The text without its layout, and the map back to the text as given."""

from dataclasses import dataclass

import numpy as np

from .layout import Role, Seam, find_seams
from .marks import NEWLINE
from .tokens import Ints


@dataclass(frozen=True)
class CleanText:
    """`source`, trimmed, with its layout lines joined and one newline for each of the author's breaks."""

    source: str
    text: str
    seams: list[Seam]
    #: Where each line starts, in the source and in the clean text.
    source_lines: Ints
    lines: Ints

    @property
    def has_joins(self) -> bool:
        return any(seam.role is not Role.BREAK for seam in self.seams)

    def line_starts(self, role: Role) -> list[int]:
        """The clean offsets of the lines that follow a line break of this role."""
        return [at for seam, at in zip(self.seams, self.lines[1:].tolist(), strict=True) if seam.role is role]

    def starts_after_blank_lines(self) -> list[int]:
        """The clean offsets of the lines that have a blank line above them."""
        spaces = (NEWLINE.findall(self.source, seam.start, seam.end) for seam in self.seams)
        return [at for newlines, at in zip(spaces, self.lines[1:].tolist(), strict=True) if len(newlines) > 1]

    def has_break_before(self, source_offset: int) -> bool:
        """Whether one of the author's paragraphs, other than the first, starts here."""
        line = int(self.source_lines.searchsorted(source_offset, side="right")) - 1
        return line > 0 and self.source_lines[line] == source_offset and self.seams[line - 1].role is Role.BREAK

    def unwrap(self, start: int, end: int) -> str:
        """A range of the source with its lines joined. A page number stays as it stood."""
        first, last = self.source_lines.searchsorted([start, end], side="right") - 1
        pieces = []
        for seam in self.seams[max(first, 0) : last]:
            if seam.start >= start and self.source[seam.start : seam.end].isspace():
                pieces += [self.source[start : seam.start], seam.glue]
                start = seam.end
        return "".join([*pieces, self.source[start:end]])

    def to_source(self, offsets: Ints) -> Ints:
        """Where the characters at these clean offsets stand in the source."""
        line = self.lines.searchsorted(offsets, side="right") - 1
        return offsets - self.lines[line] + self.source_lines[line]

    def from_source(self, offsets: Ints) -> Ints:
        """The clean offsets for source offsets. One in removed layout goes to the next line's start."""
        if not self.seams:
            return np.minimum(np.maximum(offsets - self.source_lines[0], 0), len(self.text))
        line = np.maximum(self.source_lines.searchsorted(offsets, side="right") - 1, 0)
        line_ends = np.where(line < len(self.seams), self.lines.take(line + 1, mode="clip"), len(self.text))
        return np.clip(offsets - self.source_lines[line] + self.lines[line], 0, line_ends)


def clean(source: str, line_breaks: str) -> CleanText:
    """Remove the layout from a text."""
    seams = find_seams(source, line_breaks)
    starts = [len(source) - len(source.lstrip()), *(seam.end for seam in seams)]
    pieces = [source[start : seam.start] + seam.glue for start, seam in zip(starts, seams, strict=False)]
    lines = np.cumsum([0, *map(len, pieces)])
    return CleanText(source, "".join(pieces) + source[starts[-1] :].rstrip(), seams, np.array(starts), lines)
