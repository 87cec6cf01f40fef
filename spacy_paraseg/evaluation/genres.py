"""Tajima's classification rate: the share of sentences whose topic's state stands for their genre."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from ..arrays import Ints
from ..corpora.document import Document
from .tally import Gaps

#: How many sentences have each state and genre.
Meetings = Counter[tuple[int, str]]


def are_labelled(documents: Sequence[Document]) -> bool:
    labels = {section.label for document in documents for section in document.sections}
    return len(documents) > 1 and len(labels) > 1 and "" not in labels


def meetings(document: Document, breaks: Ints, states: Sequence[int]) -> Meetings:
    gaps = Gaps.of(document.text, document.breaks("topics"), "topics")
    sentences = np.arange(len(gaps.offsets) + 1)
    ours = np.searchsorted(gaps.nearest(breaks), sentences)
    theirs = np.searchsorted(np.flatnonzero(gaps.true), sentences)
    return Counter((states[i], document.sections[j].label) for i, j in zip(ours.tolist(), theirs.tolist(), strict=True))


def sentences_in_genre(documents: Sequence[Meetings], training: Sequence[Meetings] = ()) -> list[int]:
    """For each document. A state stands for its commonest genre in `training`, or else in the other documents."""
    totals: dict[int, Counter[str]] = defaultdict(Counter)
    for own in training or documents:
        for (state, genre), count in own.items():
            totals[state][genre] += count

    def right(own: Meetings, state: int) -> int:
        counts = ((count - (0 if training else own[state, genre]), genre) for genre, count in totals[state].items())
        elsewhere, genre = max(counts, default=(0, ""))
        return own[state, genre] if elsewhere else 0

    return [sum(right(own, state) for state in {state for state, _ in own}) for own in documents]
