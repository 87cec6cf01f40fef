"""Whether one model is really better than another."""

from collections.abc import Mapping

import numpy as np
from scipy.special import bdtrc

from ..arrays import Flags, Floats
from .measures import measure

RESAMPLES = 2000
#: With fewer documents a bootstrap gives intervals that are far too narrow.
FEWEST_DOCUMENTS = 5

#: Each count, with a value for each document.
Counts = Mapping[str, Floats]


def wins_and_losses(ours: Flags, theirs: Flags) -> tuple[int, int]:
    """Given where each of two models is right: at how many gaps only the first is, and only the second."""
    return int((ours > theirs).sum()), int((ours < theirs).sum())


def sign_test(wins: int, losses: int) -> float:
    """The chance of this many wins or more, if each disagreement were a coin toss."""
    return float(bdtrc(wins - 1, wins + losses, 0.5)) if wins else 1.0


def bootstrap(first: Counts, second: Counts) -> dict[str, list[float]] | None:
    """For each measure, a 95% interval for the second's score less the first's. Both get the same documents."""
    if (documents := len(first["hits"])) < FEWEST_DOCUMENTS:
        return None
    random, table = np.random.default_rng(0), np.array([list(first.values()), list(second.values())])
    draws = (np.bincount(random.integers(documents, size=documents), minlength=documents) for _ in range(RESAMPLES))
    totals = np.stack([table @ draw.astype(np.float64) for draw in draws], axis=-1)
    before, after = (measure(dict(zip(first, counts, strict=True))) for counts in totals)
    return {name: np.percentile(after[name] - before[name], [2.5, 97.5]).tolist() for name in before}
