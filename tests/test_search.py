import math
import random
from itertools import accumulate, combinations, pairwise

import numpy as np
import pytest

from spacy_paraseg.search import Band, Lattice


def random_lattice(seed):
    chooser = random.Random(seed)
    n = chooser.randint(1, 10)
    places = [0, *accumulate(chooser.randint(1, 5) for _ in range(n))]
    # Whole-number gains and zero weights make ties, which are the hard case for a count.
    gains = [chooser.choice([0, 1, -1, chooser.gauss(0, 2)]) for _ in range(n)]
    short, long = chooser.choice([0, 1]), chooser.choice([0, 0.05])
    reach = list(accumulate((min(n, i + chooser.choice([1, 2, 3, 10])) for i in range(n)), max))

    def score(i, j):
        length = places[j] - places[i]
        return gains[i] + short * math.log(length) - long * length**2

    return Lattice(score, reach)


def all_paths(lattice):
    n = len(lattice.reach)
    paths = ([0, *inner, n] for size in range(n) for inner in combinations(range(1, n), size))
    return [path for path in paths if all(j <= lattice.reach[i] for i, j in pairwise(path))]


def test_the_best_path_equals_brute_force():
    for seed in range(500):
        lattice = random_lattice(seed)
        paths, found = all_paths(lattice), lattice.best_path()
        assert found in paths
        assert lattice.total(found) == pytest.approx(max(map(lattice.total, paths)))


def test_the_best_path_of_each_count_equals_brute_force():
    for seed in range(300):
        lattice = random_lattice(seed)
        paths = all_paths(lattice)
        for count in range(1, 12):
            nearest = min((len(path) for path in paths), key=lambda size: abs(size - 1 - count))
            rivals, found = [path for path in paths if len(path) == nearest], lattice.best_path_of(count, 1e4)
            assert found in rivals
            assert lattice.total(found) == pytest.approx(max(map(lattice.total, rivals)))


@pytest.mark.parametrize("segment_penalty", [0, 1e3, 1e9])
def test_work_stays_near_linear_at_any_segment_length(segment_penalty):
    calls, n = [], 5000
    Lattice(lambda i, j: calls.append(1) or math.sin(i) - 0.01 * (j - i) ** 2, [n] * n).best_path(segment_penalty)
    assert len(calls) < 60 * n


def banded_lattice(seed):
    """Any scores within the band, and beyond it a constant for each start."""
    plain, random = random_lattice(seed), np.random.default_rng(seed)
    width = random.integers(1, 5)
    extra = random.normal(0, 3, (len(plain.reach), width))

    def score(i, j):
        return plain.score(i, j) + extra[i, min(j - i, width) - 1]

    return Lattice(score, plain.reach, Band(width, np.vectorize(score)))


def test_with_a_band_the_best_path_equals_brute_force():
    for seed in range(300):
        lattice = banded_lattice(seed)
        paths, found = all_paths(lattice), lattice.best_path()
        assert found in paths
        assert lattice.total(found) == pytest.approx(max(sum(lattice.score(*s) for s in pairwise(p)) for p in paths))


def test_with_a_band_every_possible_count_is_met():
    for seed in range(100):
        lattice = banded_lattice(seed)
        paths = all_paths(lattice)
        for count in {len(path) - 1 for path in paths}:
            assert (found := lattice.best_path_of(count, 1e4)) in paths
            assert len(found) - 1 == count
