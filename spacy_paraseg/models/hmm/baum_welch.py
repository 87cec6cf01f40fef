"""Learning a hidden Markov model from texts with no labels."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from operator import itemgetter
from typing import NamedTuple

import numpy as np
from spacy.util import logger

from ...arrays import Floats, Ints
from .emissions import Emission, Observations
from .inference import Chain, posteriors
from .initialization import initial_path

# In nats for each step.
_TOLERANCE = 1e-4


@dataclass(frozen=True, kw_only=True)
class EmConfig:
    """docs/topics.md describes each setting."""

    states: int
    iterations: int
    restarts: int
    seed: int

    def __post_init__(self) -> None:
        for name, least in (("states", 1), ("iterations", 0), ("restarts", 1), ("seed", 0)):
            if getattr(self, name) < least:
                raise ValueError(f"{name} must be {least} or more, not {getattr(self, name)!r}")


class Hmm(NamedTuple):
    chain: Chain
    #: The emission parameters, shaped (symbols, states).
    table: Floats


@dataclass(frozen=True)
class BaumWelch:
    """Fits an HMM by EM. `observations` has the texts' steps end to end, and `lengths` each text's number of steps."""

    emission: Emission
    observations: Observations
    lengths: Ints
    smoothing: float

    def rounds(self, hmm: Hmm) -> Iterator[tuple[float, Hmm]]:
        """The model and its log-likelihood, and then each re-estimate and its own, without end."""
        while True:
            found = posteriors(hmm.chain, self.emission.scores(self.observations, hmm.table), self.lengths)
            yield found.log_likelihood, hmm
            hmm = self.estimate(found.states, found.counts)

    def refine(self, hmm: Hmm, iterations: int) -> tuple[float, Hmm]:
        """Re-estimate up to `iterations` times, or until convergence. Returns the log-likelihood and the model."""
        last = -np.inf, hmm
        for result in islice(self.rounds(hmm), iterations + 1):
            gain = result[0] - last[0]
            # EM loses likelihood only to smoothing, once it has nothing left to gain.
            if gain < 0 and self.emission.is_em:
                break
            last = result
            if abs(gain) < _TOLERANCE * self.lengths.sum():
                break
        logger.info("Baum-Welch ended at a log-likelihood of %.1f", last[0])
        return last

    def learn(self, config: EmConfig, *, stay: int) -> Hmm:
        """The likeliest model of several restarts. `stay` is a guess at the number of steps in a topic."""
        results = []
        for seed in np.random.default_rng(config.seed).integers(1 << 31, size=config.restarts).tolist():
            path = initial_path(self.observations, config.states, stay, seed)
            results.append(self.refine(self.from_path(path, config.states), config.iterations))
        return max(results, key=itemgetter(0))[1]

    def from_path(self, path: Ints, states: int) -> Hmm:
        """The model that a known path of states gives, with add-one smoothing of the starts and transitions."""
        firsts = self.lengths.cumsum() - self.lengths
        later = np.delete(np.arange(len(path)), firsts)
        transitions = np.bincount(path[later - 1] * states + path[later], minlength=states**2).reshape(states, states)
        certain = np.eye(states)[path]
        return self.estimate(certain, Chain(certain[firsts].sum(axis=0) + 1, np.add(transitions, 1.0)))

    def estimate(self, states: Floats, counts: Chain) -> Hmm:
        """The M step, given each step's state probabilities and the expected counts."""
        # No transition may become impossible, and a state that is never left still needs a row.
        start, transitions = (count + max(self.smoothing, 1e-100) for count in counts)
        chain = Chain(start / start.sum(), transitions / transitions.sum(axis=1, keepdims=True))
        return Hmm(chain, self.emission.estimate(self.observations, states, self.smoothing))
