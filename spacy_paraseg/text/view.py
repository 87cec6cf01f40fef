"""The view: all that models and the decoder see of a document."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from statistics import median_low

import numpy as np
from numpy.typing import NDArray

from . import sentences
from .clean import CleanText, clean
from .layout import Role
from .marks import is_finished
from .tokens import Floats, Ints, Tokens, tokenize

MAX_DOCUMENT_CHARS = 20_000_000
_QUOTED_MAIL = re.compile(r"(?m)^[>＞].*")
# A parser's sentence starts are used only where the rules find none for this long.
_UNPUNCTUATED_CHARS = 150
# Log-odds against dividing a paragraph that the author made. It fades as the paragraph grows to twice the usual
# limit, which is twice the median paragraph and within these bounds.
_AUTHOR_DECLINED = -8.0
_USUAL_PARAGRAPH_CHARS = (150, 400)
# The same for a text that has no paragraphs yet: a few lines seldom need any.
_SHORT_TEXT_CHARS, _SHORT_TEXT_LOG_ODDS = 70, -2.0


@dataclass(frozen=True)
class Hints:
    """What a reader knows beyond the text. Offsets index the text as given."""

    #: Where a segment must start, such as at a change of speaker.
    breaks: Sequence[int] = ()
    #: Spans that only `max_chars` may divide, such as a table or a link.
    protected: Sequence[tuple[int, int]] = ()
    #: Sentence starts, each with log-odds for a break there, such as from a pause.
    evidence: Mapping[int, float] = field(default_factory=dict)
    #: A parser's sentence starts, which the rules mend.
    parsed_starts: Sequence[int] = ()
    #: A parser's dependency label for the word at each offset.
    dependencies: Mapping[int, str] = field(default_factory=dict)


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

    def edges(self, sentences: slice) -> Ints:
        """Where each of a run's sentences starts in the clean text, and then where the run ends."""
        edges = self.starts[sentences.start : sentences.stop + 1]
        return edges if sentences.stop < len(self.starts) else np.append(edges, len(self.clean.text))

    def sentences(self, run: slice) -> list[str]:
        return [self.clean.text[start:end] for start, end in pairwise(self.edges(run).tolist())]


def make_view(
    source: str,
    *,
    line_breaks: str = "auto",
    hints: Hints | None = None,
    tokens: Tokens | None = None,
    keep_tokens: bool = False,
    sentence_starts: Sequence[int] | None = None,
) -> View:
    """View a text. `sentence_starts` takes the place of the rules.

    `tokens` saves tokenising it again, unless lines are joined. With `keep_tokens` they are used even then.
    """
    if len(source) > MAX_DOCUMENT_CHARS:
        raise ValueError(f"the text has {len(source):,} characters, over the limit of {MAX_DOCUMENT_CHARS:,}")
    hints = hints or Hints()
    cleaned = clean(source, line_breaks)
    if tokens is None or (cleaned.has_joins and not keep_tokens):
        tokens = tokenize(cleaned.text)
    else:
        tokens = replace(tokens, starts=cleaned.from_source(tokens.starts), ends=cleaned.from_source(tokens.ends))

    def placed(offsets: Sequence[int]) -> list[int]:
        if not offsets:
            return []
        return [
            sentences.skip_space(cleaned.text, at) for at in cleaned.from_source(np.array(offsets, np.int64)).tolist()
        ]

    forced = {0, *cleaned.line_starts(Role.BREAK), *placed(hints.breaks)}
    evidence = dict(zip(placed(list(hints.evidence)), hints.evidence.values(), strict=True))
    if sentence_starts is None:
        protected = [(start, end) for start, end in cleaned.from_source(np.array(hints.protected, np.int64)).tolist()]
        free = _find_starts(cleaned, tokens, forced, list(evidence), placed(hints.parsed_starts))
        free = sentences.outside(free, sorted(protected))
    else:
        free = placed(sentence_starts)
    starts = sorted(at for at in forced.union(free) if at < len(cleaned.text))
    is_forced = np.array([at in forced for at in starts], bool)
    offsets = np.array(starts, np.int64)
    prior = np.array([evidence.get(at, 0.0) for at in starts]) + _declined_by_author(cleaned, offsets)
    dependencies = dict(zip(placed(list(hints.dependencies)), hints.dependencies.values(), strict=True))
    return View(cleaned, tokens, offsets, is_forced, prior, dependencies)


def _find_starts(
    cleaned: CleanText, tokens: Tokens, forced: set[int], hinted: list[int], parsed: list[int]
) -> list[int]:
    text = cleaned.text
    quotations = sentences.find_quotations(text)
    pauses = [at for at in cleaned.line_starts(Role.PAUSE) if sentences.can_start(text, tokens, at)]
    starts = forced.union(sentences.starts_after_stops(text, tokens, quotations), pauses, hinted)
    starts.update(list(sentences.starts_around_speech(text, tokens, quotations, starts)))
    starts.update(list(sentences.starts_after_credits(text, tokens, starts)))
    if parsed:
        edges = np.array(sorted({*starts, len(text)}))
        stretch = np.diff(edges, prepend=0)[edges.searchsorted(parsed)]
        far = [at for at, chars in zip(parsed, stretch, strict=True) if chars > _UNPUNCTUATED_CHARS]
        starts.update(at for at in far if sentences.follows_predicate(text, tokens, at))
    return sentences.outside(
        sentences.outside(starts, quotations), [line.span() for line in _QUOTED_MAIL.finditer(text)]
    )


def _declined_by_author(cleaned: CleanText, starts: Ints) -> Floats:
    """An author who paragraphs the text has already decided against the gaps in a paragraph of usual length."""
    edges = np.array([0, *cleaned.line_starts(Role.BREAK), len(cleaned.text) + 1])
    lengths = np.diff(edges)
    prose = [end - start for start, end in pairwise(edges.tolist()) if is_finished(cleaned.text[start : end - 1])]
    usual, log_odds = _SHORT_TEXT_CHARS, _SHORT_TEXT_LOG_ODDS
    if len(prose) > 1:
        usual, log_odds = int(np.clip(2 * median_low(prose), *_USUAL_PARAGRAPH_CHARS)), _AUTHOR_DECLINED
    return np.interp(lengths[edges.searchsorted(starts, side="right") - 1], (usual, 2 * usual), (log_odds, 0.0))
