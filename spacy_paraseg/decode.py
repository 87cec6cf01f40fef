"""Which gaps become breaks? One search over the scores, a length prior and the settings."""

import math
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from .search import Lattice, Path
from .settings import Settings
from .text.cuts import Cut, rank_cuts
from .text.tokens import Floats, Ints
from .text.view import View

# Each cost outweighs all below it: a character short of min_chars, the toll that density may set, a gap's log-odds.
_SHORTFALL_COST = 1000.0
_DENSITY_TOLL = 100.0
_MAX_LOG_ODDS = 30.0
# A cut of one kind costs as much as eight of the next better kind.
_CUT_GAINS = -np.array([8.0**kind for kind in Cut])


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


@dataclass(frozen=True, slots=True)
class Segment:
    """A paragraph. `text` is the input's `[start:end]`, unchanged."""

    text: str
    start: int
    end: int
    #: The probability of a break before it: 1 at the author's, None at the start and at a cut inside a sentence.
    score: float | None


def gap_probabilities(view: View, log_odds: Floats) -> list[float | None]:
    """The probability of a break at each gap: 1 where it is forced, and None at the start of the text."""
    probabilities = np.where(view.forced, 1.0, expit(log_odds + view.evidence)).round(4).tolist()
    return [None, *probabilities[1:]][: len(probabilities)]


def decode(view: View, log_odds: Floats, settings: Settings, prior: Prior, edges: Ints | None = None) -> list[Segment]:
    """Divide a view, given a model's log-odds for each gap. If `edges` is given, cuts keep to those source offsets."""
    if not len(view.starts):
        return []
    source_starts = view.clean.to_source(view.starts)
    bar = math.log(prior.threshold / (1 - prior.threshold))
    gaps = _Gaps(source_starts, view.forced, np.clip(log_odds + view.evidence, -_MAX_LOG_ODDS, _MAX_LOG_ODDS) - bar)
    if edges is not None:
        usable = gaps.forced | np.isin(gaps.starts, edges)
        gaps = _Gaps(gaps.starts[usable], gaps.forced[usable], gaps.gains[usable])
    if settings.max_chars:
        gaps = _cut_long_sentences(view, gaps, settings.max_chars, edges)
    if settings.min_chars:
        settings = replace(settings, min_chars=min(settings.min_chars, len(view.clean.source)))
    if settings.count:
        prior = replace(prior, usual_chars=max(prior.usual_chars, len(view.clean.text) // settings.count))
    starts = gaps.starts.tolist()
    ends = _ends(view, starts, len(view.clean.source))
    path = _choose(_lattice(view, gaps, ends, settings, prior), settings, forced_breaks=int(gaps.forced.sum()) - 1)
    scores = dict(zip(source_starts.tolist(), gap_probabilities(view, log_odds), strict=True))
    bounds = [(starts[i], ends[j - 1]) for i, j in pairwise(path)]
    return [Segment(view.clean.source[start:end], start, end, scores.get(start)) for start, end in bounds]


class _Gaps(NamedTuple):
    """Places in the source where a segment may start, and what a break at each is worth."""

    starts: Ints
    forced: NDArray[np.bool_]
    gains: Floats


def _choose(lattice: Lattice, settings: Settings, forced_breaks: int) -> Path:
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


def _lattice(view: View, gaps: _Gaps, ends: list[int], settings: Settings, prior: Prior) -> Lattice:
    units = np.arange(len(ends))
    walls = np.append(np.flatnonzero(gaps.forced), len(units))
    reach = walls[walls.searchsorted(units, side="right")]
    if settings.max_chars:
        limits = gaps.starts + min(settings.max_chars, len(view.clean.source))
        reach = np.clip(np.searchsorted(ends, limits, side="right"), units + 1, reach)
    # The prior reads lengths in the clean text, so that layout changes nothing. The limits read the source.
    positions = view.clean.from_source(np.append(gaps.starts, ends[-1]))
    places = (positions / prior.usual_chars).tolist()
    starts, gains, least = gaps.starts.tolist(), gaps.gains.tolist(), settings.min_chars or 0
    short, long, log = prior.short_weight, prior.long_weight, math.log

    def score(i: int, j: int) -> float:
        length = places[j] - places[i]
        shortfall = least - (ends[j - 1] - starts[i])
        value: float = gains[i] + short * log(length + 0.01) - long * length * length
        return value - _SHORTFALL_COST * shortfall if shortfall > 0 else value

    return Lattice(score, reach.tolist())


def _ends(view: View, starts: list[int], end: int) -> list[int]:
    source = view.clean.source
    return [start + len(source[start:stop].rstrip()) for start, stop in pairwise([*starts, end])]


def _cut_long_sentences(view: View, gaps: _Gaps, max_chars: int, edges: Ints | None) -> _Gaps:
    """Force the fewest and best cuts that bring every sentence within the limit."""
    starts = gaps.starts.tolist()
    sentences = zip(starts, _ends(view, starts, len(view.clean.source)), strict=True)
    too_long = [(start, end) for start, end in sentences if end - start > max_chars]
    if not too_long:
        return gaps
    cuts = []
    for (start, end), kinds in zip(too_long, rank_cuts(view, too_long, edges), strict=True):
        places = _places_needed(kinds, max_chars)
        options = _Gaps(start + places, places == 0, _CUT_GAINS[kinds[places]])
        ends = _ends(view, options.starts.tolist(), end)
        lattice = _lattice(view, options, ends, Settings(max_chars=max_chars), Prior(usual_chars=max_chars))
        cuts += options.starts[lattice.best_path()[1:-1]].tolist()
    at = gaps.starts.searchsorted(cuts)
    return _Gaps(np.insert(gaps.starts, at, cuts), np.insert(gaps.forced, at, True), np.insert(gaps.gains, at, 0))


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
