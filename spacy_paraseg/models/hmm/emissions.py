"""What a state emits. Observations are shaped (steps, symbols), and a table of parameters (symbols, states)."""

from dataclasses import dataclass
from typing import Any, ClassVar, Protocol

import numpy as np
from scipy.sparse import csr_array
from scipy.special import gammaln

from ...arrays import Floats

#: A sparse matrix of counts or, for `Direction`, an array of vectors.
Observations = Any

_TINY = 1e-300


class Emission(Protocol):
    #: Whether `estimate` maximises the likelihood that `scores` gives.
    is_em: ClassVar[bool]

    def estimate(self, observations: Observations, states: Floats, smoothing: float) -> Floats:
        """The table, given the probability of each state at each step."""

    def scores(self, observations: Observations, table: Floats) -> Floats:
        """The log-probability of each step in each state."""


class Symbols:
    """Each symbol of a step is drawn from the state's distribution."""

    is_em: ClassVar[bool] = True

    def estimate(self, observations: Observations, states: Floats, smoothing: float) -> Floats:
        counts = _smoothed(observations.T @ states, smoothing)
        return counts / np.maximum(counts.sum(axis=0), _TINY)

    def scores(self, observations: Observations, table: Floats) -> Floats:
        return observations @ _log(table)


class Naive(Symbols):
    """The product, over a sentence's words, of the probability that a sentence holds the word."""

    is_em: ClassVar[bool] = False

    def estimate(self, observations: Observations, states: Floats, smoothing: float) -> Floats:
        sentences = _smoothed(states.sum(axis=0, keepdims=True), smoothing)
        return _smoothed(observations.sign().T @ states, smoothing) / np.maximum(sentences, _TINY)


@dataclass(frozen=True)
class Absent(Naive):
    """That product, plus `weight` times the probability that every other word is absent."""

    weight: float

    def scores(self, observations: Observations, table: Floats) -> Floats:
        absences = _log(1 - table)
        others = absences.sum(axis=0) - observations.sign() @ absences
        return np.logaddexp(super().scores(observations, table), np.log(self.weight) + others)


class Poisson(Naive):
    """The product, over the words that a sentence holds, of the Poisson probability of the word's count."""

    def scores(self, observations: Observations, table: Floats) -> Floats:
        factorials = csr_array(
            (gammaln(observations.data + 1), observations.indices, observations.indptr), observations.shape
        ).sum(axis=1)
        return super().scores(observations, table) - observations.sign() @ table - factorials[:, None]


@dataclass(frozen=True)
class Direction:
    """A step is the sum of its words' unit vectors, each drawn around the state's direction (von Mises-Fisher)."""

    concentration: float
    is_em: ClassVar[bool] = True

    def estimate(self, observations: Observations, states: Floats, smoothing: float) -> Floats:
        sums = _smoothed(observations.T @ states, smoothing)
        return sums / np.maximum(np.linalg.norm(sums, axis=0), _TINY)

    def scores(self, observations: Observations, table: Floats) -> Floats:
        return self.concentration * (observations @ table)


def _smoothed(counts: Floats, smoothing: float) -> Floats:
    """Lend each state a share of the average state's counts, so that a word seen once is possible everywhere."""
    return counts + smoothing * counts.mean(axis=1, keepdims=True)


def _log(probabilities: Floats) -> Floats:
    return np.log(np.maximum(probabilities, _TINY))
