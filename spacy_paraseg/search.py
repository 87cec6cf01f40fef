"""The best way to divide a row of units into segments, for a segment score that is concave beyond some length."""

import math
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Path = list[int]

_BLOCK_UNITS = 1000


class Band(NamedTuple):
    """The scores of short segments, which are all compared and so may be anything."""

    #: The most units that a short segment has.
    width: int
    #: The score of any segments, given arrays of `i` and `j`.
    scores: Callable[[NDArray[np.int64], NDArray[np.int64]], NDArray[np.float64]]


@dataclass(frozen=True)
class Lattice:
    """Units `0..n-1`. A path lists where its segments start, and then `n`.

    The search is exact, at any segment length, if `score` is concave in the segment's length or, more generally,
    if two overlapping segments score at least as much as their union and their intersection.
    """

    #: The score of the segment of units `i..j-1`, given `i` and `j`. It is not asked about segments within the band.
    score: Callable[[int, int], float]
    #: For each unit, where a segment that starts with it must end at the latest. It never falls.
    reach: Sequence[int]
    band: Band | None = None

    def total(self, path: Path) -> float:
        if self.band:
            return float(self.band.scores(np.array(path[:-1]), np.array(path[1:])).sum())
        return sum(self.score(i, j) for i, j in pairwise(path))

    def best_path(self, toll: float = 0.0) -> Path:
        """The path with the highest total, when each segment costs `toll`. Takes O(n log segment length)."""
        score, reach, n = self.score, self.reach, len(self.reach)
        width = self.band.width if self.band else 0
        best, previous = [0.0] * (n + 1), [0] * (n + 1)
        padded_best, short_scores = np.zeros(width + n + 1), self._short_scores()

        def overtakes(new: int, old: int, end: int) -> bool:
            return end > reach[old] or best[new] + score(new, end) > best[old] + score(old, end)

        # Once a later start beats an earlier one it does so for good, so each start leads over one range of ends.
        leaders: deque[tuple[int, int]] = deque()
        for j in range(1, n + 1):
            if (new := j - 1 - width) >= 0 and j <= reach[new]:
                since = j
                while leaders and overtakes(new, leaders[-1][0], max(leaders[-1][1], j)):
                    leaders.pop()
                if leaders:
                    old, old_since = leaders[-1]
                    since = reach[old] + 1
                    if overtakes(new, old, reach[old]):
                        since = _first_true(partial(overtakes, new, old), max(old_since, j) + 1, reach[old])
                if since <= reach[new]:
                    leaders.append((new, since))
            if len(leaders) > 1 and leaders[1][1] == j:
                leaders.popleft()
            total = -math.inf
            if leaders and j <= reach[i := leaders[0][0]]:
                previous[j], total = i, best[i] + score(i, j)
            if width:
                totals = padded_best[j : j + width] + next(short_scores)
                if (short_total := totals.item(at := int(totals.argmax()))) > total:
                    previous[j], total = j - width + at, short_total
                padded_best[j + width] = total - toll
            best[j] = total - toll
        path = [n]
        while path[-1]:
            path.append(previous[path[-1]])
        return path[::-1]

    def best_path_of(self, count: int, max_toll: float) -> Path:
        """The best path of `count` segments, or the nearest to it that a toll within `max_toll` brings about.

        The best total is concave in the count, so each count is the best one at some toll. A band can spoil that:
        a count that no toll gives is still met, by a path made from the best ones on either side of it.
        """
        few, many = self.best_path(max_toll), self.best_path(-max_toll)
        while len(few) - 1 < count < len(many) - 1:
            middle = self.best_path((self.total(many) - self.total(few)) / (len(many) - len(few)))
            if not len(few) < len(middle) < len(many):
                return _splice(few, many, count)
            few, many = (middle, many) if len(middle) - 1 <= count else (few, middle)
        return few if count <= len(few) - 1 else many

    def _short_scores(self) -> Iterator[NDArray[np.float64]]:
        """For each end in turn, the scores of the band's segments that have it, from the longest."""
        if self.band:
            reach = np.array(self.reach)
            for done in range(0, len(reach), _BLOCK_UNITS):
                ends = np.arange(done, min(done + _BLOCK_UNITS, len(reach)))[:, None] + 1
                starts = ends + np.arange(-self.band.width, 0)
                real = np.maximum(starts, 0)
                yield from np.where((starts >= 0) & (ends <= reach[real]), self.band.scores(real, ends), -np.inf)


def _first_true(holds: Callable[[int], bool], low: int, high: int) -> int:
    """The first value from `low` at which a condition, once true always true, holds. It holds at `high`."""
    step = 1
    while low < high:
        probe = min(low + step - 1, (low + high) // 2)
        if holds(probe):
            high = probe
        else:
            low, step = probe + 1, step * 2
    return low


def _splice(few: Path, many: Path, count: int) -> Path:
    """Cross from one to the other of two paths that tie, where a segment of `many` lies within one of `few`."""
    lead = count - (len(few) - 1)
    i = next(i for i in range(len(few) - 1) if many[i + lead + 1] <= few[i + 1])
    return many[: i + lead + 1] + few[i + 1 :]
