"""Lexical cohesion: each segment draws its own word distribution from a Dirichlet prior, so its words come again.

A table here is shaped (sentences, MEMORY), and holds log-likelihood ratios in nats.
"""

import numpy as np
from numpy.lib.stride_tricks import as_strided
from scipy.special import gammaln

from ...arrays import Floats
from .terms import MEMORY, Terms

_LAGS = np.arange(MEMORY)


def word_history_gains(terms: Terms, prior: Floats, concentration: float) -> Floats:
    """At `[s, b]`, how much likelier sentence `s` is when its segment has `b` sentences before it than none.

    `prior` is each term's mean probability under the Dirichlet prior, and `concentration` that prior's strength.
    """
    later, rank, distance = terms.repeats()
    steps = np.log1p(1 / (concentration * prior[terms.term[later]] + (rank - 1)))
    from_repeats = np.bincount(terms.sentence[later] * MEMORY + distance, steps, terms.count * MEMORY)
    # The words that the segment already has take probability from all others, through the normaliser.
    words_before = terms.sizes.cumsum() - terms.sizes
    segment_starts = np.maximum(np.arange(terms.count)[:, None] - _LAGS, terms.first[:, None])
    history = words_before[:, None] - words_before[segment_starts]
    log_gamma = gammaln(concentration + np.arange(history.max() + terms.sizes.max() + 1))
    normaliser = log_gamma[history + terms.sizes[:, None]] - log_gamma[history]
    return from_repeats.reshape(-1, MEMORY).cumsum(axis=1) - normaliser + normaliser[:, :1]


def state_history_gains(log_likelihoods: Floats) -> Floats:
    """The same table for one passage's topic states, where each segment takes the state that fits it best.

    `log_likelihoods` is shaped (sentences, states).
    """
    through = log_likelihoods.cumsum(axis=0)
    before = (through - log_likelihoods).take(np.arange(len(through))[:, None] - _LAGS, axis=0, mode="clip")
    best = (through[:, None] - before).max(axis=2)
    best[1:, 1:] -= best[:-1, :-1].copy()
    return best - best[:, :1]


def boundary_log_likelihood_ratios(history_gains: Floats) -> Floats:
    """At `[i, d]`, what a boundary before sentence `i` adds to the log-likelihood of the sentences `i..i + d`."""
    changes = np.zeros((len(history_gains) + MEMORY, MEMORY))
    np.subtract(history_gains, history_gains[:, -1:], out=changes[:-MEMORY])
    # Sentence i + d has d sentences of history, so each row of the result sums along a diagonal.
    row, column = changes.strides
    return as_strided(changes, history_gains.shape, (row, row + column)).cumsum(axis=1)
