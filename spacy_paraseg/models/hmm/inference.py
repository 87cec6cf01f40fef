"""Forward-backward and Viterbi, in log space. They see only scores: log-probabilities shaped (steps, states)."""

from typing import NamedTuple

import numpy as np
from scipy.special import logsumexp, softmax

from ...arrays import Floats, Ints


class Chain(NamedTuple):
    """An HMM's Markov chain."""

    #: The probability of starting in each state.
    start: Floats
    #: The probability of moving from the row's state to the column's.
    transitions: Floats


class Posteriors(NamedTuple):
    #: The probability of each state at each step.
    states: Floats
    #: How often each start and each move is expected to have happened.
    counts: Chain
    log_likelihood: float


@np.errstate(divide="ignore")
def posteriors(chain: Chain, scores: Floats, lengths: Ints) -> Posteriors:
    """Run forward-backward over several texts. `scores` has their steps end to end, and none of the `lengths` is 0."""
    firsts = lengths.cumsum() - lengths
    lasts = firsts + lengths - 1
    forward = _sweep(np.log(chain.start), chain.transitions, scores, lengths)
    backward = _sweep(np.zeros(len(chain.start)), chain.transitions.T, scores[::-1], lengths[::-1])[::-1]
    before, after = softmax(forward + scores, axis=1), softmax(backward + scores, axis=1)
    linked = np.delete(np.arange(len(scores)), lasts)
    before, after = before[linked], after[linked + 1]
    before /= ((before @ chain.transitions) * after).sum(axis=1, keepdims=True)
    states = softmax(forward + scores + backward, axis=1)
    counts = Chain(states[firsts].sum(axis=0), chain.transitions * (before.T @ after))
    return Posteriors(states, counts, float(logsumexp(forward[lasts] + scores[lasts], axis=1).sum()))


def _sweep(start: Floats, transitions: Floats, scores: Floats, lengths: Ints) -> Floats:
    """The log-probability of all earlier steps and of reaching each state. The texts advance together."""
    steps = np.arange(len(scores)) - (lengths.cumsum() - lengths).repeat(lengths)
    # By step, with the longest text first, so that the texts which go on are a prefix of each step's.
    order = np.lexsort((-lengths.repeat(lengths), steps))
    ordered, reached = np.ascontiguousarray(scores[order].T), np.empty(scores.shape[::-1])
    reached[:, : len(lengths)] = start[:, None]
    previous, at, into = 0, len(lengths), np.ascontiguousarray(transitions.T)
    for texts in np.bincount(steps)[1:].tolist():
        last = reached[:, previous : previous + texts] + ordered[:, previous : previous + texts]
        peak = last.max(axis=0)
        np.add(np.log(into @ np.exp(last - peak)), peak, out=reached[:, at : at + texts])
        previous, at = at, at + texts
    result = np.empty(scores.shape)
    result[order] = reached.T
    return result


@np.errstate(divide="ignore")
def best_path(chain: Chain, scores: Floats) -> Ints:
    """Return the Viterbi path of one text: its likeliest state at each step."""
    transitions, best = np.log(chain.transitions), np.empty(scores.shape)
    best[0] = np.log(chain.start) + scores[0]
    for step in range(1, len(scores)):
        best[step] = (best[step - 1, :, None] + transitions).max(axis=0) + scores[step]
    path = [best[-1].argmax()]
    for row in best[-2::-1]:
        path.append((row + transitions[:, path[-1]]).argmax())
    return np.array(path[::-1])
