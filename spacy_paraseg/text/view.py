"""The view: all that models and the decoder see of a document."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import median_low

import numpy as np
from numpy.typing import NDArray

from ..arrays import Floats, Ints
from ..settings import MAX_DOCUMENT_CHARS
from .hints import Hints
from .layout.clean import CleanText, clean
from .marks import is_finished
from .sentences.starts import ClauseScorer, evidence_at, find_starts, placed
from .tokens.tokens import Tokens, tokenize

# Log-odds against dividing a paragraph that the author made. It fades as the paragraph grows to twice the usual
# limit, which is twice the median paragraph and within these bounds.
_AUTHOR_DECLINED = -8.0
_USUAL_PARAGRAPH_CHARS = (150, 400)
# The same for a text that has no paragraphs yet: a few lines seldom need any.
_SHORT_TEXT_CHARS, _SHORT_TEXT_LOG_ODDS = 70, -2.0
_OPENING_CHARS = 30


@dataclass(frozen=True)
class View:
    """A document as sentences. Gap `i` lies before sentence `i`; a place that is not a gap is forbidden."""

    clean: CleanText
    tokens: Tokens
    #: Where each sentence starts in the clean text.
    starts: Ints
    #: Whether each gap must be a break. The first must.
    forced: NDArray[np.bool_]
    #: Log-odds that each gap has before a model scores it.
    evidence: Floats
    #: The dependency label for the word at each clean offset, where a parser gave one.
    dependencies: Mapping[int, str]
    #: What the reader knew, at source offsets.
    hints: Hints

    @property
    def is_foreign(self) -> bool:
        """Whether most of the sentences at its free gaps open in Latin letters alone."""
        free, text = self.starts[~self.forced].tolist(), self.clean.text
        return 2 * sum(text[at : at + _OPENING_CHARS].isascii() for at in free) > len(free)

    def edges(self, sentences: slice) -> Ints:
        """Where each of a run's sentences starts in the clean text, and then where the run ends."""
        edges = self.starts[sentences.start : sentences.stop + 1]
        return edges if sentences.stop < len(self.starts) else np.concatenate([edges, [len(self.clean.text)]])

    def ends_of(self, starts: list[int], end: int | None = None) -> list[int]:
        """Where the text ends, short of any whitespace, in each stretch of the source from one start to the next."""
        source = self.clean.source
        return [start + len(source[start:stop].rstrip()) for start, stop in pairwise([*starts, end or len(source)])]

    def sentences(self, run: slice) -> list[str]:
        return [self.clean.text[start:end] for start, end in pairwise(self.edges(run).tolist())]


def make_view(
    source: str,
    *,
    line_breaks: str = "auto",
    hints: Hints | None = None,
    tokens: Tokens | None = None,
    keep_tokens: bool = False,
    with_terms: bool = True,
    sentence_starts: Sequence[int] | None = None,
    score_clauses: ClauseScorer | None = None,
) -> View:
    """View a text. `sentence_starts` takes the place of the rules, and `score_clauses` finds the ends that they can't.

    `tokens` saves tokenising it again, unless lines are joined. With `keep_tokens` they are used even then.
    """
    check_length(source)
    hints = hints or Hints()
    cleaned = clean(source, line_breaks, hints)
    if tokens is None or (cleaned.has_joins and not keep_tokens):
        tokens = tokenize(cleaned.text, with_terms=with_terms)
    else:
        tokens = replace(tokens, starts=cleaned.from_source(tokens.starts), ends=cleaned.from_source(tokens.ends))
    if sentence_starts is None:
        found, stops = find_starts(cleaned, tokens, hints, score_clauses)
    else:
        found, stops = placed(cleaned, sentence_starts), np.zeros(0, np.int64)
    starts = np.array(sorted(at for at in {*cleaned.paragraph_starts(), *found} if at < len(cleaned.text)), int)
    if len(stops):
        cleaned, tokens = cleaned.with_stops(stops), tokens.with_stops(stops)
        starts += stops.searchsorted(starts, side="right")

    breaks = set(cleaned.paragraph_starts())
    forced = np.array([at in breaks for at in starts.tolist()], bool)
    evidence = evidence_at(cleaned, hints, starts) + _declined_by_author(cleaned, starts, hints.is_spoken)
    dependencies = dict(zip(placed(cleaned, hints.dependencies), hints.dependencies.values(), strict=True))
    return View(cleaned, tokens, starts, forced, evidence, dependencies, hints)


def view_lines(source: str, line_breaks: str, hints: Hints) -> View:
    """A view with no tokens, whose only gaps are the author's breaks."""
    cleaned = clean(source, line_breaks, hints)
    starts = np.array(cleaned.paragraph_starts() if cleaned.text else [], np.int64)
    none = starts[:0]
    tokens = Tokens(none, none, none, none.view(np.uint64))
    return View(cleaned, tokens, starts, np.ones(len(starts), bool), np.zeros(len(starts)), {}, hints)


def check_length(text: str) -> None:
    if len(text) > MAX_DOCUMENT_CHARS:
        raise ValueError(f"the text has {len(text):,} characters, over the limit of {MAX_DOCUMENT_CHARS:,}")


def _declined_by_author(cleaned: CleanText, starts: Ints, is_spoken: bool) -> Floats:
    """An author who paragraphs the text has already decided against the gaps in a paragraph of usual length."""
    edges = np.array([0, *cleaned.sure_breaks(), len(cleaned.text) + 1])
    if len(edges) == 2 and len(cleaned.text) > 2 * _SHORT_TEXT_CHARS:
        return np.zeros(len(starts))
    lengths = np.diff(edges)
    prose = [end - start for start, end in pairwise(edges.tolist()) if is_finished(cleaned.text[start : end - 1])]
    usual, log_odds = _SHORT_TEXT_CHARS, _SHORT_TEXT_LOG_ODDS
    if len(prose) > 1 and not is_spoken:
        usual, log_odds = int(np.clip(2 * median_low(prose), *_USUAL_PARAGRAPH_CHARS)), _AUTHOR_DECLINED
    return np.interp(lengths[edges.searchsorted(starts, side="right") - 1], (usual, 2 * usual), (log_odds, 0.0))
