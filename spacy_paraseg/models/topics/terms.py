"""The content words of a run of sentences, and where each comes again."""

import numpy as np

from ...arrays import Hashes, Ints
from ...text.view import View

#: How many sentences a word is remembered for, its own included.
MEMORY = 32


class Terms:
    """An entry for each term in each sentence that holds it, ordered by term and then by sentence."""

    def __init__(self, terms: Hashes, sentences: Ints, count: int) -> None:
        """Takes each token's term, or 0, and its sentence; and the number of sentences."""
        self.count = count
        content = np.flatnonzero(terms)
        order = content[terms[content].argsort(kind="stable")]
        terms, sentences = terms[order], sentences[order]
        new_term = np.ones(len(terms), bool)
        new_term[1:] = terms[1:] != terms[:-1]
        new_entry = new_term.copy()
        new_entry[1:] |= sentences[1:] != sentences[:-1]
        #: The different terms, sorted.
        self.keys: Hashes = terms[new_term]
        #: For each entry: its term's index in `keys`, and its sentence.
        self.term: Ints = new_term.cumsum()[new_entry] - 1
        self.sentence: Ints = sentences[new_entry]
        #: For each term: how many sentences hold it. For each sentence: how many terms it holds.
        self.frequencies = np.bincount(self.term)
        self.sizes = np.bincount(self.sentence, minlength=count)

    @classmethod
    def of(cls, view: View, sentences: slice) -> Terms:
        edges = view.tokens.starts.searchsorted(view.edges(sentences))
        count = len(edges) - 1
        return cls(view.tokens.terms[edges[0] : edges[-1]], np.arange(count).repeat(edges[1:] - edges[:-1]), count)

    def repeats(self) -> tuple[Ints, Ints, Ints]:
        """Each pair of a term's entries within memory: the later, and how many entries and sentences they are apart."""
        places = self.term * (self.count + MEMORY) + self.sentence
        entries = np.arange(len(places))
        earlier = entries - places.searchsorted(places - MEMORY, side="right")
        later = entries.repeat(earlier)
        rank = np.arange(1, len(later) + 1) - (earlier.cumsum() - earlier).repeat(earlier)
        return later, rank, places[later] - places[later - rank]
