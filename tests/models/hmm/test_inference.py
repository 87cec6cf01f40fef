import math
from itertools import islice, pairwise, product

import numpy as np
import pytest
from scipy.sparse import csr_array
from scipy.stats import poisson

from spacy_paraseg.models.hmm.baum_welch import BaumWelch, Hmm
from spacy_paraseg.models.hmm.emissions import Absent, Direction, Naive, Poisson, Symbols
from spacy_paraseg.models.hmm.inference import Chain, best_path, posteriors

STATES, WORDS = 3, 6


def product_of(counts, p):
    return math.prod(p[w] ** k for w, k in enumerate(counts))


# Each emission beside its formula, as the paper prints it.
FORMULAS = {
    "unigram, labels": (Symbols(), product_of),
    "naive": (Naive(), product_of),
    "absent": (
        Absent(0.3),
        lambda c, p: product_of(c, p) + 0.3 * math.prod(1 - p[w] for w, k in enumerate(c) if not k),
    ),
    "poisson": (Poisson(), lambda c, p: math.prod(poisson.pmf(k, p[w]) for w, k in enumerate(c) if k)),
    "direction": (Direction(0.7), lambda c, p: math.exp(0.7 * sum(c * p))),
}


def random_hmm(random):
    chain = Chain(random.dirichlet(np.ones(STATES)), random.dirichlet(np.ones(STATES), STATES))
    return Hmm(chain, random.dirichlet(np.ones(WORDS), STATES).T)


def symbols(random, steps):
    return csr_array(np.eye(WORDS)[random.integers(WORDS, size=steps)])


@pytest.mark.parametrize("name", FORMULAS)
@pytest.mark.parametrize("seed", range(4))
def test_posteriors_and_best_paths_equal_brute_force(name, seed):
    (emission, formula), random = FORMULAS[name], np.random.default_rng(seed)
    (chain, table), lengths = random_hmm(random), random.permutation([1, 4, 2, 4, 5])
    counts = random.poisson(0.7, (lengths.sum(), WORDS)).astype(float)
    chances = np.array([[formula(row, table[:, state]) for state in range(STATES)] for row in counts])
    scores = emission.scores(csr_array(counts), table)
    states, starts, moves, likelihood = np.zeros(scores.shape), np.zeros(STATES), np.zeros((STATES, STATES)), 0
    for first, stop in pairwise([0, *lengths.cumsum()]):
        steps = range(first, stop)
        paths = {
            path: chain.start[path[0]] * chain.transitions[path[:-1], path[1:]].prod() * chances[steps, path].prod()
            for path in product(range(STATES), repeat=len(steps))
        }
        total = sum(paths.values())
        likelihood += math.log(total)
        for path, chance in paths.items():
            states[steps, path] += chance / total
            starts[path[0]] += chance / total
            for move in pairwise(path):
                moves[move] += chance / total
        assert paths[tuple(best_path(chain, scores[first:stop]))] == pytest.approx(
            max(paths.values()), rel=1e-12, abs=0
        )
    found = posteriors(chain, scores, lengths)
    for ours, expected in zip(
        (found.states, *found.counts, found.log_likelihood), (states, starts, moves, likelihood), strict=True
    ):
        np.testing.assert_allclose(ours, expected, rtol=1e-10)


def test_unigram_agrees_with_hmmlearn():
    from hmmlearn.hmm import CategoricalHMM

    random = np.random.default_rng(0)
    hmm, lengths, seen = random_hmm(random), np.array([70, 1, 120, 109]), symbols(random, 300)
    theirs = CategoricalHMM(STATES, n_iter=8, tol=-np.inf, init_params="")
    theirs.startprob_, theirs.transmat_, theirs.emissionprob_ = *hmm.chain, hmm.table.T
    column = seen.indices[:, None]
    theirs.fit(column, lengths)
    likelihood, (chain, table) = next(islice(BaumWelch(Symbols(), seen, lengths, 0).rounds(hmm), 8, None))
    scores = Symbols().scores(seen, table)
    for ours, expected in [
        (likelihood, theirs.score(column, lengths)),
        (chain.start, theirs.startprob_),
        (chain.transitions, theirs.transmat_),
        (table.T, theirs.emissionprob_),
        (posteriors(chain, scores, lengths).states, theirs.predict_proba(column, lengths)),
        (best_path(chain, scores[:70]), theirs.predict(column[:70])),
    ]:
        np.testing.assert_allclose(ours, expected, rtol=1e-9)


@pytest.mark.parametrize("smoothing", [0, 1])
@pytest.mark.parametrize("seed", range(5))
def test_the_likelihood_of_words_or_labels_never_falls(seed, smoothing):
    """With smoothing, what EM raises is the likelihood times the prior that the lent counts stand for."""
    random = np.random.default_rng(seed)
    seen = symbols(random, 200)
    rounds = islice(BaumWelch(Symbols(), seen, np.array([50, 150]), smoothing).rounds(random_hmm(random)), 15)
    totals = [
        likelihood + smoothing * (seen.sum(axis=0) @ np.log(table).mean(axis=1) + sum(np.log(p).sum() for p in chain))
        for likelihood, (chain, table) in rounds
    ]
    assert np.all(np.diff(totals) > 0)


def test_training_stops_before_smoothing_lowers_the_likelihood():
    truth = np.arange(200) // 50 % STATES
    exact, smoothed = (BaumWelch(Symbols(), csr_array(np.eye(STATES)[truth]), np.array([200]), s) for s in (0, 1))
    start = exact.from_path(truth, STATES)
    assert smoothed.refine(start, 5)[1] is start


def test_sentence_emissions_estimate_the_share_of_sentences_that_hold_a_word():
    seen, states = csr_array([[3.0, 0], [1, 1], [0, 2]]), np.array([[1, 0], [0.5, 0.5], [0, 1]])
    np.testing.assert_allclose(Naive().estimate(seen, states, 0), [[1, 1 / 3], [1 / 3, 1]])


def test_nothing_underflows_on_100_000_sentences():
    truth = np.arange(100_000) // 1000 % 2
    chain, scores = Chain(np.full(2, 0.5), np.array([[0.99, 0.01], [0.01, 0.99]])), 900 * np.eye(2)[truth] - 5000
    found = posteriors(chain, scores, np.array([len(truth)]))
    np.testing.assert_allclose(found.states, np.eye(2)[truth], atol=1e-12)
    assert found.log_likelihood == pytest.approx(
        -4100e5 + math.log(0.5) + 99 * math.log(0.01) + 99_900 * math.log(0.99), rel=1e-10
    )
    assert (best_path(chain, scores) == truth).all()
