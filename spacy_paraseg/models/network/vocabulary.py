"""Which cues and words have an embedding, and a hash table from each to its row."""

from collections.abc import Sequence

import numpy as np

from ..vocabulary import Keys
from .inputs import BAGS, SentenceInputs

# A key's top bits choose its slot. The slot holds the key's other bits, and then its row.
_SLOT_BITS = 20
_CHECK_BITS = 32 - _SLOT_BITS
#: With more keys than this, too many would want the same slot.
MAX_ROWS = 500_000


class Vocabulary:
    """Each bag has its own embedding table, whose row 0 stands for all the keys that it lacks."""

    def __init__(self, keys: Sequence[Keys]) -> None:
        """`keys[bag][i]` has row `i + 1`. No two keys may share a slot."""
        self.keys = list(keys)
        self._slots = np.zeros(1 << _SLOT_BITS, np.uint32)
        for own in keys:
            self._slots[own >> _CHECK_BITS] = own << _SLOT_BITS | np.arange(1, len(own) + 1, dtype=np.uint32)

    @classmethod
    def empty(cls) -> Vocabulary:
        return cls([np.zeros(0, np.uint32)] * BAGS)

    def __reduce__(self) -> tuple[type, tuple[list[Keys]]]:
        return Vocabulary, (self.keys,)

    def rows(self, keys: Keys, bag: int) -> Keys:
        """Each key's row in one bag's table."""
        # Where the other bits match, they cancel and leave the row. Otherwise the result is far too large.
        rows = self._slots.take(keys >> _CHECK_BITS) ^ keys << _SLOT_BITS
        return rows * (rows <= len(self.keys[bag]))

    def extended(
        self, documents: Sequence[SentenceInputs], weights: Sequence[float], size: int, min_documents: int
    ) -> Vocabulary:
        """A vocabulary with up to `size` more keys: those that the most documents have, counted by their weights."""
        candidates = []
        for bag in range(BAGS):
            found = [np.unique(document.bags()[bag][0]) for document in documents]
            keys, which, counts = np.unique(np.concatenate(found), return_inverse=True, return_counts=True)
            merits = np.bincount(which, np.repeat(weights, list(map(len, found))))
            usable = (counts >= min_documents) & (self._slots[keys >> _CHECK_BITS] == 0)
            candidates.append((keys[usable], merits[usable], np.full(usable.sum(), bag)))
        keys, merits, bags = map(np.concatenate, zip(*candidates, strict=True))
        ranked = np.argsort(-merits, kind="stable")
        # Of the keys that want one slot, the commonest gets it.
        _, winners = np.unique(keys[ranked] >> _CHECK_BITS, return_index=True)
        chosen = ranked[np.sort(winners)[:size]]
        return Vocabulary([np.append(own, keys[chosen[bags[chosen] == bag]]) for bag, own in enumerate(self.keys)])
