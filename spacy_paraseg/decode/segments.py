"""The choice of segments that paragraphs and topics share: scores, a length prior and the settings as one search."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import count, pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..arrays import Floats, Ints
from ..search import Band, Lattice, Path
from ..settings import Settings
from ..text.cuts import Cut, rank_cuts
from ..text.view import View
from .limit import Limit

# Each cost outweighs all below it: a character short of min_chars, the toll that density may set, a gap's log-odds.
_SHORTFALL_COST = 1000.0
_DENSITY_TOLL = 100.0
_MAX_LOG_ODDS = 30.0
_QUICK_ATTEMPTS = 4
# A cut of one kind costs as much as eight of the next better kind.
_CUT_GAINS = -np.array([8.0 ** (kind - Cut.FULL_STOP) for kind in Cut])


@dataclass(frozen=True, kw_only=True)
class Prior:
    """What is expected of segments before the text is read. With no length weights, the search is a threshold."""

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
    def bar(self) -> float:
        """The threshold as log-odds."""
        return math.log(self.threshold / (1 - self.threshold))

    def leaning(self, log_odds: float) -> Prior:
        """The prior under which every break is worth this much more."""
        return replace(self, threshold=1 / (1 + math.exp(log_odds - self.bar))) if log_odds else self


class Gaps(NamedTuple):
    """Places in the source where a segment may start, and what a break at each is worth."""

    starts: Ints
    forced: NDArray[np.bool_]
    gains: Floats

    def forcing(self, breaks: Sequence[int]) -> Gaps:
        """These gaps with a forced one at each of the offsets."""
        if not len(breaks):
            return self
        starts, kept = np.unique(np.append(breaks, self.starts), return_index=True)
        return Gaps(
            starts, np.append([True] * len(breaks), self.forced)[kept], np.append([0] * len(breaks), self.gains)[kept]
        )


def choose(
    view: View,
    gaps: Gaps,
    settings: Settings,
    prior: Prior,
    edges: Ints | None,
    limit: Limit | None,
    cohesion: Floats | None = None,
) -> list[tuple[int, int]]:
    """The best segments' bounds in the source. `cohesion` is that of `TopicScores`."""
    if not len(gaps.starts):
        return []
    if not limit and gaps.forced.all():
        return list(zip(starts := gaps.starts.tolist(), view.ends_of(starts), strict=True))
    # Compared in the clean text, because a token may start with an invisible character.
    to_clean = view.clean.from_source
    usable = slice(None) if edges is None else gaps.forced | np.isin(to_clean(gaps.starts), to_clean(edges))
    gaps = Gaps(gaps.starts[usable], gaps.forced[usable], gaps.gains[usable].clip(-_MAX_LOG_ODDS, _MAX_LOG_ODDS))
    if limit:
        gaps = gaps.forcing(_cuts_in_long_sentences(view, gaps.starts.tolist(), limit, edges))
    if settings.min_chars:
        settings = replace(settings, min_chars=min(settings.min_chars, len(view.clean.source)))
    if settings.count:
        prior = replace(prior, usual_chars=max(prior.usual_chars, len(view.clean.text) // settings.count))
    if cohesion is not None and not cohesion.any():
        cohesion = None
    if cohesion is None and not (prior.short_weight or prior.long_weight or settings.constrains):
        starts = gaps.starts[gaps.forced | (gaps.gains > 0)].tolist()
        return list(zip(starts, view.ends_of(starts), strict=True))
    starts = gaps.starts.tolist()
    ends = view.ends_of(starts)
    reach = _reach(gaps, limit, ends)
    for attempt in count(1):
        path = _search(
            _lattice(view, gaps, ends, reach, settings, prior, cohesion), settings, int(gaps.forced.sum()) - 1
        )
        # A segment may have more tokens than its sentences have apart. Then it is ruled out, and we search again.
        over = [(i, j) for i, j in pairwise(path) if limit and j > i + 1 and not limit.allows(starts[i], ends[j - 1])]
        if not (limit and over):
            break
        if attempt == _QUICK_ATTEMPTS:
            reach = limit.tighten(reach, starts, ends)
            continue
        reach[[i for i, _ in over]] = [j - 1 for _, j in over]
        reach = np.minimum.accumulate(reach[::-1])[::-1]
    return [(starts[i], ends[j - 1]) for i, j in pairwise(path)]


def _reach(gaps: Gaps, limit: Limit | None, ends: list[int]) -> Ints:
    """For each unit, where a segment that starts with it must end at the latest."""
    units = np.arange(len(ends))
    walls = np.concatenate([gaps.forced.nonzero()[0], [len(units)]])
    reach = walls[walls.searchsorted(units, side="right")]
    return np.clip(limit.reach(gaps.starts, ends), units + 1, reach) if limit else reach


def _search(lattice: Lattice, settings: Settings, forced_breaks: int) -> Path:
    units = len(lattice.reach)
    if settings.count:
        # The count outranks all, so its toll may exceed the difference between any two paths' totals.
        unit_range = 4 * (_MAX_LOG_ODDS + _SHORTFALL_COST * (settings.min_chars or 0))
        return lattice.best_path_of(settings.count, abs(lattice.score(0, units)) + units * unit_range)
    path = lattice.best_path()
    if settings.density == 1:
        return path
    # The author's breaks can't be taken away, so thinning counts only ours.
    kept = forced_breaks if settings.density < 1 else 0
    wanted = min((len(path) - 1 - kept) * settings.density, units)
    return lattice.best_path_of(kept + max(1, round(wanted)), _DENSITY_TOLL)


def _lattice(
    view: View,
    gaps: Gaps,
    ends: list[int],
    reach: Ints,
    settings: Settings,
    prior: Prior,
    cohesion: Floats | None = None,
) -> Lattice:
    # The prior reads lengths in the clean text, so that layout changes nothing. The limits read the source.
    positions = view.clean.from_source(np.concatenate([gaps.starts, ends[-1:]]))
    columns = [positions / prior.usual_chars, gaps.starts, np.array(ends), gaps.gains]
    least, short, long = settings.min_chars or 0, prior.short_weight, prior.long_weight

    def scorer(log: Any, places: Any, starts: Any, ends: Any, gains: Any) -> Callable[[Any, Any], Any]:
        """Scores one segment from memory views, which give plain numbers quickly, or many at once from arrays."""

        def score(i: Any, j: Any) -> Any:
            length = places[j] - places[i]
            value = gains[i] + short * log(length + 0.01) - long * length * length
            if least:
                shortfall = least - (ends[j - 1] - starts[i])
                return value - _SHORTFALL_COST * shortfall * (shortfall > 0)
            return value

        return score

    band = None
    if cohesion is not None:
        sentences = np.append(view.starts.searchsorted(positions[:-1], side="right") - 1, len(view.starts))
        plain, width = scorer(np.log, *columns), cohesion.shape[1]
        band = Band(
            width,
            lambda i, j: plain(i, j) + cohesion[sentences[i], (sentences[j] - sentences[i] - 1).clip(0, width - 1)],
        )
        columns[-1] = gaps.gains + cohesion[sentences[:-1], -1]
    return Lattice(scorer(math.log, *(column.data for column in columns)), reach.tolist(), band)


def _cuts_in_long_sentences(view: View, starts: list[int], limit: Limit, edges: Ints | None) -> list[int]:
    """The fewest and best cuts that bring every sentence within the limit."""
    too_long = [span for span in zip(starts, view.ends_of(starts), strict=True) if not limit.allows(*span)]
    waiting = list(zip(too_long, rank_cuts(view, too_long, edges), strict=True)) if too_long else []
    cuts = []
    while waiting:
        (start, end), kinds = waiting.pop()
        places = _places_needed(kinds, room := limit.room(start, end))
        options = Gaps(start + places, places == 0, _CUT_GAINS[kinds[places]])
        ends = view.ends_of(options.starts.tolist(), end)
        reach = _reach(options, Limit(view.clean.source, Settings(max_chars=room)), ends)
        path = _lattice(view, options, ends, reach, Settings(), Prior(usual_chars=room)).best_path()
        pieces = [(int(options.starts[i]), ends[j - 1]) for i, j in pairwise(path)]
        cuts += [first for first, _ in pieces[1:]]
        # Tokens are not spread evenly, so a piece may still be over.
        over = [(first, last) for first, last in pieces if len(pieces) > 1 and not limit.allows(first, last)]
        waiting += [((first, last), kinds[first - start : last - start]) for first, last in over]
    return cuts


def _places_needed(kinds: Ints, max_chars: int) -> Ints:
    """Offer each worse kind of cut only where the better kinds leave a stretch that is too long."""
    places = np.zeros(1, np.int64)
    for kind in Cut:
        too_long = np.diff(places, append=len(kinds)) > max_chars
        if not too_long.any():
            break
        offered = np.flatnonzero(kinds == kind)
        places = np.union1d(places, offered[too_long[places.searchsorted(offered, side="right") - 1]])
    return places
