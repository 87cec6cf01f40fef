"""What one document adds to each measure. Every measure is a function of these counts, summed over documents."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from ..arrays import Flags, Floats, Ints

#: The k of each D_k, and the u of D_e, as Tajima has them.
DISTANCES, DECAY = (2, 4, 6, 8, 16), 0.2
# Pairs further apart weigh under 1e-15 in D_e.
_FARTHEST = 175
_STOP = re.compile(r"[。！？](?=[^。！？」』）])")
# Papers and old systems write their full stops so. Beside 。, these marks are mostly something else.
_ANY_STOP = re.compile(r"(?:[！？｡]|(?<![\dＡ-Ｚａ-ｚ])．|．(?![\dＡ-Ｚａ-ｚ]))(?=[^．｡！？」』）])")
_OPENERS = "「『"


class Gaps(NamedTuple):
    """A text's gaps, found by a rule that no model has a say in: after each full stop, and at each true break."""

    offsets: Ints
    true: Flags
    after_stop: Flags
    #: The gaps at which single decisions are judged.
    judged: Flags
    unit: str

    @classmethod
    def of(cls, text: str, breaks: Iterable[int], unit: str) -> Gaps:
        """Paragraph breaks around dialogue are nearly free to find, so those are not judged."""
        stops, true = {stop.end() for stop in (_STOP if "。" in text else _ANY_STOP).finditer(text)}, set(breaks) - {0}
        offsets = sorted(stops | true)
        after_stop = np.array([at in stops for at in offsets], bool)
        before_speech = np.array([text[at] in _OPENERS for at in offsets], bool)
        judged = np.ones(len(offsets), bool) if unit == "topics" else after_stop & ~before_speech
        return cls(
            np.array(offsets, np.int64), np.array([at in true for at in offsets], bool), after_stop, judged, unit
        )

    def nearest(self, breaks: Ints) -> Ints:
        """The index of the gap that is nearest to each break."""
        return np.searchsorted((self.offsets[:-1] + self.offsets[1:]) / 2, breaks)

    def are_right(self, breaks: Ints) -> Flags:
        """Whether each judged gap was decided rightly."""
        return (np.isin(self.offsets, breaks) == self.true)[self.judged]


def tally(gaps: Gaps, breaks: Ints) -> dict[str, float]:
    """`breaks` are a model's, as offsets in order."""
    exact, moved = np.isin(gaps.offsets, breaks), np.zeros(len(gaps.offsets), bool)
    moved[gaps.nearest(breaks) if len(moved) else []] = True
    true, guessed = gaps.true & gaps.judged, exact & gaps.judged
    # A topic that starts at no gap is simply wrong.
    strays = len(breaks) - exact.sum() if gaps.unit == "topics" else 0
    return {
        "hits": (true & guessed).sum(),
        "misses": (true & ~guessed).sum(),
        "extras": (~true & guessed).sum() + strays,
        "quiet": (gaps.judged & ~true & ~guessed).sum(),
        "guessed_near": (guessed & _widened(gaps.true)).sum(),
        "found_near": (true & _widened(exact)).sum(),
        "all_hits": (gaps.true & exact).sum(),
        "all_true": gaps.true.sum(),
        "all_guessed": len(breaks),
        **windows(gaps.true, moved),
        **_pairs(gaps.true, moved),
        "matched": _matched_sentences(gaps.true, moved),
        "sentences": len(moved) + 1,
    }


def _widened(marks: Flags) -> Flags:
    padded = np.pad(marks, 1)
    return padded[:-2] | marks | padded[2:]


def windows(true: Flags, guessed: Flags) -> dict[str, float]:
    """For Pk and WindowDiff. A window is k gaps: half the mean true segment, in sentences, and at least 2."""
    k = max(2, round((len(true) + 1) / (int(true.sum()) + 1) / 2))
    ours, theirs = (totals[k:] - totals[:-k] for totals in (_numbered(guessed), _numbered(true)))
    return {"pk": ((ours > 0) != (theirs > 0)).sum(), "window_diff": (ours != theirs).sum(), "windows": len(ours)}


def _numbered(breaks: Flags) -> Ints:
    """Each sentence's segment."""
    return np.append(0, breaks.cumsum())


def _pairs(true: Flags, guessed: Flags) -> dict[str, float]:
    """For D_k and D_e: pairs of sentences, and those that both divisions put together or both keep apart."""
    distances = np.arange(_FARTHEST)

    def together(breaks: Flags) -> Floats:
        segments_by_length = np.bincount(np.bincount(_numbered(breaks)))
        lengths = np.flatnonzero(segments_by_length)
        return segments_by_length[lengths] @ (lengths[:, None] - distances).clip(0)

    pairs = (len(true) + 1 - distances).clip(0)
    agreed = pairs - together(true) - together(guessed) + 2 * together(true | guessed)
    weights: dict[str, Any] = {f"d_{k}": distances < k for k in DISTANCES} | {"d_e": np.exp(-DECAY * distances)}
    return {name + kind: counts @ w for name, w in weights.items() for kind, counts in (("", agreed), ("_of", pairs))}


def _matched_sentences(true: Flags, guessed: Flags) -> int:
    """The most sentences that are in the same segment in both, when segments are paired off one to one."""
    firsts = np.append(0, np.flatnonzero(true | guessed) + 1)
    sizes = np.diff(firsts, append=len(true) + 1)
    # Each overlap rules out the others of its two segments, and those are the ones just before it.
    segments = [_numbered(breaks)[firsts] for breaks in (true, guessed)]
    free = np.minimum(*(numbers.searchsorted(numbers) for numbers in segments))
    best = [0]
    for size, before in zip(sizes.tolist(), free.tolist(), strict=True):
        best.append(max(best[-1], best[before] + size))
    return best[-1]
