"""The methods that need no weights: lexical cohesion, and the two baselines that the papers cite."""

from collections.abc import Sequence
from typing import Self

import numpy as np
from scipy.sparse import csr_array, diags_array

from ...arrays import Floats, Ints
from ...text.view import View
from ..base import State
from ..features.cohesion import boundary_log_likelihood_ratios, word_history_gains
from ..features.terms import Terms
from ..passages import Passage, passages_to_score
from .scores import TopicModel, TopicScores

# For cohesion: the prior's strength, which grows with the root of the vocabulary, and a break's cost in nats.
_STRENGTH, _BREAK_COST = 30, 1.7
_NEARBY_SENTENCES = 6
# Hearst's sizes: words in a sequence, and sequences in a block.
_SEQUENCE_WORDS, _BLOCK_SEQUENCES = 20, 6
_NO_VALLEY = -8.0


def cohesion(view: View) -> TopicScores:
    """Dirichlet cohesion, whose prior is the text's own word frequencies, flattened."""
    tables = []
    for passage in passages_to_score(view):
        terms = Terms([passage])
        weights = np.sqrt(terms.frequencies)
        gains = word_history_gains(terms, weights / weights.sum(), _STRENGTH * np.sqrt(weights.sum() + 1))
        tables.append(boundary_log_likelihood_ratios(gains)[passage.scored])
    table = np.concatenate(tables)
    return TopicScores(table[:, _NEARBY_SENTENCES] - _BREAK_COST, np.full(len(table), -_BREAK_COST), table)


def texttiling(view: View) -> TopicScores:
    """Hearst (1997): the cosine between the word counts of the blocks on the two sides of each place."""
    from scipy.ndimage import uniform_filter1d

    tokens = view.tokens
    content = np.flatnonzero(tokens.terms)
    keys, terms = np.unique(tokens.terms[content], return_inverse=True)
    n = len(tokens) // _SEQUENCE_WORDS + 1
    counts = csr_array((np.ones(len(terms)), (content // _SEQUENCE_WORDS, terms)), shape=(n, len(keys)))
    steps = np.arange(min(_BLOCK_SEQUENCES, n))
    ending = diags_array(np.ones(len(steps)), offsets=-steps, shape=(n, n)).tocsr()
    left, right = (ending @ counts)[:-1], (ending.T @ counts)[1:]
    lengths = np.sqrt((left * left).sum(axis=1) * (right * right).sum(axis=1))
    curve = uniform_filter1d((left * right).sum(axis=1) / np.maximum(lengths, 1), 3)
    places = tokens.starts.take(np.arange(1, n) * _SEQUENCE_WORDS, mode="clip")
    nearest_gaps = np.searchsorted((view.starts[:-1] + view.starts[1:]) / 2, places)
    return _valleys(curve, nearest_gaps, len(view.starts), cutoff=-0.5)


def repetition(view: View) -> TopicScores:
    """Nakano et al. (2006): each two sentences that share a word bind the gaps between them, by 1 / their distance."""
    n = len(view.starts)
    terms = Terms([Passage.of(view)])
    later, _, distances = terms.repeats()
    ends = terms.sentence[later]
    changes = np.bincount(ends - distances, 1 / distances, n) - np.bincount(ends, 1 / distances, n)
    return _valleys(changes.cumsum()[:-1].round(9), np.arange(1, n), n, cutoff=0.5)


def _valleys(curve: Floats, gaps: Ints, sentences: int, *, cutoff: float) -> TopicScores:
    """Break in the valleys of a curve of cohesion whose depth is `cutoff` deviations above the mean.

    `gaps` has the gap for each point of the curve.
    """
    # This import takes half a second, which the other methods should not wait for.
    from scipy.signal import find_peaks

    gains = np.full(sentences, _NO_VALLEY)
    valleys, _ = find_peaks(-curve)
    if len(valleys):
        peaks = np.concatenate([[0], find_peaks(curve)[0], [len(curve) - 1]])
        after = peaks.searchsorted(valleys)
        depths = curve[peaks[after - 1]] + curve[peaks[after]] - 2 * curve[valleys]
        # Level ground counts as one valley, or the shallower of only two could never pass.
        judged = np.append(depths, 0)
        np.maximum.at(gains, gaps[valleys], (depths - judged.mean()) / judged.std() - cutoff)
    return TopicScores(gains, gains)


WEIGHTLESS_METHODS = {"cohesion": cohesion, "texttiling": texttiling, "repetition": repetition}


class WeightlessTopicModel(TopicModel, name="weightless topics"):
    is_trained, learns_from = True, None

    def __init__(self, method: str) -> None:
        self.method = method

    def score(self, views: Sequence[View]) -> list[TopicScores]:
        return list(map(WEIGHTLESS_METHODS[self.method], views))

    def to_state(self) -> State:
        return {"method": self.method}

    @classmethod
    def from_state(cls, state: State) -> Self:
        return cls(state["method"])
