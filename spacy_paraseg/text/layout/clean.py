"""The text as models read it, and the map back to the text as given."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from statistics import median_low

import numpy as np

from ...arrays import Ints
from ..hints import Hints
from ..marks import NEWLINE
from .blocks import find_block_line_breaks
from .characters import find_invisible_prefixes, normalize
from .edits import Edit, Replacement
from .line_breaks import LineBreak, Role, find_line_breaks
from .spacing import remove_ocr_spaces

FULL_STOP = "。"


@dataclass(frozen=True)
class CleanText:
    """`source`, normalised and trimmed, with one newline for each of the author's breaks and none for layout."""

    source: str
    #: The first edits, if any, which normalise characters and remove OCR's spaces.
    character_edits: Sequence[Edit]
    #: At offsets of the `normalized` text.
    line_breaks: Sequence[LineBreak]
    #: The next edit, which replaces each line break with its separator.
    line_edit: Edit
    #: The last, which gives a full stop to each sentence that lacks one, as the models' training text had.
    stop_edit: Edit | None = None
    #: The source offsets of the spaces that OCR added.
    ocr_spaces: Sequence[int] = ()
    #: Where a line starts with invisible characters: from the source offset of its first visible one to theirs.
    invisible_prefixes: Mapping[int, int] = field(default_factory=dict)

    @property
    def text(self) -> str:
        """What models read. A clean offset is an offset of this."""
        return (self.stop_edit or self.line_edit).text

    @property
    def normalized(self) -> str:
        """The source after the character edits, with its lines as they were."""
        return self.character_edits[-1].text if self.character_edits else self.source

    @property
    def is_reflowed(self) -> bool:
        """Whether lines were joined, or OCR's spaces removed."""
        return bool(self.ocr_spaces) or any(line_break.separator != "\n" for line_break in self.line_breaks)

    @property
    def has_joins(self) -> bool:
        """Whether the words may differ from those of the source, so that its tokens can't be reused."""
        return bool(self.character_edits) or self.is_reflowed

    def with_stops(self, offsets: Ints) -> CleanText:
        """This text with a full stop at each of the ordered clean offsets."""
        return replace(self, stop_edit=Edit.inserting(self.line_edit.text, offsets, FULL_STOP))

    def line_starts(self, role: Role) -> list[int]:
        """The clean offsets of the lines that follow a line break of this role."""
        if not self.line_breaks:
            return []
        return [at for above, at in zip(self.line_breaks, self._line_starts, strict=True) if above.role is role]

    def paragraph_starts(self) -> list[int]:
        """The clean offsets at which the author's paragraphs start, the first among them."""
        return [0, *self.line_starts(Role.BREAK)]

    def sure_breaks(self) -> list[int]:
        """The author's breaks, less those that markup forces, and those after a full line of wrapped text."""
        lines = zip(self.line_breaks, self._line_starts, strict=True) if self.line_breaks else ()
        breaks = [at for above, at in lines if above.role is Role.BREAK and above.is_sure]
        if not breaks or not (wraps := self.line_starts(Role.WRAP)):
            return breaks
        length_above = {end: end - start for start, end in pairwise([0, *self._line_starts])}
        width = median_low(length_above[at] for at in set(wraps))
        return [at for at in breaks if not width <= length_above[at] <= width + 1]

    def starts_after_blank_lines(self) -> list[int]:
        """The clean offsets of the lines that have a blank line above them."""
        return [
            at
            for above, at in zip(self.line_breaks, self._line_starts, strict=True)
            if len(NEWLINE.findall(self.normalized, above.start, above.end)) > 1
        ]

    def has_break_before(self, source_offset: int) -> bool:
        """Whether one of the author's paragraphs, other than the first, starts here."""
        return source_offset in self._source_breaks

    def readable(self, start: int, end: int, *, join: bool = True) -> str:
        """`source[start:end]` as the writers print it, which differs only in whitespace.

        It has a space at each sentence end that has no mark. With `join`, it also has its lines joined and no spaces
        from OCR. A page number stays as it stood.
        """
        changes = self._all_changes if join else self._spaces_for_stops
        pieces: list[str] = []
        for change in changes[bisect_left(changes, (start,)) : bisect_left(changes, (end,))]:
            is_insertion_at_start = not pieces and change.end == start
            if start <= change.start and change.end <= end and not is_insertion_at_start:
                pieces += [self.source[start : change.start], change.text]
                start = change.end
        return "".join([*pieces, self.source[start:end]])

    def to_source(self, offsets: Ints) -> Ints:
        """Where the characters at these clean offsets start in the source."""
        if self.stop_edit:
            offsets = self.stop_edit.to_old(offsets)
        offsets = self._normalized_to_source(self.line_edit.to_old(offsets))
        if self.invisible_prefixes:
            return np.array([self.invisible_prefixes.get(at, at) for at in offsets.tolist()], np.int64)
        return offsets

    def from_source(self, offsets: Ints) -> Ints:
        """The clean offsets for source offsets. One at a character that was removed goes to the next that was kept."""
        for edit in (*self.character_edits, self.line_edit):
            offsets = edit.to_new(offsets)
        return self.stop_edit.to_new(offsets) if self.stop_edit else offsets

    def _normalized_to_source(self, offsets: Ints) -> Ints:
        for edit in reversed(self.character_edits):
            offsets = edit.to_old(offsets)
        return offsets

    @cached_property
    def _line_starts(self) -> list[int]:
        starts = self.line_edit.new[1:]
        return (self.stop_edit.to_new(starts) if self.stop_edit else starts).tolist()

    @cached_property
    def _source_breaks(self) -> set[int]:
        return set(self.to_source(np.array(self.line_starts(Role.BREAK), np.int64)).tolist())

    @cached_property
    def _unmarked_ends(self) -> list[int]:
        """Where each sentence that was given a full stop ends in the normalised text."""
        return (self.line_edit.to_old(self.stop_edit.old[1:] - 1) + 1).tolist() if self.stop_edit else []

    @cached_property
    def _spaces_for_stops(self) -> list[Replacement]:
        ends = [at for at in self._unmarked_ends if not self.normalized[at : at + 1].isspace()]
        return [Replacement(at, at, " ") for at in self._normalized_to_source(np.array(ends, np.int64)).tolist()]

    @cached_property
    def _all_changes(self) -> list[Replacement]:
        """The changes to the source's whitespace, in order."""
        changes = [Replacement(at, at + 1, "") for at in self.ocr_spaces] + self._spaces_for_stops
        unmarked_ends = set(self._unmarked_ends)
        joins = [join for join in self.line_breaks if self.normalized[join.start : join.end].isspace()]
        spans = self._normalized_to_source(np.array([(join.start, join.end) for join in joins], np.int64))
        for join, (start, end) in zip(joins, spans.tolist(), strict=True):
            invisible = "".join(self.source[start:end].split())
            separator = " " if not join.separator and join.start in unmarked_ends else join.separator
            changes.append(Replacement(start, end, invisible + separator))
        return sorted(changes)


def clean(source: str, line_breaks: str, hints: Hints | None = None) -> CleanText:
    """Remove a text's layout, and normalise the characters that would mislead a model.

    `line_breaks` is `auto`, `keep` or `ignore`. Where `hints` has blocks, spaces are markup and stay.
    """
    blocks = hints.blocks if hints else ()
    if hints and hints.is_spoken:
        line_breaks = "keep"
    edits = normalize(source, keep_lines=bool(blocks))
    prefixes = find_invisible_prefixes(source, keep_lines=bool(blocks)) if edits else {}
    text = edits[-1].text if edits else source
    ocr_spaces: list[int] = []
    if not blocks and (unspaced := remove_ocr_spaces(text)):
        removed = unspaced.old[1:] - 1
        for edit in reversed(edits):
            removed = edit.to_old(removed)
        text, edits, ocr_spaces = unspaced.text, [*edits, unspaced], removed.tolist()

    if hints and blocks:
        breaks = find_block_line_breaks(text, _after_edits(hints, edits), line_breaks)
    else:
        breaks = find_line_breaks(text, line_breaks)
    starts = [len(text) - len(text.lstrip())] + [line_break.end for line_break in breaks]
    ends = [line_break.start for line_break in breaks] + [len(text.rstrip())]
    separators = [line_break.separator for line_break in breaks] + [""]
    return CleanText(source, edits, breaks, Edit.keeping(text, starts, ends, separators), None, ocr_spaces, prefixes)


def _after_edits(hints: Hints, edits: Sequence[Edit]) -> Hints:
    """The hints, with their blocks and protected spans moved to where the edits put them."""
    for edit in edits:
        starts = edit.to_new(np.array([block.start for block in hints.blocks])).tolist()
        blocks = [block._replace(start=start) for block, start in zip(hints.blocks, starts, strict=True)]
        protected = edit.to_new(np.array(hints.protected, np.int64)).tolist()
        hints = replace(hints, blocks=blocks, protected=protected)
    return hints
