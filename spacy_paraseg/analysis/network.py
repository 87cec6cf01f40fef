"""The context network's part of a gap's log-odds, shared out among its inputs by integrated gradients.

The path runs from a text in which every sentence is this text's average one, to the real one.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
from thinc.api import Model

from ..arrays import Floats
from ..models.context.encoder import encode, reach
from ..models.context.inputs import CUE_GROUPS, VECTORS, Inputs, Matrix
from ..models.context.network import parameters
from ..models.features.measures import KINDS
from .wording import Contribution, Wording, sentence_at, side

_STEPS = 16
#: The two ends of the path, and then the middle of each step.
_PATH = np.array([0, 1, *(np.arange(_STEPS) + 0.5) / _STEPS], np.float32)[:, None, None]
_VECTOR_OF_CUE = np.repeat(np.arange(CUE_GROUPS.size), CUE_GROUPS[0])
_KIND_STARTS = np.cumsum([0, *KINDS.values()])[:-1]


class NetworkShares:
    def __init__(self, network: Model, weights: Floats, wording: Wording) -> None:
        """The last of the classifier's `weights` are those for the network's features."""
        recipe, (vocabulary, self._table, self._scale, self._layers) = network.attrs["recipe"], parameters(network)
        self._output = (weights[-recipe["width"] :] * recipe["width"] ** -0.5).astype(np.float32)
        self._reach, self._vector_columns = reach(recipe["depth"]), VECTORS * recipe["vector_width"]
        self._wording, self._inputs = wording, Inputs.of(wording.words).looked_up(vocabulary)
        self._rows = self._inputs.embedded(self._table, self._scale)
        self._average = self._rows.mean(axis=0)
        self._average_cues = self._table[self._inputs.cues].mean(axis=0)

    def at(self, gap: int) -> tuple[float, list[Contribution]]:
        """The part that is owed to no sentence near the gap, and the parts that are. A cue may come several times."""
        first = max(0, gap - self._reach)
        changes = self._rows[first : gap + self._reach + 1] - self._average
        base, whole, gradients = self._follow_path(changes, gap - first)
        shares = changes * gradients
        found: list[Contribution] = []
        for position in (-1, 1):
            row = sentence_at(gap, position) - first
            found += self._of_neighbour(gap, position, shares[row], gradients[row])
        totals = shares.sum(axis=1)
        for position in (-2, 2):
            if 0 <= (sentence := sentence_at(gap, position)) < len(self._rows):
                opening = self._wording.part(sentence, "start")
                found.append(Contribution(f"{side(position)}, which {opening}", totals[sentence - first]))
        further = totals[: max(0, gap - first - 2)].sum() + totals[gap - first + 2 :].sum()
        weights = np.array([further, *(contribution.weight for contribution in found)], np.float64)
        rest, *near = _mended(weights, whole - base).tolist()
        return base + rest, list(map(Contribution, (contribution.cue for contribution in found), near, strict=False))

    def _follow_path(self, changes: Matrix, row: int) -> tuple[float, float, Matrix]:
        """The row's log-odds at the path's two ends, and their mean gradient along it."""
        inputs: Any = (self._average + _PATH * changes).reshape(-1, changes.shape[1])
        features, backprop = encode(self._layers, inputs, np.full(len(_PATH), len(changes)))
        d_features = np.zeros_like(features)
        d_features[row :: len(changes)] = self._output
        base, whole = (features[row :: len(changes)][:2] @ self._output).tolist()
        return base, whole, backprop(d_features)[0].reshape(len(_PATH), *changes.shape)[2:].mean(axis=0)

    def _of_neighbour(self, gap: int, position: int, shares: Matrix, gradient: Matrix) -> Iterator[Contribution]:
        wording, sentence, name = self._wording, sentence_at(gap, position), side(position)
        vectors = gradient[: self._vector_columns].reshape(VECTORS, -1) * self._scale
        cues = ((self._table[self._inputs.cues[sentence]] - self._average_cues) * vectors[_VECTOR_OF_CUE]).sum(axis=1)
        for number, weight in enumerate(cues):
            yield Contribution(f"{name} {wording.cue(sentence, number)}", weight)
        tokens = wording.tokens(sentence)
        words = self._table[self._inputs.words[tokens.start : tokens.stop]] @ vectors[-1] / max(1, len(tokens)) ** 0.5
        for token, weight in zip(tokens, words, strict=True):
            yield Contribution(f"{name} has the word {wording.word(token)}", weight)
        bag = slice(self._vector_columns - vectors.shape[1], self._vector_columns)
        yield Contribution(f"{name} lacks the text's other words", shares[bag].sum() - words.sum())
        measures = {
            "length": f"{name} has {wording.words.chars[sentence]:.0f} characters",
            "place": "the gap's place in the text",
            "tags": f"the parts of speech in the {name}",
            "repeats": f"repetition nearby; the two sentences share {wording.shared_words(gap)}",
            "echoes": f"whether other sentences open or end like the {name}",
        }
        for kind, weight in zip(KINDS, np.add.reduceat(shares[self._vector_columns :], _KIND_STARTS), strict=True):
            yield Contribution(measures[kind], weight)


def _mended(weights: Floats, total: float) -> Floats:
    """A sum over steps is a little off the integral. The difference goes to the cues by their size."""
    return weights + (total - weights.sum()) * abs(weights) / (abs(weights).sum() or 1)
