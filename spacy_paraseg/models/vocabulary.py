"""Models keep their words as arrays of hashes."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..arrays import Flags, Hashes, Ints

Keys = NDArray[np.uint32]


def shorten(hashes: Hashes) -> Keys:
    """The high half of each hash, which tells a few hundred thousand words apart well enough."""
    return (hashes >> 32).astype(np.uint32)


def find(vocabulary: NDArray[Any], keys: NDArray[Any]) -> tuple[Ints, Flags]:
    """Each key's index in a sorted vocabulary, and whether it is really there."""
    # Keys in order are found faster by more than it takes to sort them.
    order, indices = keys.argsort(), np.empty(len(keys), np.int64)
    indices[order] = vocabulary.searchsorted(keys[order], side="right") - 1
    return indices, vocabulary[indices] == keys
