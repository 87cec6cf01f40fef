"""The best way to divide a row of units into segments, for any concave segment score."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise

Path = list[int]


@dataclass(frozen=True)
class Lattice:
    """Units `0..n-1`. A path lists where its segments start, and then `n`.

    The search is exact, at any segment length, if `score` is concave in the segment's length or, more generally,
    if two overlapping segments score at least as much as their union and their intersection.
    """

    #: The score of the segment of units `i..j-1`, given `i` and `j`.
    score: Callable[[int, int], float]
    #: For each unit, where a segment that starts with it must end at the latest. It never falls.
    reach: Sequence[int]

    def total(self, path: Path) -> float:
        return sum(self.score(i, j) for i, j in pairwise(path))

    def best_path(self, toll: float = 0.0) -> Path:
        """The path with the highest total, when each segment costs `toll`. Takes O(n log segment length)."""
        score, reach, n = self.score, self.reach, len(self.reach)
        best, previous = [0.0] * (n + 1), [0] * (n + 1)

        def overtakes(new: int, old: int, end: int) -> bool:
            return end > reach[old] or best[new] + score(new, end) > best[old] + score(old, end)

        # Once a later start beats an earlier one it does so for good, so each start leads over one range of ends.
        leaders = deque([(0, 1)])
        for j in range(1, n + 1):
            if len(leaders) > 1 and leaders[1][1] == j:
                leaders.popleft()
            previous[j] = i = leaders[0][0]
            best[j] = best[i] + score(i, j) - toll
            if j == n:
                break
            since = j + 1
            while leaders and overtakes(j, leaders[-1][0], max(leaders[-1][1], j + 1)):
                leaders.pop()
            if leaders:
                old, old_since = leaders[-1]
                since = _first_true(lambda end: overtakes(j, old, end), max(old_since, j + 1) + 1, reach[old] + 1)  # noqa: B023
            if since <= reach[j]:
                leaders.append((j, since))
        path = [n]
        while path[-1]:
            path.append(previous[path[-1]])
        return path[::-1]

    def best_path_of(self, count: int, max_toll: float) -> Path:
        """The best path of `count` segments, or the nearest to it that a toll within `max_toll` brings about.

        The best total is concave in the count, so each count is the best one at some toll.
        """
        few, many = self.best_path(max_toll), self.best_path(-max_toll)
        while len(few) - 1 < count < len(many) - 1:
            middle = self.best_path((self.total(many) - self.total(few)) / (len(many) - len(few)))
            if not len(few) < len(middle) < len(many):
                return _splice(few, many, count)
            few, many = (middle, many) if len(middle) - 1 <= count else (few, middle)
        return few if count <= len(few) - 1 else many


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
