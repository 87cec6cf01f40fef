"""Models read a long text in overlapping passages, and short texts in batches, so that memory stays level."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from ..arrays import Floats, Ints, split_rows
from ..batching import batch_by_size
from ..text.tokens.tokens import Tokens
from ..text.view import View

PASSAGE_SENTENCES = 2000
_CONTEXT_SENTENCES = 100
# A batch this small keeps its arrays in the CPU's cache.
_BATCH_CHARS = 20_000
_MAX_PASSAGE_CHARS, _KEPT_AT_EACH_END = 1_000_000, 200


@dataclass(slots=True)
class Passage:
    """Consecutive sentences of a view. Offsets index the passage's own `text`."""

    view: View
    #: Which of the view's sentences it holds.
    sentences: slice
    #: Which of its own sentences it is read for. The others are context.
    scored: slice
    text: str
    #: Where each sentence starts.
    starts: Ints
    tokens: Tokens

    @classmethod
    def of(cls, view: View, sentences: slice = slice(None), scored: slice = slice(None)) -> Passage:
        """Cut a passage out of a view: by default, all of it."""
        first, stop, _ = sentences.indices(len(view.starts))
        sentences = slice(first, stop)
        if stop - first == len(view.starts) and not view.starts[0]:
            return cls(view, sentences, scored, view.clean.text, view.starts, view.tokens)
        edges, tokens = view.edges(sentences), view.tokens
        start, end = edges[[0, -1]].tolist()
        own = slice(*tokens.starts.searchsorted([start, end]))
        ends = np.minimum(tokens.ends[own], end)
        tokens = Tokens(tokens.starts[own] - start, ends - start, tokens.tags[own], tokens.terms[own])
        return cls(view, sentences, scored, view.clean.text[start:end], edges[:-1] - start, tokens)

    def abridged(self) -> Passage:
        """The passage as it is or, if it would take gigabytes to read, without the middles of its long sentences."""
        if len(self.text) <= _MAX_PASSAGE_CHARS:
            return self
        is_kept = np.ones(len(self.text), bool)
        for start, end in pairwise([*self.starts.tolist(), len(self.text)]):
            is_kept[start + _KEPT_AT_EACH_END : max(0, end - _KEPT_AT_EACH_END)] = False
        kept = np.flatnonzero(is_kept)
        tokens = self.tokens.where(is_kept[self.tokens.starts])
        tokens = replace(tokens, starts=kept.searchsorted(tokens.starts), ends=kept.searchsorted(tokens.ends))
        text = "".join(map(self.text.__getitem__, kept.tolist()))
        return replace(self, text=text, starts=kept.searchsorted(self.starts), tokens=tokens)


def passages_to_score(view: View) -> Iterator[Passage]:
    """Passages whose `scored` parts cover the view once, each with context on both sides."""
    for start in range(0, len(view.starts), PASSAGE_SENTENCES):
        first, stop = max(0, start - _CONTEXT_SENTENCES), start + PASSAGE_SENTENCES
        yield Passage.of(view, slice(first, stop + _CONTEXT_SENTENCES), slice(start - first, stop - first)).abridged()


def passages_to_learn(view: View) -> Iterator[Passage]:
    """Passages that don't overlap. A last sentence that would stand alone has no gap, and is left out."""
    for start in range(0, len(view.starts) - 1, PASSAGE_SENTENCES):
        yield Passage.of(view, slice(start, start + PASSAGE_SENTENCES)).abridged()


def map_passages[T](function: Callable[[list[Passage]], Iterable[T]], views: Sequence[View]) -> list[list[T]]:
    """Call `function`, which gives a result for each passage of a batch. Returns each view's results in order."""
    results: dict[int, list[T]] = {id(view): [] for view in views}
    distinct = {id(view): view for view in views}.values()
    for batch in batch_by_size((p for view in distinct for p in passages_to_score(view)), _chars, _BATCH_CHARS):
        for passage, result in zip(batch, function(batch), strict=True):
            results[id(passage.view)].append(result)
    return [results[id(view)] for view in views]


def score_free_gaps(function: Callable[[list[Passage]], Floats], views: Sequence[View]) -> list[Floats]:
    """Each view's log-odds, by a `function` that gives them for a batch's sentences end to end.

    A view in which every gap is the author's break is not read, and gets zeros.
    """

    def score_batch(passages: list[Passage]) -> list[Floats]:
        parts = split_rows(function(passages), np.array([len(passage.starts) for passage in passages]))
        return [part[passage.scored] for passage, part in zip(passages, parts, strict=True)]

    is_decided = [view.forced.all() for view in views]
    scored = iter(map_passages(score_batch, [v for v, skip in zip(views, is_decided, strict=True) if not skip]))
    return [
        np.zeros(len(view.starts)) if skip else np.concatenate(next(scored))
        for view, skip in zip(views, is_decided, strict=True)
    ]


def _chars(passage: Passage) -> int:
    return len(passage.text)
