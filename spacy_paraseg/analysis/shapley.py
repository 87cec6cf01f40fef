"""The log-odds of any model at a gap, attributed by masking parts of the two sentences."""

from itertools import product
from math import comb

import numpy as np

from ..models.base import GapModel
from ..models.passages import Passage
from ..text.tokens.tags import PUNCTUATION
from ..text.view import View
from .descriptions import BASELINE, Contribution, Describer, side
from .probes import Word, score_probes, unknown_word, words_of


def shapley_contributions(model: GapModel, view: View, gap: int, whole: float, reach: int) -> list[Contribution]:
    """The Shapley values of the ending before a gap, the opening after it, and the other words of each sentence.

    The model reads `reach` sentences on each side. What is left of the gap's log-odds, `whole`, is the baseline.
    """
    near = slice(max(0, gap - reach), gap + reach)
    sentences, describer, after = words_of(view, near), Describer(Passage.of(view, near)), gap - near.start
    ending, opening = describer.around(after - 1, "end"), describer.around(after, "start")
    parts = {
        f"{side(-1)} {describer.part(after - 1, 'end')}": ending,
        f"the other words of the {side(-1)}": describer.tokens(after - 1)[: -len(ending)],
        f"{side(1)} {describer.part(after, 'start')}": opening,
        f"the other words of the {side(1)}": describer.tokens(after)[len(opening) :],
    }
    parts = {name: tokens for name, tokens in parts.items() if tokens}

    def masked_probe(shown: tuple[bool, ...]) -> list[list[Word]]:
        masked = {
            token for tokens, is_shown in zip(parts.values(), shown, strict=True) for token in tokens if not is_shown
        }
        return [
            [_mask(word) if token in masked else word for token, word in zip(describer.tokens(i), words, strict=True)]
            for i, words in enumerate(sentences)
        ]

    coalitions = list(product((False, True), repeat=len(parts)))
    weights = _shapley_matrix(np.array(coalitions)) @ score_probes(model, map(masked_probe, coalitions), after)
    rest = Contribution(BASELINE, whole - float(weights.sum()))
    return [rest, *map(Contribution, parts, weights.tolist(), strict=False)]


def _mask(word: Word) -> Word:
    return word if PUNCTUATION[word.tag] else unknown_word(len(word.text))


def _shapley_matrix(shown: np.ndarray) -> np.ndarray:
    """The matrix from coalitions' scores to Shapley values. `shown` is boolean, shaped (coalitions, parts)."""
    parts = shown.shape[1]
    others = shown.sum(axis=1) - shown.T
    orders = np.array([parts * comb(parts - 1, count) for count in range(parts)])
    return np.where(shown.T, 1, -1) / orders[others]
