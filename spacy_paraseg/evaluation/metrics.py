"""How well predicted breaks agree with the author's."""

import math
import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise

# Breaks around dialogue are nearly free to find, so a plain gap is after a full stop and not before a quotation.
_PLAIN_GAP = re.compile(r"[。！？](?=[^。！？」』）「『])")
_STOP = re.compile(r"[。！？](?=[^。！？」』）])")


def score_breaks(documents: Iterable[tuple[str, Iterable[int], Iterable[int]]]) -> dict[str, float]:
    """Score (text, true starts, predicted starts): `mcc` and `f` on plain gaps, and `rate` on all breaks."""
    outcomes: Counter[tuple[bool, bool]] = Counter()
    true_breaks = predicted_breaks = 0
    for text, true_starts, predicted_starts in documents:
        true, predicted = set(true_starts) - {0}, set(predicted_starts) - {0}
        outcomes.update((gap.end() in true, gap.end() in predicted) for gap in _PLAIN_GAP.finditer(text))
        true_breaks += len(true)
        predicted_breaks += len(predicted)
    hit, miss, extra, quiet = (outcomes[true, predicted] for true in (True, False) for predicted in (True, False))
    spread = math.sqrt((hit + extra) * (hit + miss) * (quiet + extra) * (quiet + miss))
    return {
        "mcc": (hit * quiet - extra * miss) / spread if spread else 0.0,
        "f": 2 * hit / (2 * hit + extra + miss) if hit else 0.0,
        "rate": predicted_breaks / true_breaks if true_breaks else 0.0,
    }


def score_topics(documents: Iterable[tuple[str, Iterable[int], Iterable[int]]]) -> dict[str, float]:
    """Score (text, true starts, predicted starts): exact `f`, `rate`, and `pk` over the sentences that stops end."""
    hits = true_breaks = predicted_breaks = errors = windows = 0
    for text, true_starts, predicted_starts in documents:
        true, predicted = set(true_starts) - {0}, set(predicted_starts) - {0}
        hits += len(true & predicted)
        true_breaks += len(true)
        predicted_breaks += len(predicted)
        if gaps := sorted(true | {stop.end() for stop in _STOP.finditer(text)}):
            middles = [(before + after) / 2 for before, after in pairwise(gaps)]
            moved = {gaps[bisect_left(middles, start)] for start in predicted}
            outcomes = window_errors([gap in true for gap in gaps], [gap in moved for gap in gaps])
            errors, windows = errors + sum(outcomes), windows + len(outcomes)
    return {
        "f": 2 * hits / (true_breaks + predicted_breaks) if hits else 0.0,
        "pk": errors / windows if windows else 0.0,
        "rate": predicted_breaks / true_breaks if true_breaks else 0.0,
    }


def window_errors(true: Sequence[bool], predicted: Sequence[bool]) -> list[bool]:
    """Whether the breaks disagree about each two sentences k apart being in one topic. The mean of these is Pk.

    k is half the mean true topic, and at least 2.
    """
    k = max(2, round((len(true) + 1) / (sum(true) + 1) / 2))
    ours, theirs = ([0, *accumulate(breaks)] for breaks in (predicted, true))
    return [(ours[i] == ours[i + k]) != (theirs[i] == theirs[i + k]) for i in range(len(ours) - k)]
