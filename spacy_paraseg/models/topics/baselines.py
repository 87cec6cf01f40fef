"""The two baselines that the papers cite. Each draws a curve of cohesion and breaks in its deeper valleys."""

import numpy as np
from scipy.sparse import csr_array, diags_array

from ...arrays import Floats, Ints
from ..sample import Sample
from .scores import TopicScores
from .terms import Terms

# Hearst's sizes: words in a sequence, and sequences in a block.
_SEQUENCE_WORDS, _BLOCK_SEQUENCES = 20, 6
_NO_VALLEY = -8.0


def texttiling(sample: Sample) -> TopicScores:
    """Hearst (1997): the cosine between the word counts of the blocks on the two sides of each place."""
    from scipy.ndimage import uniform_filter1d

    view, tokens = sample.view, sample.view.tokens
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


def repetition(sample: Sample) -> TopicScores:
    """Nakano et al. (2006): each two sentences that share a word bind the gaps between them, by 1 / their distance."""
    n = len(sample.view.starts)
    terms = Terms.of(sample.view, slice(0, n))
    later, _, distances = terms.repeats()
    ends = terms.sentence[later]
    changes = np.bincount(ends - distances, 1 / distances, n) - np.bincount(ends, 1 / distances, n)
    return _valleys(changes.cumsum()[:-1].round(9), np.arange(1, n), n, cutoff=0.5)


def _valleys(curve: Floats, gaps: Ints, sentences: int, *, cutoff: float) -> TopicScores:
    """`gaps` has the gap for each point of the curve. A valley's depth must be `cutoff` deviations above the mean."""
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
