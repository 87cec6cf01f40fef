"""Models keep their words as sorted arrays of hashes."""

import weakref
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..arrays import Hashes, Ints

Keys = NDArray[np.uint32]

_LOW_BITS, _SEVERAL = 12, 0xFFFFFFFF
_buckets: dict[int, Keys] = {}


def shorten(hashes: Hashes) -> Keys:
    """The high half of each hash, which tells a few hundred thousand words apart well enough."""
    return (hashes >> np.uint64(32)).astype(np.uint32)


def find(vocabulary: NDArray[Any], keys: NDArray[Any]) -> tuple[Ints, NDArray[np.bool_]]:
    """Each key's index, and whether it is really there."""
    # Keys in order are found faster by more than it takes to sort them.
    order, at = keys.argsort(), np.empty(len(keys), np.int64)
    at[order] = vocabulary.searchsorted(keys[order], side="right") - 1
    return at, vocabulary[at] == keys


def find_rows(vocabulary: Keys, keys: Keys) -> Keys:
    """Each key's index, or 0 if it is not there. A key's top bits nearly always tell, which saves a search."""
    if (buckets := _buckets.get(id(vocabulary))) is None:
        tops = vocabulary >> _LOW_BITS
        buckets = np.zeros(1 << 32 - _LOW_BITS, np.uint32)
        buckets[tops] = np.arange(len(tops))
        buckets[tops[1:][tops[1:] == tops[:-1]]] = _SEVERAL
        _buckets[id(vocabulary)] = buckets
        weakref.finalize(vocabulary, _buckets.pop, id(vocabulary), None)
    rows = buckets.take(keys >> _LOW_BITS)
    shared = (rows == _SEVERAL).nonzero()[0]
    rows[shared] = vocabulary.searchsorted(keys[shared], side="right") - 1
    return rows * (vocabulary.take(rows) == keys)
