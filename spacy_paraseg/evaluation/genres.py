"""Tajima's classification rate: the share of sentences whose topic's state is mapped to their genre."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from ..arrays import Ints
from ..corpora.document import Document
from .counts import Reference

#: The number of sentences for each (state, genre).
Contingency = Counter[tuple[int, str]]


def are_labelled(documents: Sequence[Document]) -> bool:
    """Whether the rate is defined: there are several documents and several genres, and every section has a genre."""
    labels = {section.label for document in documents for section in document.sections}
    return len(documents) > 1 and len(labels) > 1 and "" not in labels


def contingency(document: Document, breaks: Ints, states: Sequence[int]) -> Contingency:
    """One document's table, given the offsets of the predicted breaks and the state of each predicted topic."""
    reference = Reference.of(document.text, document.breaks("topics"), "topics")
    sentences = np.arange(len(reference.offsets) + 1)
    topics = np.searchsorted(reference.nearest_gaps(breaks), sentences).tolist()
    sections = np.searchsorted(np.flatnonzero(reference.is_break), sentences).tolist()
    return Counter((states[i], document.sections[j].label) for i, j in zip(topics, sections, strict=True))


def correct_sentences(tables: Sequence[Contingency], training: Sequence[Contingency] = ()) -> list[int]:
    """For each document's table, the number of sentences whose state is mapped to their genre.

    A state is mapped to its commonest genre in the `training` tables or, with none, in the other documents.
    """
    totals: dict[int, Counter[str]] = defaultdict(Counter)
    for table in training or tables:
        for (state, genre), count in table.items():
            totals[state][genre] += count

    def correct_in_state(table: Contingency, state: int) -> int:
        counts = ((count - (0 if training else table[state, genre]), genre) for genre, count in totals[state].items())
        count_elsewhere, genre = max(counts, default=(0, ""))
        return table[state, genre] if count_elsewhere else 0

    return [sum(correct_in_state(table, state) for state in {state for state, _ in table}) for table in tables]
