"""Significance tests for the difference between two models: a sign test and a paired bootstrap."""

from collections.abc import Mapping

import numpy as np
from scipy.special import bdtrc

from ..arrays import Flags, Floats
from .measures import from_counts

RESAMPLES = 2000
#: With fewer documents a bootstrap gives intervals that are far too narrow.
MIN_DOCUMENTS = 5

#: Each count, with shape (documents,).
Counts = Mapping[str, Floats]


def wins_and_losses(first: Flags, second: Flags) -> tuple[int, int]:
    """The number of gaps where only the first model is correct, and only the second, given a flag for each gap."""
    return int((first > second).sum()), int((first < second).sum())


def sign_test(wins: int, losses: int) -> float:
    """The one-sided p-value: the chance of this many wins or more, if each disagreement were a coin toss."""
    return float(bdtrc(wins - 1, wins + losses, 0.5)) if wins else 1.0


def bootstrap(first: Counts, second: Counts) -> dict[str, list[float]] | None:
    """For each measure, a 95% interval for the second model's score less the first's; None with too few documents."""
    if (documents := len(first["tp"])) < MIN_DOCUMENTS:
        return None
    random = np.random.default_rng(0)
    table = np.array([list(first.values()), list(second.values())])
    draws = (np.bincount(random.integers(documents, size=documents), minlength=documents) for _ in range(RESAMPLES))
    totals = np.stack([table @ draw.astype(np.float64) for draw in draws], axis=-1)
    first_scores, second_scores = (from_counts(dict(zip(first, counts, strict=True))) for counts in totals)
    return {
        name: np.percentile(second_scores[name] - score, [2.5, 97.5]).tolist() for name, score in first_scores.items()
    }
