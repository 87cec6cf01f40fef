"""Word cohesion: each segment has a distribution of its own, drawn from a Dirichlet prior, so its words come again.

A table here is shaped (sentences, MEMORY).
"""

import numpy as np
from numpy.lib.stride_tricks import as_strided
from scipy.special import gammaln

from ...arrays import Floats
from ..sample import Sample
from .scores import TopicScores
from .terms import MEMORY, Terms

# For cohesion alone: the prior's strength, which grows with the root of the vocabulary, and a break's cost in nats.
_STRENGTH, _BREAK_COST = 30, 1.7
_NEARBY_SENTENCES = 6


def cohesion_alone(sample: Sample) -> TopicScores:
    """Needs no weights: the prior is the text's own word frequencies, flattened."""
    tables = []
    for read, own in sample.runs():
        terms = Terms.of(sample.view, read)
        shares = np.sqrt(terms.frequencies)
        tables.append(forgetting(recall(terms, shares / shares.sum(), _STRENGTH * np.sqrt(shares.sum() + 1)))[own])
    table = np.concatenate(tables)
    return TopicScores(table[:, _NEARBY_SENTENCES] - _BREAK_COST, np.full(len(table), -_BREAK_COST), table)


def recall(terms: Terms, shares: Floats, concentration: float) -> Floats:
    """At `[s, b]`, how much likelier sentence `s` is, in nats, when its segment has `b` sentences before it than none.

    `shares` is each term's probability under the prior.
    """
    later, rank, distance = terms.repeats()
    steps = np.log1p(1 / (concentration * shares[terms.term[later]] + (rank - 1)))
    repeated = np.bincount(terms.sentence[later] * MEMORY + distance, steps, terms.count * MEMORY)
    # What the segment has used already takes probability from everything else.
    before = terms.sizes.cumsum() - terms.sizes
    used = before[:, None] - looking_back(before)
    masses = gammaln(concentration + np.arange(used.max() + terms.sizes.max() + 1))
    spent = masses[used + terms.sizes[:, None]] - masses[used]
    return repeated.reshape(-1, MEMORY).cumsum(axis=1) - spent + spent[:, :1]


def state_recall(fits: Floats) -> Floats:
    """The same for topic states, given each sentence's log-probability in each: a segment takes the best one for it."""
    totals = fits.cumsum(axis=0)
    best = (totals[:, None] - looking_back(totals - fits)).max(axis=2)
    best[1:, 1:] -= best[:-1, :-1].copy()
    return best - best[:, :1]


def looking_back(rows: Floats) -> Floats:
    """At `[s, b]`, row `s - b`, or the first row."""
    return rows.take(np.arange(len(rows))[:, None] - np.arange(MEMORY), axis=0, mode="clip")


def forgetting(recalled: Floats) -> Floats:
    """At `[i, d]`, what a break before sentence `i` changes in the log-probability of sentences `i..i + d`."""
    changes = np.zeros((len(recalled) + MEMORY, MEMORY))
    np.subtract(recalled, recalled[:, -1:], out=changes[:-MEMORY])
    row, column = changes.strides
    return as_strided(changes, recalled.shape, (row, row + column)).cumsum(axis=1)
