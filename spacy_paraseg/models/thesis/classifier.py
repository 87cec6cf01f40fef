"""A classifier over each gap's feature sets and, if it has one, a frozen network's features."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from typing import Protocol, Self

import numpy as np
from scipy.sparse import csr_array, hstack, vstack

from ...arrays import Floats
from ...text.view import View
from ..base import GapModel, LabelledView, Saveable, State
from ..features.words import Words
from ..passages import Passage, passages_to_learn, score_free_gaps
from . import feature_sets, fitting


class FrozenNetwork(Protocol):
    """A trained sentence network, as a source of features."""

    def features(self, passages: Sequence[Passage]) -> Floats:
        """Shaped (sentences, features), with rows of about unit length."""

    def save(self) -> State: ...


@dataclass(frozen=True, kw_only=True)
class ClassifierConfig:
    """docs/models.md describes each setting."""

    is_svm: bool
    features: list[str]
    C: float
    degree: int = 1
    calibrated: bool = True

    def __post_init__(self) -> None:
        feature_sets.choose_sets(self.features)
        if not (self.C > 0 and self.degree >= 1):
            raise ValueError(f"C must be above 0 and degree 1 or more, not {self.C} and {self.degree}")


class FeatureClassifier(GapModel[Floats], name="feature classifier"):
    """Maximum entropy or an SVM, as `config` says. `network` adds its features, and is not trained."""

    def __init__(self, config: ClassifierConfig, network: FrozenNetwork | None) -> None:
        if not config.features and network is None:
            raise ValueError("the model needs a set in features, or a context")
        self.config, self.network = config, network
        self.frozen_reason = getattr(network, "frozen_reason", "")
        self.reads_annotations = bool({feature_sets.ANSWER_SET, feature_sets.PARSE_SET} & set(config.features))
        #: What `fitting` gave and, under "columns", the hashed features that training saw, in order.
        self.parameters: fitting.Parameters = {}

    def score(self, views: Sequence[View]) -> list[Floats]:
        return score_free_gaps(self._score_passages, views)

    def _score_passages(self, passages: list[Passage]) -> Floats:
        designs = (
            self._design(self._hashed_features(passage), self._network_features(passage)) for passage in passages
        )
        return np.concatenate([fitting.log_odds(design, self.parameters, self.config.degree) for design in designs])

    def fit(self, examples: Iterable[LabelledView]) -> None:
        hashed, dense, labels, weights = [], [], [], []
        for example in examples:
            for passage in passages_to_learn(example.view) if example.breaks is not None else ():
                hashed.append(self._hashed_features(passage))
                dense.append(self._network_features(passage))
                # A passage's first sentence has no gap before it.
                labels += np.asarray(example.breaks)[passage.sentences][1:].tolist()
                weights += [example.weight] * (len(passage.starts) - 1)
        if min(sum(labels), len(labels) - sum(labels)) < fitting.FOLDS:
            raise ValueError(f"too little to learn from: {sum(labels)} breaks among {len(labels)} gaps")
        config, self.parameters = self.config, {}
        if config.features:
            self.parameters["columns"] = np.unique(np.concatenate([matrix.indices for matrix in hashed]))
        designs = [self._design(*features)[1:] for features in zip(hashed, dense, strict=True)]
        data = vstack(designs, format="csr") if config.features else np.concatenate(designs)
        if config.is_svm:
            self.parameters |= fitting.fit_svm(
                data,
                np.array(labels),
                np.array(weights),
                C=config.C,
                degree=config.degree,
                calibrated=config.calibrated,
            )
        else:
            self.parameters |= fitting.fit_maxent(data, np.array(labels), np.array(weights), C=config.C)
        self.is_trained = True

    def _hashed_features(self, passage: Passage) -> csr_array:
        return feature_sets.feature_matrix(Words([passage]), self.config.features) if self.config.features else None

    def _network_features(self, passage: Passage) -> Floats | None:
        return self.network.features([passage]) if self.network else None

    def _design(self, hashed: csr_array | None, dense: Floats | None) -> fitting.Design:
        """Return one passage's design matrix: the hashed features that training saw, and then the network's."""
        if hashed is None:
            return dense
        known = feature_sets.select_columns(hashed, self.parameters["columns"])
        return known if dense is None else hstack([known, csr_array(dense)], format="csr")

    def to_state(self) -> State:
        network = self.network.save() if self.network else None
        return {"config": asdict(self.config), "network": network, "parameters": self.parameters}

    @classmethod
    def from_state(cls, state: State) -> Self:
        model = cls(ClassifierConfig(**state["config"]), state["network"] and Saveable.restore(state["network"]))
        model.parameters = state["parameters"]
        return model
