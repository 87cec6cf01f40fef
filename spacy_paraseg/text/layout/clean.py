"""The text as models read it, and the map back to the text as given."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from statistics import median_low

import numpy as np

from ...arrays import Ints
from ..hints import Hints
from ..marks import NEWLINE
from .blocks import find_block_seams
from .edits import Edit
from .line_breaks import Role, Seam, find_seams
from .spacing import close_up

FULL_STOP = "。"


@dataclass(frozen=True)
class CleanText:
    """`source`, trimmed, with one newline for each of the author's breaks, after up to three edits."""

    source: str
    #: The first removes any spaces between characters.
    closing: Edit | None
    #: The second joins the layout lines, at seams that index the first one's text.
    seams: list[Seam]
    joining: Edit
    #: The third gives a full stop to any sentences that lack one, so that models read them as they were trained to.
    stopping: Edit | None = None

    @property
    def text(self) -> str:
        return (self.stopping or self.joining).text

    @property
    def closed(self) -> str:
        """The text that the seams index."""
        return self.closing.text if self.closing else self.source

    @property
    def has_joins(self) -> bool:
        return self.closing is not None or any(seam.glue != "\n" for seam in self.seams)

    def with_stops(self, offsets: Ints) -> CleanText:
        return replace(self, stopping=Edit.inserting(self.joining.text, offsets, FULL_STOP))

    def line_starts(self, role: Role) -> list[int]:
        """The clean offsets of the lines that follow a line break of this role."""
        return [at for seam, at in zip(self.seams, self._lines, strict=True) if seam.role is role]

    def paragraph_starts(self) -> list[int]:
        """The clean offsets at which the author's paragraphs start, the first among them."""
        return [0, *self.line_starts(Role.BREAK)]

    def sure_breaks(self) -> list[int]:
        """The author's breaks, less those in wrapped text that follow a full line, and so may be chance."""
        breaks, lines = self.line_starts(Role.BREAK), [0, *self._lines]
        if not breaks or not (wraps := set(self.line_starts(Role.WRAP))):
            return breaks
        above = {end: end - start for start, end in pairwise(lines)}
        width = median_low(above[at] for at in wraps)
        return [at for at in breaks if not width <= above[at] <= width + 1]

    def starts_after_blank_lines(self) -> list[int]:
        """The clean offsets of the lines that have a blank line above them."""
        spaces = (NEWLINE.findall(self.closed, seam.start, seam.end) for seam in self.seams)
        return [at for newlines, at in zip(spaces, self._lines, strict=True) if len(newlines) > 1]

    def has_break_before(self, source_offset: int) -> bool:
        """Whether one of the author's paragraphs, other than the first, starts here."""
        return source_offset in self._source_breaks

    def readable(self, start: int, end: int, *, join: bool = True) -> str:
        """A range of the source, closed up, with its lines joined and a space at each unmarked sentence end.

        A page number stays as it stood.
        """
        text = self.closed
        start, end = (self.closing.forth(np.array([start, end])) if self.closing else np.array([start, end])).tolist()
        first, last = self.joining.old.searchsorted([start, end], side="right") - 1
        seams = self.seams[max(first, 0) : last] if join else []
        changes = {s.start: (s.end, s.glue) for s in seams if s.start >= start and text[s.start : s.end].isspace()}
        for at in self._stops[slice(*self._stops.searchsorted([start + 1, end]))].tolist():
            if at in changes:
                changes[at] = changes[at][0], changes[at][1] or " "
            elif not text[at].isspace():
                changes[at] = at, " "
        pieces = []
        for at, (resumes, glue) in sorted(changes.items()):
            pieces += [text[start:at], glue]
            start = resumes
        return "".join([*pieces, text[start:end]])

    def to_source(self, offsets: Ints) -> Ints:
        """Where the characters at these clean offsets stand in the source."""
        for edit in filter(None, (self.stopping, self.joining, self.closing)):
            offsets = edit.back(offsets)
        return offsets

    def from_source(self, offsets: Ints) -> Ints:
        """The clean offsets for source offsets. One in removed layout goes to the next line's start."""
        for edit in filter(None, (self.closing, self.joining, self.stopping)):
            offsets = edit.forth(offsets)
        return offsets

    @cached_property
    def _lines(self) -> list[int]:
        return (self.stopping.forth(self.joining.new[1:]) if self.stopping else self.joining.new[1:]).tolist()

    @cached_property
    def _source_breaks(self) -> set[int]:
        return set(self.to_source(np.array(self.line_starts(Role.BREAK), np.int64)).tolist())

    @cached_property
    def _stops(self) -> Ints:
        """Where each unmarked sentence ends in the closed text."""
        return self.joining.back(self.stopping.old[1:] - 1) + 1 if self.stopping else np.zeros(0, np.int64)


def clean(source: str, line_breaks: str, hints: Hints | None = None) -> CleanText:
    """Remove the layout from a text. In one with blocks, spaces are markup and stay."""
    blocks, line_breaks = hints.blocks if hints else (), "keep" if hints and hints.is_spoken else line_breaks
    closing = None if blocks else close_up(source)
    text = closing.text if closing else source
    seams = find_block_seams(text, hints, line_breaks) if hints and blocks else find_seams(text, line_breaks)
    starts = [len(text) - len(text.lstrip()), *(seam.end for seam in seams)]
    ends = [*(seam.start for seam in seams), len(text.rstrip())]
    return CleanText(source, closing, seams, Edit.keeping(text, starts, ends, [*(seam.glue for seam in seams), ""]))
