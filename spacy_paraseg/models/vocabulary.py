"""Models keep their words as sorted arrays of hashes."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..text.tokens import Hashes, Ints

Keys = NDArray[np.uint32]


def shorten(hashes: Hashes) -> Keys:
    """The high half of each hash, which tells a few hundred thousand words apart well enough."""
    return (hashes >> np.uint64(32)).astype(np.uint32)


def find(vocabulary: NDArray[Any], keys: NDArray[Any]) -> tuple[Ints, NDArray[np.bool_]]:
    """Each key's index, and whether it is really there."""
    # Keys in order are found faster by more than it takes to sort them.
    order, at = keys.argsort(), np.empty(len(keys), np.int64)
    at[order] = vocabulary.searchsorted(keys[order], side="right") - 1
    return at, vocabulary[at] == keys
