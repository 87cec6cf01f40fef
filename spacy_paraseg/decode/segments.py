"""Choosing segments, for paragraphs and topics alike: gap scores, a length prior and the settings, in one search."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import count, pairwise
from typing import Any, NamedTuple

import numpy as np

from ..arrays import Flags, Floats, Ints
from ..search import Band, Lattice, Path
from ..settings import Settings
from ..text.cuts import Cut, rank_cuts
from ..text.view import View
from .limit import Limit

# Each of these outweighs those below it, which sets the priority of the settings: the cost of each character short of
# min_chars, the largest per-segment penalty that density may use, and the largest gain at a gap.
_SHORTFALL_COST = 1000.0
_MAX_DENSITY_PENALTY = 100.0
_MAX_GAIN = 30.0
# Added to a length before its logarithm is taken.
_LENGTH_FLOOR = 0.01
# After this many searches that break a limit in tokens, the estimated counts are replaced by exact ones.
_ATTEMPTS_WITH_ESTIMATES = 4
# A cut of one kind costs as much as eight of the next better kind.
_CUT_GAINS = -np.array([8.0 ** (kind - Cut.FULL_STOP) for kind in Cut])


@dataclass(frozen=True, kw_only=True)
class Prior:
    """A threshold and a prior on segment length. With both length weights at 0, the search is a plain threshold."""

    #: The probability above which a gap is worth a break.
    threshold: float = 0.35
    #: Weight on the logarithm of a segment's length, which works against very short ones.
    short_weight: float = 0.2
    #: Weight on the square of its length, which works against very long ones.
    long_weight: float = 0.05
    #: The length that is the unit for both.
    usual_chars: float = 150.0

    def __post_init__(self) -> None:
        if not (0 < self.threshold < 1 and self.short_weight >= 0 and self.long_weight >= 0 and self.usual_chars > 0):
            raise ValueError(
                f"prior needs a threshold between 0 and 1, no negative weight, and usual_chars above 0: {self}"
            )

    @property
    def threshold_log_odds(self) -> float:
        return math.log(self.threshold / (1 - self.threshold))

    def shifted(self, log_odds: float) -> Prior:
        """Return this prior with its threshold lowered by `log_odds`, so that every break gains that much."""
        return replace(self, threshold=1 / (1 + math.exp(log_odds - self.threshold_log_odds))) if log_odds else self

    def split_gain(self, left_chars: float, right_chars: float) -> float:
        """How much higher two segments of these lengths score than their union. It rises with either length."""
        left, right = left_chars / self.usual_chars, right_chars / self.usual_chars
        ratio = (left + _LENGTH_FLOOR) * (right + _LENGTH_FLOOR) / (left + right + _LENGTH_FLOOR)
        return self.short_weight * math.log(ratio) + 2 * self.long_weight * left * right


class Gaps(NamedTuple):
    """The places where a segment may start. The text from one to the next is a unit of the search."""

    #: Source offsets, in order.
    starts: Ints
    #: Whether each must be a break. The first must.
    forced: Flags
    #: What a break at each adds to the total score: its log-odds, less the threshold's.
    gains: Floats

    def forcing(self, breaks: Sequence[int]) -> Gaps:
        """Return these gaps with a forced one at each of the source offsets in `breaks`."""
        if not len(breaks):
            return self
        starts, kept = np.unique(np.concatenate([breaks, self.starts]), return_index=True)
        forced = np.concatenate([np.ones(len(breaks), bool), self.forced])
        gains = np.concatenate([np.zeros(len(breaks)), self.gains])
        return Gaps(starts, forced[kept], gains[kept])


def choose(
    view: View,
    gaps: Gaps,
    settings: Settings,
    prior: Prior,
    edges: Ints | None,
    limit: Limit | None,
    cohesion: Floats | None = None,
) -> list[tuple[int, int]]:
    """Return the start and end in the source of each segment of the best segmentation.

    `edges`, if given, are the only source offsets at which an unforced break may fall, such as a Doc's token starts.
    `limit` is `Limit.of` the source and the settings. `cohesion` is that of `TopicScores`.
    """
    if not len(gaps.starts):
        return []
    if edges is not None:
        gaps = _at_token_starts(view, gaps, edges)
    if cohesion is not None and not cohesion.any():
        cohesion = None
    if cohesion is None and not settings.constrains:
        gaps = _pruned(view, gaps, prior)
    if limit:
        gaps = gaps.forcing(_cuts_in_long_sentences(view, gaps.starts.tolist(), limit, edges))
    starts = gaps.starts.tolist()
    ends = view.ends_of(starts)
    forced_count = int(np.count_nonzero(gaps.forced))
    if forced_count == len(starts):
        return list(zip(starts, ends, strict=True))

    gaps = gaps._replace(gains=np.minimum(np.maximum(gaps.gains, -_MAX_GAIN), _MAX_GAIN))
    if settings.min_chars:
        settings = replace(settings, min_chars=min(settings.min_chars, len(view.clean.source)))
    if settings.count:
        prior = replace(prior, usual_chars=max(prior.usual_chars, len(view.clean.text) // settings.count))
    reach = _reach(gaps, limit, ends)
    for attempt in count(1):
        path = _search(_lattice(view, gaps, ends, reach, settings, prior, cohesion), settings, forced_count - 1)
        # A segment may have more tokens than the sum of its units' counts. Then we rule it out and search again.
        over = [(i, j) for i, j in pairwise(path) if limit and j > i + 1 and not limit.allows(starts[i], ends[j - 1])]
        if not (limit and over):
            break
        if attempt == _ATTEMPTS_WITH_ESTIMATES:
            reach = limit.exact_reach(reach, starts, ends)
        else:
            reach[[i for i, _ in over]] = [j - 1 for _, j in over]
            reach = np.minimum.accumulate(reach[::-1])[::-1]
    return [(starts[i], ends[j - 1]) for i, j in pairwise(path)]


def _at_token_starts(view: View, gaps: Gaps, token_starts: Ints) -> Gaps:
    """Move each gap back to the start of its token, and drop a free one that this would move past a visible character.

    A token may start with an invisible character, which then counts towards the length of the segment after the gap.
    """
    moved = np.minimum(token_starts.take(token_starts.searchsorted(gaps.starts, "right") - 1, mode="clip"), gaps.starts)
    if np.array_equal(moved, gaps.starts):
        return gaps
    usable = view.clean.from_source(moved) == view.clean.from_source(gaps.starts)
    free = usable & ~gaps.forced
    return Gaps(moved[free], gaps.forced[free], gaps.gains[free]).forcing(moved[gaps.forced].tolist())


def _pruned(view: View, gaps: Gaps, prior: Prior) -> Gaps:
    """Force the gaps that the best unconstrained path must take, and drop those that it can't. Few are left to search.

    A break is certain if it gains even between its two adjacent gaps, and impossible if it loses even between the
    two nearest certain breaks.
    """
    end = view.ends_of([int(gaps.starts[-1])])
    positions = view.clean.from_source(np.concatenate([gaps.starts, end])).tolist()
    gains, forced = np.maximum(gaps.gains, -_MAX_GAIN).tolist(), gaps.forced.tolist()

    def gains_between(before: int, gap: int, after: int) -> bool:
        return gains[gap] + prior.split_gain(positions[gap] - positions[before], positions[after] - positions[gap]) > 0

    certain = [
        gap for gap, gain in enumerate(gains) if forced[gap] or (gain > 0 and gains_between(gap - 1, gap, gap + 1))
    ]
    kept = []
    for before, after in pairwise([*certain, len(gains)]):
        forced[before] = True
        kept.append(before)
        half = (positions[after] - positions[before]) / 2
        least = -prior.split_gain(half, half)
        kept += [gap for gap in range(before + 1, after) if gains[gap] > least and gains_between(before, gap, after)]
    indices = np.array(kept)
    return Gaps(gaps.starts[indices], np.array([forced[gap] for gap in kept]), gaps.gains[indices])


def _reach(gaps: Gaps, limit: Limit | None, ends: list[int]) -> Ints:
    """`Lattice.reach`: no segment crosses a forced break, or exceeds the limit unless it is a single unit."""
    units = np.arange(len(ends))
    forced = np.concatenate([gaps.forced.nonzero()[0], [len(units)]])
    reach = forced[forced.searchsorted(units, side="right")]
    return np.clip(limit.reach(gaps.starts, ends), units + 1, reach) if limit else reach


def _search(lattice: Lattice, settings: Settings, forced_breaks: int) -> Path:
    """The best path that has the number of segments that `count` or `density` asks for."""
    units = len(lattice.reach)
    if settings.count:
        # The count has the highest priority, so its penalty may exceed the difference between any two paths' totals.
        unit_range = 4 * (_MAX_GAIN + _SHORTFALL_COST * (settings.min_chars or 0))
        return lattice.best_path_of(settings.count, abs(lattice.score(0, units)) + units * unit_range)
    path = lattice.best_path()
    if settings.density == 1:
        return path
    # Forced breaks can't be removed, so a lower density applies only to the others.
    kept = forced_breaks if settings.density < 1 else 0
    wanted = min((len(path) - 1 - kept) * settings.density, units)
    return lattice.best_path_of(kept + max(1, round(wanted)), _MAX_DENSITY_PENALTY)


def _lattice(
    view: View,
    gaps: Gaps,
    ends: list[int],
    reach: Ints,
    settings: Settings,
    prior: Prior,
    cohesion: Floats | None = None,
) -> Lattice:
    """A segment scores its gap's gain, the length prior and any cohesion, less the cost of falling below min_chars."""
    # The prior measures lengths in the clean text, so that layout changes nothing. min_chars measures the source.
    offsets = view.clean.from_source(np.concatenate([gaps.starts, ends[-1:]]))
    columns = [offsets / prior.usual_chars, gaps.starts, np.array(ends), gaps.gains]
    min_chars, short_weight, long_weight = settings.min_chars or 0, prior.short_weight, prior.long_weight

    def make_scorer(log: Any, positions: Any, starts: Any, ends: Any, gains: Any) -> Callable[[Any, Any], Any]:
        """Given memory views, the scorer is quick for one segment. Given arrays, it scores many at once."""

        def score(i: Any, j: Any) -> Any:
            length = positions[j] - positions[i]
            value = gains[i] + short_weight * log(length + _LENGTH_FLOOR) - long_weight * length * length
            if min_chars:
                shortfall = min_chars - (ends[j - 1] - starts[i])
                return value - _SHORTFALL_COST * shortfall * (shortfall > 0)
            return value

        return score

    band = None
    if cohesion is not None:
        sentences = np.append(view.starts.searchsorted(offsets[:-1], side="right") - 1, len(view.starts))
        score_arrays, width = make_scorer(np.log, *columns), cohesion.shape[1]

        def score_with_cohesion(i: Ints, j: Ints) -> Floats:
            return score_arrays(i, j) + cohesion[sentences[i], (sentences[j] - sentences[i] - 1).clip(0, width - 1)]

        band = Band(width, score_with_cohesion)
        # Beyond the band, a segment's cohesion depends only on its start.
        columns[-1] = gaps.gains + cohesion[sentences[:-1], -1]
    return Lattice(make_scorer(math.log, *(column.data for column in columns)), reach.tolist(), band)


def _cuts_in_long_sentences(view: View, starts: list[int], limit: Limit, edges: Ints | None) -> list[int]:
    """The source offsets of the fewest and best cuts that bring every sentence within the limit."""
    too_long = [span for span in zip(starts, view.ends_of(starts), strict=True) if not limit.allows(*span)]
    pending = list(zip(too_long, rank_cuts(view, too_long, edges), strict=True)) if too_long else []
    cuts = []
    while pending:
        (start, end), kinds = pending.pop()
        max_chars = limit.chars_that_fit(start, end)
        offsets = _candidate_cuts(kinds, max_chars)
        gaps = Gaps(start + offsets, offsets == 0, _CUT_GAINS[kinds[offsets]])
        ends = view.ends_of(gaps.starts.tolist(), end)
        reach = _reach(gaps, Limit(view.clean.source, Settings(max_chars=max_chars)), ends)
        path = _lattice(view, gaps, ends, reach, Settings(), Prior(usual_chars=max_chars)).best_path()
        pieces = [(int(gaps.starts[i]), ends[j - 1]) for i, j in pairwise(path)]
        cuts += [first for first, _ in pieces[1:]]
        # Tokens are not spread evenly, so a piece may still be over the limit.
        over = [(first, last) for first, last in pieces if len(pieces) > 1 and not limit.allows(first, last)]
        pending += [((first, last), kinds[first - start : last - start]) for first, last in over]
    return cuts


def _candidate_cuts(kinds: Ints, max_chars: int) -> Ints:
    """Given the `Cut` at each offset in a sentence, offer a worse kind only where better ones leave too long a span."""
    offsets = np.zeros(1, np.int64)
    for kind in Cut:
        too_long = np.diff(offsets, append=len(kinds)) > max_chars
        if not too_long.any():
            break
        offered = np.flatnonzero(kinds == kind)
        offsets = np.union1d(offsets, offered[too_long[offsets.searchsorted(offered, side="right") - 1]])
    return offsets
