"""How well predicted breaks agree with the author's."""

import math
import re
from collections import Counter
from collections.abc import Iterable

# Breaks around dialogue are nearly free to find, so a plain gap is after a full stop and not before a quotation.
_PLAIN_GAP = re.compile(r"[。！？](?=[^。！？」』）「『])")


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
