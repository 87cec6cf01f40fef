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
from .first_guess import guess_path
from .inference import Chain, posteriors

# In nats for each step.
_TOLERANCE = 1e-4


class Hmm(NamedTuple):
    chain: Chain
    table: Floats


@dataclass(frozen=True)
class BaumWelch:
    """The texts lie one after another in `seen`."""

    emission: Emission
    seen: Observations
    lengths: Ints
    smoothing: float

    def rounds(self, hmm: Hmm) -> Iterator[tuple[float, Hmm]]:
        """The model and its log-likelihood, and then each re-estimate and its own, without end."""
        while True:
            found = posteriors(hmm.chain, self.emission.scores(self.seen, hmm.table), self.lengths)
            yield found.log_likelihood, hmm
            hmm = self.estimate(found.states, found.counts)

    def refine(self, hmm: Hmm, iterations: int) -> tuple[float, Hmm]:
        """Re-estimate until a round changes next to nothing."""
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

    def learn(self, states: int, *, stay: int, iterations: int, restarts: int, seed: int) -> Hmm:
        """The likeliest of several tries. `stay` is a guess at the number of steps in a topic."""
        seeds = np.random.default_rng(seed).integers(1 << 31, size=restarts).tolist()
        paths = (guess_path(self.seen, states, stay, own_seed) for own_seed in seeds)
        return max((self.refine(self.following(path, states), iterations) for path in paths), key=itemgetter(0))[1]

    def following(self, path: Ints, states: int) -> Hmm:
        """The model that a known path of states gives, with one more of every start and move."""
        firsts = self.lengths.cumsum() - self.lengths
        later = np.delete(np.arange(len(path)), firsts)
        moves = np.bincount(path[later - 1] * states + path[later], minlength=states**2).reshape(states, states)
        certain = np.eye(states)[path]
        return self.estimate(certain, Chain(certain[firsts].sum(axis=0) + 1, np.add(moves, 1.0)))

    def estimate(self, states: Floats, counts: Chain) -> Hmm:
        # No move may become impossible, and a state that is never left still needs a row.
        start, moves = (count + max(self.smoothing, 1e-100) for count in counts)
        chain = Chain(start / start.sum(), moves / moves.sum(axis=1, keepdims=True))
        return Hmm(chain, self.emission.estimate(self.seen, states, self.smoothing))
