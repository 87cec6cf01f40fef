"""Where a topic may start: at the author's paragraphs and headings, if the text has them."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from ..arrays import Floats, Ints
from .hints import Kind
from .layout.headings import classify
from .layout.line_breaks import Role
from .marks import HEADING, is_finished
from .view import View

# A paragraph is a wall of text if it is nearly all of the text, within these bounds.
_WALL_SHARE, _WALL_CHARS = 0.9, (250, 2000)
# A longer section may well change its subject.
_LONG_SECTION_CHARS = 4000
_MANY_ITEMS = 10
# Log-odds of a topic: at a heading; between headings; at a list or in one; in a paragraph; under a heading.
_AT_HEADING, _IN_SECTION, _AT_LIST, _IN_LIST, _IN_PARAGRAPH, _UNDER_HEADING = 5.0, -4.0, -5.0, -9.0, -15.0, -25.0


@dataclass(frozen=True)
class Outline:
    #: The view's gaps at which a topic may start. The first is the start of the text.
    gaps: Ints
    #: Log-odds that the layout gives each.
    evidence: Floats
    #: For each, the first of the view's gaps that it stands for.
    catchments: Ints

    @classmethod
    def of(cls, view: View, fits: Callable[[int, int], bool] | None, is_conversation: bool = False) -> Outline:
        """A paragraph, with any headings over it, is opened only if its source range is not one that `fits`."""
        if not view.forced[1:].any() or (is_conversation and view.hints.is_spoken):
            gaps = np.arange(len(view.starts))
            return cls(gaps, np.zeros(len(gaps)), gaps)
        evidence = _evidence(view, is_conversation)
        is_open = evidence > _IN_PARAGRAPH
        if fits:
            starts = view.clean.to_source(view.starts[is_open]).tolist()
            fitting = np.array(list(map(fits, starts, view.ends_of(starts), strict=False)))
            is_open |= ~fitting[is_open.cumsum() - 1]
        gaps = np.flatnonzero(is_open)
        # A closed gap goes to the nearest open one, but the gap under a heading always goes to the heading.
        others = np.append(np.flatnonzero(evidence != _UNDER_HEADING), len(evidence))
        catchments = np.minimum(others[others.searchsorted(np.append(0, (gaps[:-1] + gaps[1:]) // 2 + 1))], gaps)
        return cls(gaps, evidence[gaps], catchments)

    def gather(self, log_odds: Floats) -> Floats:
        """Log-odds for our gaps, from those for all the view's."""
        return np.maximum.reduceat(log_odds, self.catchments) + self.evidence


def _evidence(view: View, is_conversation: bool) -> Floats:
    firsts = np.flatnonzero(view.forced)
    edges = np.append(view.starts[firsts], len(view.clean.text))
    paragraphs = [view.clean.text[start:end].rstrip() for start, end in pairwise(edges.tolist())]
    after_blank = np.isin(edges[:-1], view.clean.starts_after_blank_lines())
    if view.hints.blocks:
        kinds = np.array([view.hints.block_at(at).kind for at in view.clean.to_source(edges[:-1]).tolist()])
    elif view.hints.is_spoken:
        kinds = np.array([Kind.PROSE] * len(paragraphs))
    elif is_conversation:
        # A short line with no full stop is a turn, not a heading or an item.
        kinds = np.array([Kind.HEADING if HEADING.match(text) else Kind.PROSE for text in paragraphs])
    else:
        kinds = np.array(classify(paragraphs, after_blank.tolist()))
    is_heading = kinds == Kind.HEADING
    under_heading = np.append(False, is_heading[:-1])
    opening = is_heading & ~under_heading
    is_item = kinds == Kind.ITEM
    # A long text that is nearly all such lines, as a chat is, must be divided among them.
    is_item &= is_item.sum() < max(_MANY_ITEMS, 0.8 * len(kinds))
    before = np.where(after_blank, _AT_LIST, _IN_LIST) * is_item
    if opening[1:].sum() > 1:
        sections = np.diff(np.append(edges[np.flatnonzero(np.append(True, opening[1:]))], edges[-1]))
        before += _IN_SECTION * (sections <= _LONG_SECTION_CHARS)[np.append(0, opening[1:].cumsum())]
    before[opening], before[under_heading] = _AT_HEADING, _UNDER_HEADING

    whole = np.diff(edges) <= np.clip(_WALL_SHARE * edges[-1], *_WALL_CHARS)
    if view.hints.is_spoken:
        whole &= np.diff(edges) <= _WALL_CHARS[0]
    elif sum(map(is_finished, paragraphs)) < 2:
        whole &= kinds != Kind.PROSE
    # Lines that were joined as layout are not a paragraph of the author's.
    whole[edges.searchsorted(view.clean.line_starts(Role.PAUSE), side="right") - 1] = False
    evidence = _IN_PARAGRAPH * whole[view.forced.cumsum() - 1]
    evidence[firsts] = before
    return evidence
