"""The log-odds of the network or of a linear classifier at a gap, as the sum of what each cue adds."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, TypeIs

import numpy as np

from ..arrays import Floats, Ints
from ..models.base import GapModel
from ..models.network.model import NetworkClassifier
from ..models.passages import passages_to_score
from ..models.thesis.classifier import FeatureClassifier
from ..models.thesis.feature_sets import find_features
from ..models.vocabulary import find
from ..text.view import View
from .descriptions import BASELINE, Contribution, Describer
from .gradients import IntegratedGradients


def has_feature_weights(model: GapModel[Any]) -> TypeIs[FeatureClassifier]:
    """Whether it is a linear classifier on feature sets alone."""
    return isinstance(model, FeatureClassifier) and model.config.degree == 1 and model.network is None


def weights_and_bias(model: FeatureClassifier) -> tuple[Floats, float]:
    return np.asarray(model.parameters["weights"], np.float64), model.parameters["bias"].item()


class ActiveFeatures:
    """The features that a linear model finds at each gap of a passage."""

    def __init__(self, model: FeatureClassifier, describer: Describer) -> None:
        self._describer, (self._weights, self._bias) = describer, weights_and_bias(model)
        self._found = find_features(describer.words, model.config.features)
        columns = model.parameters["columns"]
        entries = [
            (found.gaps, found.columns, np.full(len(found.gaps), number), np.arange(len(found.gaps)))
            for number, found in enumerate(self._found)
        ]
        gaps, wanted, *origins = np.concatenate(entries, axis=1)
        weight_indices, known = find(columns, wanted)
        kept = np.flatnonzero(known & (gaps > 0) & (gaps < describer.words.count))
        kept = kept[np.unique(gaps[kept] * len(columns) + weight_indices[kept], return_index=True)[1]]
        #: For each feature that has a weight, once for each gap and in their order: the gap, and the weight's index.
        self.gaps: Ints = gaps[kept]
        self.weight_indices: Ints = weight_indices[kept]
        self._origins = np.array(origins).T[kept]

    def describe(self, index: int) -> str:
        number, entry = self._origins[index].tolist()
        return self._describer.feature(self._found[number], entry)

    def at(self, gap: int) -> tuple[float, list[Contribution]]:
        """The bias, and the weight of each of the gap's features."""
        own = range(*self.gaps.searchsorted([gap, gap + 1]))
        return self._bias, [Contribution(self.describe(i), self._weights[self.weight_indices[i]]) for i in own]


def additive_contributions(
    model: FeatureClassifier | NetworkClassifier, view: View, gaps: Sequence[int]
) -> Iterator[list[Contribution]]:
    """For each of the sorted `gaps`, contributions that add up to the model's log-odds there."""
    for passage in passages_to_score(view):
        first, scored = passage.sentences.start, passage.scored
        if not (inside := [gap - first for gap in gaps if scored.start <= gap - first < scored.stop]):
            continue
        describer = Describer(passage)
        method = (
            IntegratedGradients(model, describer)
            if isinstance(model, NetworkClassifier)
            else ActiveFeatures(model, describer)
        )
        for gap in inside:
            baseline, found = method.at(gap)
            totals: dict[str, float] = defaultdict(float)
            for contribution in found:
                totals[contribution.cue] += float(contribution.weight)
            yield [Contribution(BASELINE, baseline), *(Contribution(*item) for item in totals.items() if item[1])]
