"""A linear model's log-odds at a gap, as the sum of what each cue adds."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
from thinc.api import Model

from ..arrays import Floats, Ints
from ..models.features.sparse import find_features
from ..models.features.words import Words
from ..models.sample import Sample
from ..models.vocabulary import find
from .network import NetworkShares
from .wording import BASELINE, Contribution, Wording


def is_linear(model: Model) -> bool:
    return bool(model.attrs["recipe"].get("degree") == 1)


def weights_and_bias(model: Model) -> tuple[Floats, float]:
    return np.asarray(model.get_param("weights"), np.float64), np.asarray(model.get_param("bias")).item()


class FeatureReading:
    """What a model's feature sets find in a run of sentences."""

    def __init__(self, model: Model, wording: Wording) -> None:
        self._wording = wording
        self._found = find_features(wording.words, model.attrs["recipe"]["features"])
        columns = np.asarray(model.get_param("columns"))
        entries = [
            (found.gaps, found.columns, np.full(len(found.gaps), number), np.arange(len(found.gaps)))
            for number, found in enumerate(self._found)
        ]
        gaps, wanted, *origins = np.concatenate(entries, axis=1)
        slots, known = find(columns, wanted)
        kept = np.flatnonzero(known & (gaps > 0) & (gaps < wording.words.count))
        kept = kept[np.unique(gaps[kept] * len(columns) + slots[kept], return_index=True)[1]]
        #: For each feature that has a weight, once for each gap and in their order: the gap, and the weight's index.
        self.gaps: Ints = gaps[kept]
        self.slots: Ints = slots[kept]
        self._origins = np.array(origins).T[kept]

    def describe(self, index: int) -> str:
        number, entry = self._origins[index].tolist()
        return self._wording.feature(self._found[number], entry)


def weigh_linear(model: Model, sample: Sample, gaps: Sequence[int]) -> Iterator[list[Contribution]]:
    """For each of the gaps, which are in order."""
    weights, bias = weights_and_bias(model)
    for read, own in sample.runs():
        if not (inside := [gap - read.start for gap in gaps if own.start <= gap - read.start < own.stop]):
            continue
        wording = Wording(Words(sample, read))
        features = FeatureReading(model, wording) if model.attrs["recipe"]["features"] else None
        network = NetworkShares(model.layers[0], weights, wording) if model.layers else None
        for gap in inside:
            base, found = network.at(gap) if network else (0.0, [])
            if features:
                own_features = range(*features.gaps.searchsorted([gap, gap + 1]))
                found += [Contribution(features.describe(i), weights[features.slots[i]]) for i in own_features]
            totals: dict[str, float] = defaultdict(float)
            for contribution in found:
                totals[contribution.cue] += float(contribution.weight)
            start = Contribution(BASELINE, bias + base)
            yield [start, *(Contribution(cue, weight) for cue, weight in totals.items() if weight)]
