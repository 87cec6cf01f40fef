"""Where a topic may start: at the author's paragraphs and headings, if the text has them."""

from dataclasses import dataclass
from itertools import groupby, pairwise

import numpy as np
from numpy.typing import NDArray

from .layout import Role, is_bare_heading
from .marks import DIVIDER, HEADING, LIST_ITEM, is_finished
from .tokens import Floats, Ints
from .view import View

# A paragraph is a wall of text if it is nearly all of the text, within these bounds.
_WALL_SHARE, _WALL_CHARS = 0.9, (250, 2000)
# A longer section may well change its subject.
_LONG_SECTION_CHARS = 4000
# More short lines in a row are a list or a poem.
_MAX_HEADING_LINES = 3
# Log-odds of a topic: at a heading; between headings; before a list item; in a paragraph or under a heading.
_AT_HEADING, _IN_SECTION, _IN_LIST, _IN_PARAGRAPH, _UNDER_HEADING = 5.0, -4.0, -3.0, -15.0, -25.0


@dataclass(frozen=True)
class Outline:
    #: The view's gaps at which a topic may start. The first is the start of the text.
    gaps: Ints
    #: Log-odds that the layout gives each.
    evidence: Floats
    #: For each, the first of the view's gaps that it stands for.
    catchments: Ints

    @classmethod
    def of(cls, view: View, max_chars: int | None) -> "Outline":
        """A paragraph, with any headings over it, is opened only if it is longer than `max_chars`."""
        if not view.forced[1:].any():
            gaps = np.arange(len(view.starts))
            return cls(gaps, np.zeros(len(gaps)), gaps)
        evidence = _evidence(view)
        is_open = evidence > _IN_PARAGRAPH
        if max_chars:
            starts = view.clean.to_source(view.starts[is_open]).tolist()
            source = view.clean.source
            lengths = np.array([len(source[start:end].rstrip()) for start, end in pairwise([*starts, len(source)])])
            is_open |= (lengths > max_chars)[is_open.cumsum() - 1]
        gaps = np.flatnonzero(is_open)
        # A closed gap goes to the nearest open one, but the gap under a heading always goes to the heading.
        under_heading = np.append(evidence == _UNDER_HEADING, False)
        catchments = np.append(0, (gaps[:-1] + gaps[1:]) // 2 + 1)
        for _ in range(_MAX_HEADING_LINES):
            catchments += under_heading[catchments] & (catchments < gaps)
        return cls(gaps, evidence[gaps], catchments)

    def gather(self, log_odds: Floats) -> Floats:
        """Log-odds for our gaps, from those for all the view's."""
        return np.maximum.reduceat(log_odds, self.catchments) + self.evidence


def _evidence(view: View) -> Floats:
    firsts = np.flatnonzero(view.forced)
    edges = np.append(view.starts[firsts], len(view.clean.text))
    paragraphs = [view.clean.text[start:end].rstrip() for start, end in pairwise(edges.tolist())]
    leading, opening = _find_headings(paragraphs)
    before = np.array([_IN_LIST * bool(LIST_ITEM.match(paragraph)) for paragraph in paragraphs])
    if opening[1:].sum() > 1:
        sections = np.diff(np.append(edges[np.flatnonzero(np.append(True, opening[1:]))], edges[-1]))
        before += _IN_SECTION * (sections <= _LONG_SECTION_CHARS)[np.append(0, opening[1:].cumsum())]
    before[opening] = _AT_HEADING
    before[1:][leading[:-1]] = _UNDER_HEADING

    paragraph = view.forced.cumsum() - 1
    whole = np.diff(edges) <= np.clip(_WALL_SHARE * edges[-1], *_WALL_CHARS)
    if sum(map(is_finished, paragraphs)) < 2:
        whole &= leading
    # Lines that were joined as layout are not a paragraph of the author's.
    whole[edges.searchsorted(view.clean.line_starts(Role.PAUSE), side="right") - 1] = False
    evidence = _IN_PARAGRAPH * whole[paragraph]
    evidence[firsts] = before
    return evidence


def _find_headings(paragraphs: list[str]) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """Which paragraphs are headings or scene dividers, and which of those have no other just above them."""
    leading = np.zeros(len(paragraphs), bool)
    at = 0
    for is_short, group in groupby(paragraphs, lambda text: is_bare_heading(text) or bool(HEADING.match(text))):
        lines = list(group)
        if is_short:
            marked = [bool(HEADING.match(line) or DIVIDER.match(line)) for line in lines]
            # 1. はじめに is a heading where it stands alone, and an item where it doesn't.
            is_list = sum(bool(LIST_ITEM.match(line)) for line in lines) > 1 or len(lines) > _MAX_HEADING_LINES
            leading[at : at + len(lines)] = marked if is_list or at + len(lines) == len(paragraphs) else True
        at += len(lines)
    leading[-1] = False
    return leading, leading & ~np.append(False, leading[:-1])
