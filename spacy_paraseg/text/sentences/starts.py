"""Where a text's sentences start: by rule and by hint, and where more might if full stops are missing."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from ...arrays import Floats, Ints
from ..hints import Hints, Kind
from ..layout.clean import CleanText
from ..layout.line_breaks import Role
from ..marks import ADDRESS, HIRAGANA
from ..tokens.tokens import Tokens
from . import rules, unpunctuated
from .quotations import Range, find_quotations, outside
from .unpunctuated import Clauses

_QUOTED_MAIL = re.compile(r"[>＞](?<![^\n].).*")
_ADDRESS = re.compile(ADDRESS)
# A long pause ends a sentence only where the words allow it.
_MOST_FROM_A_PAUSE = 3.0


@dataclass(frozen=True)
class Unmarked:
    """The stretches that may hold several sentences with no full stops. Offsets index the clean text."""

    stretches: list[Range]
    clauses: Clauses
    #: Lists of the spans in which no sentence may start.
    forbidden: list[list[Range]]

    def resolve(self, cleaned: CleanText, hints: Hints, log_odds: Floats) -> tuple[list[int], Ints]:
        """Given a model's log-odds for each clause: the new sentence starts, and the ends that need a full stop."""
        text = cleaned.text
        pauses = evidence_at(cleaned, hints, self.clauses.starts).clip(0, _MOST_FROM_A_PAUSE)
        found = _outside_all(self.clauses.choose(text, log_odds, pauses), [*self.forbidden, _spans(_ADDRESS, text)])
        # A stretch that holds several sentences ends with one too.
        ends = np.array([end for _, end in self.stretches])
        return found, unpunctuated.unmarked_ends(text, {*found, *ends[ends.searchsorted(found)].tolist()})


def find_starts(
    cleaned: CleanText, tokens: Tokens, hints: Hints, is_japanese: bool
) -> tuple[list[int], Unmarked | None]:
    """The clean offsets at which the rules start a sentence, and any stretches that they can't decide."""
    text, quotations, blocks = cleaned.text, find_quotations(cleaned.text), _whole_blocks(cleaned, hints)
    protected = cleaned.from_source(np.array(hints.protected, np.int64)).tolist() if hints.protected else []
    forbidden = [quotations, _spans(_QUOTED_MAIL, text), blocks, protected]
    lines = [at for at in cleaned.line_starts(Role.PAUSE) if rules.can_start(text, tokens, at)]
    edges = to_clean_offsets(cleaned, hints.edges)
    if (lines or edges) and not unpunctuated.is_punctuated(text):
        # The model knows only Japanese. In any other language, each caption has to do for a sentence.
        lines, edges = ([], edges + lines) if is_japanese and HIRAGANA.search(text) else (lines + edges, [])

    forced = set(cleaned.paragraph_starts())
    starts = forced.union(
        rules.starts_after_stops(text, tokens, quotations), lines, to_clean_offsets(cleaned, hints.starts)
    )
    starts.update(list(rules.starts_around_speech(text, tokens, quotations, starts)))
    starts.update(list(rules.starts_after_credits(text, tokens, starts)))
    ruled = sorted(forced.union(_outside_all(starts, forbidden)) - {len(text)})

    whole = {start for start, _ in blocks}
    suspect = unpunctuated.find_stretches(text, ruled, edges) if is_japanese else []
    stretches = [span for span in suspect if span[0] not in whole]
    if not stretches:
        return ruled, None
    clauses = Clauses.of(text, tokens, stretches, edges)
    return ruled, None if clauses.is_first.all() else Unmarked(stretches, clauses, forbidden)


def to_clean_offsets(cleaned: CleanText, offsets: Collection[int]) -> list[int]:
    """The clean offset of the first character at or after each source offset."""
    if not offsets:
        return []
    return [rules.skip_space(cleaned.text, at) for at in cleaned.from_source(np.array(list(offsets))).tolist()]


def evidence_at(cleaned: CleanText, hints: Hints, starts: Ints) -> Floats:
    """The log-odds that the hints give each of these clean offsets."""
    if not hints.evidence:
        return np.zeros(len(starts))
    evidence = dict(zip(to_clean_offsets(cleaned, hints.evidence), hints.evidence.values(), strict=True))
    return np.array([evidence.get(at, 0.0) for at in starts.tolist()])


def _whole_blocks(cleaned: CleanText, hints: Hints) -> list[Range]:
    edges = [*to_clean_offsets(cleaned, [block.start for block in hints.blocks]), len(cleaned.text)]
    return [span for span, block in zip(pairwise(edges), hints.blocks, strict=True) if block.kind is not Kind.PROSE]


def _spans(pattern: re.Pattern[str], text: str) -> list[Range]:
    return [match.span() for match in pattern.finditer(text)]


def _outside_all(offsets: Collection[int], forbidden: list[list[Range]]) -> list[int]:
    for spans in forbidden:
        offsets = outside(offsets, spans)
    return list(offsets)
