"""How far the words, and their meanings, shift at each gap of a run of sentences."""

from typing import Any

import numpy as np

from ..context.inputs import OPS, Matrix
from .cohesion import forgetting, recall
from .lexicon import Lexicon
from .terms import Terms

# Numbers of sentences on one side of a gap. Saved models depend on these tables and constants.
_SPANS = np.array([1, 2, 4, 8, 16])
_HORIZONS = np.array([1, 2, 4, 8, 16, 32])
_CONCENTRATION = 500
# A word this probable counts half toward its sentence's meaning.
_COMMON = 1e-4


class Shifts:
    def __init__(self, terms: Terms, lexicon: Lexicon) -> None:
        rows, rarities = lexicon.look_up(terms.keys)
        # Zipf's law gives a word's probability from its rank. One that this text uses throughout is common here too.
        general = np.exp(-rarities) / 6
        shares = (general + terms.frequencies / (len(terms.term) + 2000)) / 2
        self._sizes = terms.sizes
        self._recalled = recall(terms, shares, _CONCENTRATION)
        self.forgotten = forgetting(self._recalled)
        weights = (_COMMON / (_COMMON + general)).astype(np.float32)
        vectors: Any = (weights[:, None] * lexicon.vectors_at(rows))[terms.term[terms.sentence.argsort(kind="stable")]]
        #: For each sentence, the weighted sum of its terms' vectors.
        self.meanings: Matrix = np.zeros((terms.count, vectors.shape[1]), np.float32)
        if len(vectors):
            self.meanings = OPS.reduce_sum(vectors, terms.sizes.astype(np.int32))

    def measures(self) -> Matrix:
        """Shaped (sentences, measures): what a break would cost in cohesion, and how alike its two sides are."""
        n = len(self._sizes)
        gaps, sizes = np.arange(n)[:, None], np.append(0, self._sizes.cumsum())
        costs = self.forgotten[:, _HORIZONS - 1] / np.sqrt(sizes.take(gaps + _HORIZONS, mode="clip") - sizes[gaps] + 5)
        echoes = self._recalled[:, _HORIZONS[1:] - 1] / np.sqrt(self._sizes[:, None] + 3)

        totals = np.zeros((n + 1, self.meanings.shape[1]), np.float32)
        self.meanings.cumsum(axis=0, out=totals[1:])
        sides = totals.take(gaps + np.append(-_SPANS, _SPANS), axis=0, mode="clip") - totals[:n, None]
        lengths = np.sqrt(np.einsum("nsv,nsv->ns", sides, sides) + 0.5)
        left, right = slice(len(_SPANS)), slice(len(_SPANS), None)
        cosines = -(sides[:, left] @ sides[:, right].transpose(0, 2, 1)) / (
            lengths[:, left, None] * lengths[:, None, right]
        )
        return np.concatenate([costs / 2, echoes / 2, 3 * cosines.reshape(n, -1) - 1.5], axis=1, dtype=np.float32)
