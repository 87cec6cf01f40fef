"""The view: all that models and the decoder see of a document."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import median_low
from typing import Any

import numpy as np

from ..arrays import Flags, Floats, Ints
from ..settings import MAX_DOCUMENT_CHARS
from .hints import Hints
from .layout.clean import CleanText, clean
from .marks import is_finished
from .sentences.starts import Unmarked, evidence_at, find_starts, to_clean_offsets
from .tokens.tokens import Tokens, tokenize

# Log-odds against dividing a paragraph that the author made. It fades as the paragraph grows to twice the usual
# limit, which is twice the median paragraph and within these bounds.
_IN_AUTHORS_PARAGRAPH = -8.0
_USUAL_PARAGRAPH_CHARS = (150, 400)
# The same for a speaker's turn, or a line among others that are not prose.
_IN_SHORT_LINE, _SHORT_LINE_CHARS = -2.0, 70
# The same for a whole text on one line, which fades between these lengths: a few sentences seldom need a break.
_IN_SHORT_TEXT, _SHORT_TEXT_CHARS = -2.0, (100, 260)
_OPENING_CHARS = 30


@dataclass(frozen=True)
class View:
    """A document as sentences. Gap `i` lies before sentence `i`; a place that is not a gap is forbidden."""

    clean: CleanText
    tokens: Tokens
    #: Where each sentence starts in the clean text.
    starts: Ints
    #: Whether each gap must be a break. The first must.
    forced: Flags
    #: Log-odds that each gap has before a model scores it.
    evidence: Floats
    #: What the reader knew, at source offsets.
    hints: Hints
    #: The stretches whose sentence ends are still to be found, by a model.
    unmarked: Unmarked | None = None
    #: Where several models read the view, they keep here what they can share.
    cache: dict[Any, Any] | None = None

    @property
    def is_foreign(self) -> bool:
        """Whether most of the sentences at its free gaps open in Latin letters alone."""
        free, text = self.starts[~self.forced].tolist(), self.clean.text
        return 2 * sum(text[at : at + _OPENING_CHARS].isascii() for at in free) > len(free)

    def edges(self, sentences: slice) -> Ints:
        """Where each of these sentences starts in the clean text, and then where the last one ends."""
        edges = self.starts[sentences.start : sentences.stop + 1]
        return edges if sentences.stop < len(self.starts) else np.concatenate([edges, [len(self.clean.text)]])

    def ends_of(self, starts: list[int], end: int | None = None) -> list[int]:
        """Where the text ends, short of any whitespace, in each stretch of the source from one start to the next."""
        source = self.clean.source
        return [start + len(source[start:stop].rstrip()) for start, stop in pairwise([*starts, end or len(source)])]

    def sentences(self, sentences: slice) -> list[str]:
        """The clean text of each of these sentences."""
        return [self.clean.text[start:end] for start, end in pairwise(self.edges(sentences).tolist())]

    def clause_view(self) -> View:
        """A view of the `unmarked` stretches in which each clause is a sentence, for the model of sentence ends."""
        assert self.unmarked
        clauses = self.unmarked.clauses
        return View(
            self.clean, clauses.tokens, clauses.starts, clauses.is_first, np.zeros(len(clauses.starts)), Hints()
        )

    def with_sentence_ends(self, log_odds: Floats) -> View:
        """This view with the sentences that a model finds, given its log-odds for each gap of `clause_view`."""
        assert self.unmarked
        found, stops = self.unmarked.resolve(self.clean, self.hints, log_odds)
        cleaned, tokens, starts = self.clean, self.tokens, np.union1d(self.starts, np.array(found, np.int64))
        if len(stops):
            cleaned, tokens = cleaned.with_stops(stops), tokens.with_stops(stops)
            starts += stops.searchsorted(starts, side="right")
        return _view_with_starts(cleaned, tokens, starts.tolist(), self.hints, None, None if self.cache is None else {})


def make_view(
    source: str,
    *,
    line_breaks: str = "auto",
    hints: Hints | None = None,
    tokens: Tokens | None = None,
    is_japanese: bool = True,
    sentence_starts: Sequence[int] | None = None,
) -> View:
    """View a text by rule. `sentence_starts`, which are source offsets, take the place of the rules for sentences.

    `tokens` are those of the source. They save tokenising it again, unless it is Japanese and cleaning joins words.
    """
    check_length(source)
    hints = hints or Hints()
    cleaned = clean(source, line_breaks, hints)
    if tokens is None or (is_japanese and cleaned.has_joins):
        tokens = tokenize(cleaned.text)
    elif cleaned.text != source:
        lengths = tokens.ends - tokens.starts
        tokens = replace(tokens, starts=cleaned.from_source(tokens.starts), ends=cleaned.from_source(tokens.ends))
        if not np.array_equal(tokens.ends - tokens.starts, lengths):
            # Cleaning removed part or all of a token, such as a form feed.
            tokens = tokenize(cleaned.text) if is_japanese else tokens.where(tokens.ends > tokens.starts)
    if sentence_starts is None:
        starts, unmarked = find_starts(cleaned, tokens, hints, is_japanese)
    else:
        given = {*cleaned.paragraph_starts(), *to_clean_offsets(cleaned, sentence_starts)}
        starts, unmarked = sorted(start for start in given if start < len(cleaned.text)), None
    return _view_with_starts(cleaned, tokens, starts, hints, unmarked, None)


def _view_with_starts(
    cleaned: CleanText,
    tokens: Tokens,
    offsets: list[int],
    hints: Hints,
    unmarked: Unmarked | None,
    cache: dict[Any, Any] | None,
) -> View:
    starts, breaks = np.array(offsets, np.int64), set(cleaned.paragraph_starts())
    forced = np.array([offset in breaks for offset in offsets], bool)
    evidence = _length_prior(cleaned, starts, hints.is_spoken)
    if hints.evidence:
        evidence += evidence_at(cleaned, hints, starts)
    return View(cleaned, tokens, starts, forced, evidence, hints, unmarked, cache)


def check_length(text: str) -> None:
    """Raise a `ValueError` if the text is over the limit for a document."""
    if len(text) > MAX_DOCUMENT_CHARS:
        raise ValueError(f"the text has {len(text):,} characters, over the limit of {MAX_DOCUMENT_CHARS:,}")


def _length_prior(cleaned: CleanText, starts: Ints, is_spoken: bool) -> Floats:
    """Log-odds against each gap in a paragraph of usual length, which its author has already chosen not to divide."""
    if not (breaks := cleaned.sure_breaks()):
        shortest, longest = _SHORT_TEXT_CHARS
        shortness = min(1, max(0, (longest - len(cleaned.text)) / (longest - shortest)))
        return np.full(len(starts), _IN_SHORT_TEXT * shortness)
    edges = np.array([0, *breaks, len(cleaned.text) + 1])
    prose = [end - start for start, end in pairwise(edges.tolist()) if is_finished(cleaned.text[start : end - 1])]
    usual, log_odds = _SHORT_LINE_CHARS, _IN_SHORT_LINE
    if len(prose) > 1 and not is_spoken:
        usual, log_odds = int(np.clip(2 * median_low(prose), *_USUAL_PARAGRAPH_CHARS)), _IN_AUTHORS_PARAGRAPH
    lengths = np.diff(edges)[edges.searchsorted(starts, side="right") - 1]
    return np.interp(lengths, (usual, 2 * usual), (log_odds, 0.0))
