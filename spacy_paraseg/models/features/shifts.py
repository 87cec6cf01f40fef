"""How far the words, and their meanings, shift at each gap."""

from typing import Any

import numpy as np
from thinc.api import NumpyOps

from ...arrays import Floats, Matrix
from .cohesion import boundary_log_likelihood_ratios, word_history_gains
from .lexicon import Lexicon
from .terms import Terms

# Numbers of sentences on one side of a gap. Saved models depend on these tables and constants.
_SPANS = np.array([1, 2, 4, 8, 16])
_HORIZONS = np.array([1, 2, 4, 8, 16, 32])
_CONCENTRATION = 500
# A word this probable counts half toward its sentence's vector, as in smooth inverse frequency weighting.
_COMMON = 1e-4
_OPS = NumpyOps()
SHIFT_MEASURES = 2 * len(_HORIZONS) - 1 + len(_SPANS) ** 2


class Shifts:
    """Lexical cohesion and sentence vectors, for the sentences of a batch of passages."""

    def __init__(self, terms: Terms, lexicon: Lexicon) -> None:
        self._terms = terms
        rows, rarities = lexicon.look_up(terms.keys)
        # Zipf's law gives a word's probability from its rank. One that a passage uses throughout is common there too.
        in_general = np.exp(-rarities) / 6
        passage_sizes = np.bincount(terms.passage, terms.sizes)
        prior = (in_general + terms.frequencies / (passage_sizes[terms.key_passage] + 2000)) / 2
        self._history_gains = word_history_gains(terms, prior, _CONCENTRATION)
        #: As `boundary_log_likelihood_ratios` gives them.
        self.cohesion = boundary_log_likelihood_ratios(self._history_gains)
        weights = (_COMMON / (_COMMON + in_general)).astype(np.float32)
        weighted: Any = (weights[:, None] * lexicon.vectors_at(rows))[terms.term[terms.sentence.argsort(kind="stable")]]
        #: For each sentence, the weighted sum of its terms' vectors.
        self.vectors: Floats = np.zeros((terms.count, weighted.shape[1]))
        if len(weighted):
            self.vectors += _OPS.reduce_sum(weighted, terms.sizes.astype(np.int32))

    def measures(self) -> Matrix:
        """Shaped (sentences, SHIFT_MEASURES): what a break costs in cohesion, and how alike its two sides are."""
        terms = self._terms
        gaps, first = np.arange(terms.count)[:, None], terms.first[:, None]
        stop = first + terms.lengths[terms.passage, None]
        words_before = np.concatenate([[0], terms.sizes.cumsum()])
        words_ahead = words_before[np.minimum(gaps + _HORIZONS, stop)] - words_before[gaps]
        costs = self.cohesion[:, _HORIZONS - 1] / np.sqrt(words_ahead + 5)
        gains = self._history_gains[:, _HORIZONS[1:] - 1] / np.sqrt(terms.sizes[:, None] + 3)

        totals = np.zeros((terms.count + 1, self.vectors.shape[1]))
        self.vectors.cumsum(axis=0, out=totals[1:])
        left = totals[:-1, None] - totals.take(np.maximum(gaps - _SPANS, first), axis=0)
        right = totals.take(np.minimum(gaps + _SPANS, stop), axis=0) - totals[:-1, None]
        left_norms, right_norms = (np.sqrt(np.vecdot(side, side) + 0.5) for side in (left, right))
        cosines = (left @ right.mT) / (left_norms[:, :, None] * right_norms[:, None])
        columns = [costs / 2, gains / 2, 3 * cosines.reshape(terms.count, -1) - 1.5]
        return np.concatenate(columns, axis=1, dtype=np.float32)
