"""The log-odds of any model at a gap, attributed by masking parts of the two sentences."""

from itertools import product
from math import comb

import numpy as np

from ..models.base import GapModel
from ..models.passages import Passage
from ..text.tokens.tags import PUNCTUATION
from ..text.view import View
from .probes import Word, score_probes, unknown_word, words_of
from .wording import BASELINE, Contribution, Wording, side


def shapley_contributions(model: GapModel, view: View, gap: int, whole: float, reach: int) -> list[Contribution]:
    """Each part's Shapley value among `reach` sentences each way, and then the rest of the gap's log-odds, `whole`."""
    near = slice(max(0, gap - reach), gap + reach)
    sentences, wording, after = words_of(view, near), Wording(Passage.of(view, near)), gap - near.start
    ending, opening = wording.around(after - 1, "end"), wording.around(after, "start")
    parts = {
        f"{side(-1)} {wording.part(after - 1, 'end')}": ending,
        f"the other words of the {side(-1)}": wording.tokens(after - 1)[: -len(ending)],
        f"{side(1)} {wording.part(after, 'start')}": opening,
        f"the other words of the {side(1)}": wording.tokens(after)[len(opening) :],
    }
    parts = {name: tokens for name, tokens in parts.items() if tokens}

    def showing(shown: tuple[bool, ...]) -> list[list[Word]]:
        hidden = {
            token for tokens, is_shown in zip(parts.values(), shown, strict=True) for token in tokens if not is_shown
        }
        return [
            [_hide(word) if token in hidden else word for token, word in zip(wording.tokens(i), words, strict=True)]
            for i, words in enumerate(sentences)
        ]

    choices = list(product((False, True), repeat=len(parts)))
    weights = _shapley(np.array(choices)) @ score_probes(model, map(showing, choices), after)
    rest = Contribution(BASELINE, whole - float(weights.sum()))
    return [rest, *map(Contribution, parts, weights.tolist(), strict=False)]


def _hide(word: Word) -> Word:
    return word if PUNCTUATION[word.tag] else unknown_word(len(word.text))


def _shapley(shown: np.ndarray) -> np.ndarray:
    """Shaped (parts, choices): what each choice's score counts for in each part's value."""
    parts = shown.shape[1]
    others = shown.sum(axis=1) - shown.T
    orders = np.array([parts * comb(parts - 1, count) for count in range(parts)])
    return np.where(shown.T, 1, -1) / orders[others]
