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

# A topic may start inside a paragraph that is longer than this share of the text, clipped to these bounds.
_LONG_PARAGRAPH_SHARE, _LONG_PARAGRAPH_CHARS = 0.9, (250, 2000)
# A longer section may well change its subject.
_LONG_SECTION_CHARS = 4000
_MANY_ITEMS = 10
# Log-odds of a topic: at a heading; between headings; at a list or in one; in a paragraph; under a heading.
_AT_HEADING, _IN_SECTION, _AT_LIST, _IN_LIST, _IN_PARAGRAPH, _UNDER_HEADING = 5.0, -4.0, -5.0, -9.0, -15.0, -25.0


@dataclass(frozen=True)
class Outline:
    """The candidate gaps for topics, and the evidence that the layout gives for each."""

    #: The indices of the view's gaps at which a topic may start. The first is the start of the text.
    gaps: Ints
    #: Log-odds that the layout gives each.
    evidence: Floats
    #: Each candidate pools the scores of a run of the view's gaps. This is the index at which each run starts.
    pool_starts: Ints

    @classmethod
    def of(cls, view: View, fits: Callable[[int, int], bool] | None, is_conversation: bool = False) -> Outline:
        """Find a view's candidate gaps.

        `fits(start, end)` says whether a span of the source is within the hard limit. If a paragraph with its headings
        is not, the gaps inside it are candidates too. In a transcript for which `is_conversation` holds, all gaps are.
        """
        if np.count_nonzero(view.forced[1:]) == 0 or (is_conversation and view.hints.is_spoken):
            gaps = np.arange(len(view.starts))
            return cls(gaps, np.zeros(len(gaps)), gaps)
        evidence = _evidence(view, is_conversation)
        is_candidate = evidence > _IN_PARAGRAPH
        if fits:
            starts = view.clean.to_source(view.starts[is_candidate]).tolist()
            fitting = np.array(list(map(fits, starts, view.ends_of(starts), strict=False)))
            is_candidate |= ~fitting[is_candidate.cumsum() - 1]
        gaps = np.flatnonzero(is_candidate)
        # Any other gap is pooled with the nearest candidate, but the gap under a heading always with the heading.
        others = np.append(np.flatnonzero(evidence != _UNDER_HEADING), len(evidence))
        midpoints = np.append(0, (gaps[:-1] + gaps[1:]) // 2 + 1)
        pool_starts = np.minimum(others[others.searchsorted(midpoints)], gaps)
        return cls(gaps, evidence[gaps], pool_starts)

    def gather(self, log_odds: Floats) -> Floats:
        """Given log-odds for all the view's gaps, return the maximum of each candidate's pool plus its evidence."""
        return np.maximum.reduceat(log_odds, self.pool_starts) + self.evidence


def _evidence(view: View, is_conversation: bool) -> Floats:
    """The log-odds of a topic that the layout gives each of the view's gaps."""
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
    opens_section = is_heading & ~under_heading
    is_item = kinds == Kind.ITEM
    # A long text that is nearly all such lines, as a chat is, must be divided among them.
    is_item &= is_item.sum() < max(_MANY_ITEMS, 0.8 * len(kinds))
    at_paragraph = np.where(after_blank, _AT_LIST, _IN_LIST) * is_item
    if opens_section[1:].sum() > 1:
        sections = np.diff(np.append(edges[np.flatnonzero(np.append(True, opens_section[1:]))], edges[-1]))
        at_paragraph += _IN_SECTION * (sections <= _LONG_SECTION_CHARS)[np.append(0, opens_section[1:].cumsum())]
    at_paragraph[opens_section], at_paragraph[under_heading] = _AT_HEADING, _UNDER_HEADING

    stays_whole = np.diff(edges) <= np.clip(_LONG_PARAGRAPH_SHARE * edges[-1], *_LONG_PARAGRAPH_CHARS)
    if view.hints.is_spoken:
        stays_whole &= np.diff(edges) <= _LONG_PARAGRAPH_CHARS[0]
    elif sum(map(is_finished, paragraphs)) < 2:
        stays_whole &= kinds != Kind.PROSE
    # Lines that were joined as layout are not a paragraph of the author's.
    stays_whole[edges.searchsorted(view.clean.line_starts(Role.PAUSE), side="right") - 1] = False
    evidence = _IN_PARAGRAPH * stays_whole[view.forced.cumsum() - 1]
    evidence[firsts] = at_paragraph
    return evidence
