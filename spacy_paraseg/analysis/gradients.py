"""A gap's log-odds, attributed to the network's inputs by integrated gradients.

The path runs from a text in which every sentence is this text's average one, to the real one.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
from thinc.types import Ragged

from ..arrays import Floats
from ..models.features.lexicon import VECTOR_WIDTH
from ..models.features.measures import KINDS
from ..models.features.shifts import SHIFT_MEASURES
from ..models.network.inputs import BAGS, CUE_GROUPS
from ..models.network.model import NetworkClassifier
from .descriptions import Contribution, Describer, sentence_at, side

_STEPS = 16
#: The two ends of the path, and then the middle of each step.
_PATH = np.array([0, 1, *(np.arange(_STEPS) + 0.5) / _STEPS], np.float32)[:, None, None]
# A network with word vectors has the last two kinds too.
_KINDS = KINDS | {"shifts": SHIFT_MEASURES, "vectors": VECTOR_WIDTH}
_KIND_STARTS = np.cumsum([0, *_KINDS.values()])[:-1]


class IntegratedGradients:
    """Attributes the log-odds at the gaps of one passage."""

    def __init__(self, model: NetworkClassifier, describer: Describer) -> None:
        network, inputs = model.network, model.network.read([describer.passage])
        # A copy, since thinc's layers add up their gradients.
        self._encoder, self._reach = network.encoder.copy(), network.config.depth
        self._output, self._bias = model.output_weights()
        self._describer, self._embedding_columns = describer, BAGS * network.config.vector_width
        self._rows = network.embed(inputs).astype(np.float32)
        self._average = self._rows.mean(axis=0)
        *cues, self._words = network.item_embeddings(inputs)
        # A bag's embedding is the mean of its items'. Each cue is compared with its average in this text.
        shaped = [own.reshape(len(self._rows), size, -1) / size for own, size in zip(cues, CUE_GROUPS, strict=True)]
        self._cues = [own - own.mean(axis=0) for own in shaped]

    def at(self, gap: int) -> tuple[float, list[Contribution]]:
        """The baseline, and the contributions of the two sentences on each side. A cue may come several times."""
        first = max(0, gap - self._reach)
        changes: Any = self._rows[first : gap + self._reach + 1] - self._average
        base, whole, gradients = self._follow_path(changes, gap - first)
        attributions = changes * gradients
        found: list[Contribution] = []
        for position in (-1, 1):
            row = sentence_at(gap, position) - first
            found += self._of_neighbour(gap, position, attributions[row], gradients[row])
        totals = attributions.sum(axis=1)
        for position in (-2, 2):
            if 0 <= (sentence := sentence_at(gap, position)) < len(self._rows):
                opening = self._describer.part(sentence, "start")
                found.append(Contribution(f"{side(position)}, which {opening}", totals[sentence - first]))
        further = totals[: max(0, gap - first - 2)].sum() + totals[gap - first + 2 :].sum()
        weights = np.array([further, *(contribution.weight for contribution in found)], np.float64)
        rest, *near = _rescaled_to(weights, whole - base).tolist()
        return base + rest, list(map(Contribution, (contribution.cue for contribution in found), near, strict=False))

    def _follow_path(self, changes: Floats, row: int) -> tuple[float, float, Floats]:
        """The row's log-odds at the path's two ends, and their mean gradient along it."""
        inputs: Any = (self._average + _PATH * changes).reshape(-1, changes.shape[1])
        lengths: Any = np.full(len(_PATH), len(changes), np.int32)
        features: Any
        features, to_input_gradient = self._encoder(Ragged(inputs, lengths), is_train=False)
        d_features: Any = np.zeros_like(features.data)
        d_features[row :: len(changes)] = self._output
        base, whole = (features.data[row :: len(changes)][:2] @ self._output + self._bias).tolist()
        gradients = to_input_gradient(Ragged(d_features, lengths)).data.reshape(len(_PATH), *changes.shape)
        return base, whole, gradients[2:].mean(axis=0)

    def _of_neighbour(self, gap: int, position: int, attributions: Floats, gradient: Floats) -> Iterator[Contribution]:
        """Divide the attributions of a sentence beside the gap among its cues, words and kinds of measure."""
        describer, sentence, name = self._describer, sentence_at(gap, position), side(position)
        *by_group, by_word = gradient[: self._embedding_columns].reshape(BAGS, -1)
        cues = np.concatenate([own[sentence] @ group for own, group in zip(self._cues, by_group, strict=True)])
        for number, weight in enumerate(cues):
            yield Contribution(f"{name} {describer.cue(sentence, number)}", weight)
        tokens = describer.tokens(sentence)
        words = self._words[tokens.start : tokens.stop] @ by_word / max(1, len(tokens))
        for token, weight in zip(tokens, words, strict=True):
            yield Contribution(f"{name} has the word {describer.word(token)}", weight)
        bag = slice(self._embedding_columns - len(by_word), self._embedding_columns)
        yield Contribution(f"{name} lacks the text's other words", attributions[bag].sum() - words.sum())
        measures = {
            "length": f"{name} has {describer.words.chars[sentence]:.0f} characters",
            "position": "the gap's place in the text",
            "tags": f"the parts of speech in the {name}",
            "repetition": f"repetition nearby; the two sentences share {describer.shared_words(gap)}",
            "parallelism": f"whether other sentences open or end like the {name}",
            "shifts": "how far the subject shifts here",
            "vectors": f"the subject of the {name}",
        }
        dense = attributions[self._embedding_columns :]
        for kind, columns in zip(_KINDS, np.split(dense, _KIND_STARTS[1:]), strict=True):
            yield Contribution(measures[kind], columns.sum())


def _rescaled_to(weights: Floats, total: float) -> Floats:
    """Make the weights add up to `total`. The error of the numerical integral is shared in proportion to their size."""
    return weights + (total - weights.sum()) * abs(weights) / (abs(weights).sum() or 1)
