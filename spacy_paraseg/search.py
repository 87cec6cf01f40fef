"""Optimal segmentation of a sequence by dynamic programming, for segment scores that are concave in the length."""

import math
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

#: A segmentation of `n` units: the index at which each segment starts, followed by `n`.
Path = list[int]

# The band is scored for this many end positions at a time, which bounds its memory.
_BLOCK_UNITS = 1000


class Band(NamedTuple):
    """Scores for short segments. These are searched exhaustively, so they need not be concave."""

    #: The most units that a short segment has.
    width: int
    #: The vectorised `Lattice.score`, for segments of any length. It takes arrays of `i` and `j` that broadcast.
    scores: Callable[[NDArray[np.int64], NDArray[np.int64]], NDArray[np.float64]]


@dataclass(frozen=True)
class Lattice:
    """All segmentations of the units `0..n-1`, with their scores.

    The search is exact, at any segment length, if `score` is concave in the segment's length or, more generally,
    satisfies the quadrangle inequality: two overlapping segments score at least as much as their union and their
    intersection.
    """

    #: `score(i, j)` is the score of the segment of units `i..j-1`. The search calls it only beyond the band's width.
    score: Callable[[int, int], float]
    #: `reach[i]` is the largest `j` allowed for a segment that starts at `i`. It must be non-decreasing.
    reach: Sequence[int]
    band: Band | None = None

    def total(self, path: Path) -> float:
        """Return the sum of the scores of a path's segments."""
        if self.band:
            return float(self.band.scores(np.array(path[:-1]), np.array(path[1:])).sum())
        return sum(self.score(i, j) for i, j in pairwise(path))

    def best_path(self, segment_penalty: float = 0.0) -> Path:
        """Return the path with the highest total, after `segment_penalty` is subtracted for each segment.

        This takes O(n log L) calls of `score`, where L is the length of a segment.
        """
        score, reach, n = self.score, self.reach, len(self.reach)
        width = self.band.width if self.band else 0
        # `best[j]` is the best total for the first `j` units, and `previous[j]` is where its last segment starts.
        best = [0.0] * (n + 1)
        previous = [0] * (n + 1)
        padded_best = np.zeros(width + n + 1)
        band_rows = self._band_rows()

        def beats(new: int, old: int, end: int) -> bool:
            """Whether `new` is a better start than the earlier `old`, for a segment that ends at `end`."""
            return end > reach[old] or best[new] + score(new, end) > best[old] + score(old, end)

        # Once a later start beats an earlier one, it does so for all later ends. So each start is the best for one
        # range of ends, and the queue holds pairs of a start and the first end of its range.
        candidates: deque[tuple[int, int]] = deque()
        for j in range(1, n + 1):
            if (new := j - 1 - width) >= 0 and j <= reach[new]:
                first_end = j
                while candidates and beats(new, candidates[-1][0], max(candidates[-1][1], j)):
                    candidates.pop()
                if candidates:
                    old, old_first_end = candidates[-1]
                    first_end = reach[old] + 1
                    if beats(new, old, reach[old]):
                        first_end = _first_true(partial(beats, new, old), max(old_first_end, j) + 1, reach[old])
                if first_end <= reach[new]:
                    candidates.append((new, first_end))
            if len(candidates) > 1 and candidates[1][1] == j:
                candidates.popleft()
            total = -math.inf
            if candidates and j <= reach[i := candidates[0][0]]:
                previous[j], total = i, best[i] + score(i, j)
            if width:
                band_totals = padded_best[j : j + width] + next(band_rows)
                at = int(band_totals.argmax())
                if (band_total := band_totals.item(at)) > total:
                    previous[j], total = j - width + at, band_total
                padded_best[j + width] = total - segment_penalty
            best[j] = total - segment_penalty
        path = [n]
        while path[-1]:
            path.append(previous[path[-1]])
        return path[::-1]

    def best_path_of(self, count: int, max_penalty: float) -> Path:
        """Search the per-segment penalty until the best path has `count` segments, and return that path.

        The penalty stays within ±`max_penalty`. If `count` needs more, the path with the nearest count is returned.
        The best total is concave in the count, so every count is optimal at some penalty. A band can break that.
        Then `count` is still met, by splicing the best paths with fewer and with more segments.
        """
        few = self.best_path(max_penalty)
        many = self.best_path(-max_penalty)
        while len(few) - 1 < count < len(many) - 1:
            penalty_at_tie = (self.total(many) - self.total(few)) / (len(many) - len(few))
            middle = self.best_path(penalty_at_tie)
            if not len(few) < len(middle) < len(many):
                return _splice(few, many, count)
            if len(middle) - 1 <= count:
                few = middle
            else:
                many = middle
        return few if count <= len(few) - 1 else many

    def _band_rows(self) -> Iterator[NDArray[np.float64]]:
        """For each end `j` from 1 to `n`, yield the scores of the segments that start at `j - width` to `j - 1`."""
        if self.band:
            reach = np.array(self.reach)
            for first in range(0, len(reach), _BLOCK_UNITS):
                ends = np.arange(first, min(first + _BLOCK_UNITS, len(reach)))[:, None] + 1
                starts = ends + np.arange(-self.band.width, 0)
                clipped_starts = np.maximum(starts, 0)
                is_allowed = (starts >= 0) & (ends <= reach[clipped_starts])
                yield from np.where(is_allowed, self.band.scores(clipped_starts, ends), -np.inf)


def _first_true(condition: Callable[[int], bool], low: int, high: int) -> int:
    """Find by exponential search the first value from `low` at which a monotone condition holds. It holds at `high`."""
    step = 1
    while low < high:
        probe = min(low + step - 1, (low + high) // 2)
        if condition(probe):
            high = probe
        else:
            low, step = probe + 1, step * 2
    return low


def _splice(few: Path, many: Path, count: int) -> Path:
    """Join the start of `many` to the end of `few`, to make a path of `count` segments.

    They are joined where a segment of `many` lies within one of `few`, which keeps the path optimal if the two tie.
    """
    extra = count - (len(few) - 1)
    i = next(i for i in range(len(few) - 1) if many[i + extra + 1] <= few[i + 1])
    return many[: i + extra + 1] + few[i + 1 :]
