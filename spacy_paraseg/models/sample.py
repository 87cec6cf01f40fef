"""What a model reads: a view, and in training the answers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..arrays import Ints
from ..text.hints import Hints
from ..text.layout.clean import CleanText
from ..text.layout.edits import Edit
from ..text.sentences.rules import skip_space
from ..text.view import View

# Long documents are read a run of sentences at a time, with a margin for context, so that memory stays level.
RUN_SENTENCES = 2000
_MARGIN_SENTENCES = 100
_MOST_RUN_CHARS, _KEPT_AT_EACH_END = 1_000_000, 200


class TrueTopics(NamedTuple):
    #: Each sentence's topic, counted from 0.
    of_sentences: Ints
    #: Each topic's label, or "".
    labels: Sequence[str]
    #: Whether the topics are unrelated documents, and not the sections of one.
    unrelated: bool

    @classmethod
    def of(cls, view: View, starts: Sequence[int], labels: Sequence[str], unrelated: bool) -> TrueTopics:
        """Take them from their source offsets. One that starts inside a sentence moves to the nearer end of it."""
        edges = view.clean.to_source(np.append(view.starts, len(view.clean.text)))
        middles = (edges[:-1] + edges[1:]) / 2
        return cls(np.searchsorted(starts[1:], middles), labels, unrelated)


@dataclass(frozen=True)
class Sample:
    view: View
    #: Whether each gap is a paragraph break, where that is known.
    answers: NDArray[np.bool_] | None = None
    #: How much the document counts in training, from 0 to 1.
    weight: float = 1.0
    topics: TrueTopics | None = None
    #: Where two models read the sample, the first leaves here what the second would work out again.
    memo: dict[Any, Any] | None = None

    def runs(self) -> Iterator[tuple[slice, slice]]:
        """Each run's sentences with their margins, and the part of those that is the run."""
        for start in range(0, len(self.view.starts), RUN_SENTENCES):
            first = max(0, start - _MARGIN_SENTENCES)
            read = slice(first, start + RUN_SENTENCES + _MARGIN_SENTENCES)
            yield read, slice(start - first, start - first + RUN_SENTENCES)

    def abridged(self, sentences: slice) -> tuple[Sample, slice]:
        """A run as it is or, if that would take gigabytes to read, without the middles of its longest sentences."""
        view, edges = self.view, self.view.edges(sentences)
        if edges[-1] - edges[0] <= _MOST_RUN_CHARS:
            return self, sentences
        starts, ends = edges[:-1], edges[1:]
        middles = np.minimum(starts + _KEPT_AT_EACH_END, ends)
        bounds = np.column_stack([starts, middles, np.maximum(ends - _KEPT_AT_EACH_END, middles), ends]).ravel()
        edit = Edit.keeping(view.clean.text, bounds[::2].tolist(), bounds[1::2].tolist(), [""] * (2 * len(starts)))
        kept = view.tokens.where(bounds.searchsorted(view.tokens.starts, side="right") % 2 == 1)
        tokens = replace(kept, starts=edit.to_new(kept.starts), ends=edit.to_new(kept.ends))
        clean, forced = CleanText(edit.text, [], [], edit), view.forced[sentences]
        return Sample(View(clean, tokens, edit.to_new(starts), forced, view.evidence[sentences], {}, Hints())), slice(
            0, len(starts)
        )

    def training_runs(self) -> Iterator[slice]:
        """The runs with no margins, less a last one that has no gap in it."""
        return (slice(start, start + RUN_SENTENCES) for start in range(0, len(self.view.starts) - 1, RUN_SENTENCES))


def answers_at(view: View, breaks: Sequence[int] | None) -> NDArray[np.bool_] | None:
    """Whether each gap is at one of the breaks' source offsets. A break that is at no gap makes none."""
    if breaks is None:
        return None
    return np.isin(view.clean.to_source(view.starts), [skip_space(view.clean.source, at) for at in breaks])
