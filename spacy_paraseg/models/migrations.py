"""Opening the models that earlier releases saved. They divide as they did, and their networks learn no further."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
import srsly
from spacy.util import registry

from ..arrays import Floats, split_rows
from ..text.view import View
from .base import Saveable, State
from .features.lexicon import Lexicon
from .features.shifts import Shifts
from .network.inputs import SentenceInputs
from .passages import Passage
from .topics.levels import Calibration
from .topics.scores import TopicModel, TopicScores
from .topics.scoring import TopicScorer
from .vocabulary import find

_NO_TRAINING = (
    "the network of 0.1.0 (spacy_paraseg.Context.v1) still divides text but can't be trained; train a new model with "
    "a config of this release, or with spacy_paraseg.SentenceNetwork.v1 as CHANGELOG.md describes"
)
_DILATIONS = (1, 1, 2, 4)
# This layer also reads the mean over so many sentences each way.
_MEAN_LAYER, _MEAN_RADIUS = 2, 32


def from_format_1(saved: State, index: int = 0) -> State:
    """Convert a model that was saved as a tree of thinc nodes to the current state. An untrained one gives `{}`.

    `index` is the node at the model's root.
    """
    attrs = {name: srsly.msgpack_loads(value) for name, value in saved["attrs"][index].items()}
    params = {name: value for name, value in saved["params"][index].items() if value is not None}
    if not attrs["trained"]:
        return {}
    recipe, state = attrs["recipe"], {"threshold_shift": attrs.get("lean", 0.0)}
    state["started_from"] = attrs.get("started_from", "")
    network = {"type": "format 1 network", "weights": saved["params"][index + 1]} if recipe.get("context") else None
    if "encoder" in recipe:
        linear = from_format_1(saved, index + 1) if recipe["form"] == "window" else None
        return state | {"type": "bert", "config": recipe, "shim": saved["shims"][index][0], "linear": linear}
    if "kind" in recipe:
        config = {name: recipe[name] for name in ("features", "C", "degree")}
        config |= {"is_svm": recipe["kind"] != "maxent", "calibrated": recipe["kind"] != "svm margins"}
        return state | {"type": "feature classifier", "config": config, "network": network, "parameters": params}
    if recipe["method"] == "default":
        topics = {"network": network, "parameters": params, "state_words": attrs["state_words"]}
        return state | topics | {"type": "format 1 topics"}
    if "moves" in params:
        params["transitions"] = params.pop("moves")
        names = {"state_words": attrs["state_words"], "labels": attrs["labels"]}
        return state | names | {"type": "tajima", "config": recipe, "parameters": params}
    return state | {"type": "weightless topics", "method": recipe["method"]}


@registry.architectures("spacy_paraseg.Context.v1")
def make_format_1_network(
    width: int = 0,
    depth: int = 0,
    vector_width: int = 0,
    rows: int = 0,
    min_documents: int = 0,
    epochs: int = 0,
    learn_rate: float = 0,
    table_learn_rate: float = 0,
    weight_decay: float = 0,
    dropout: float = 0,
    word_dropout: float = 0,
) -> Format1Network:
    """The architecture in 0.1.0's configs. Its settings are ignored, since the file has the weights."""
    return Format1Network({})


class Format1Network(Saveable, name="format 1 network"):
    """The forward pass of format 1's context network."""

    frozen_reason = _NO_TRAINING

    def __init__(self, weights: State) -> None:
        self.weights = weights

    def features(self, passages: Sequence[Passage], shifts: Shifts | None = None) -> Floats:
        """Return the features of each gap, shaped (sentences, width). The topic model's network also reads `shifts`."""
        if not (weights := self.weights):
            raise ValueError(_NO_TRAINING)
        inputs, sums = SentenceInputs.of(passages), []
        for keys, counts in inputs.bags():
            rows, is_known = find(weights["vocabulary"], keys)
            totals = np.zeros((len(keys) + 1, weights["table"].shape[1]), np.int32)
            weights["table"][rows * is_known].cumsum(axis=0, out=totals[1:])
            sums.append(np.diff(totals[np.append(0, counts.cumsum())], axis=0) * weights["scale"].item())
        sums[-1] /= np.sqrt(np.maximum(inputs.word_counts, 1))[:, None]
        measures = [inputs.measures] if shifts is None else [inputs.measures, shifts.measures()]
        embedded = np.concatenate([*sums, *(columns.astype(np.float16) for columns in measures)], axis=1)
        return np.concatenate([self._encode(own) for own in split_rows(embedded, inputs.lengths)])

    def _encode(self, embedded: Floats) -> Floats:
        weights, index = self.weights, np.arange(len(embedded))
        state = np.maximum(embedded @ weights["W0"] + weights["b0"], 0)
        for layer in range(1, sum(name.startswith("W") for name in weights)):
            rows, dilation = _layer_norm(state), _DILATIONS[(layer - 1) % len(_DILATIONS)]
            padded = np.pad(rows, ((dilation, dilation), (0, 0)))
            window = [rows, padded[: len(rows)], padded[2 * dilation :]]
            if layer == _MEAN_LAYER:
                totals = np.pad(rows, ((1, 0), (0, 0))).cumsum(axis=0)
                low, high = np.maximum(index - _MEAN_RADIUS, 0), np.minimum(index + _MEAN_RADIUS + 1, len(rows))
                window.append((totals[high] - totals[low]) / (high - low)[:, None])
            state = state + np.maximum(np.hstack(window) @ weights[f"W{layer}"] + weights[f"b{layer}"], 0)
        return _layer_norm(state) / np.sqrt(state.shape[1])

    def to_state(self) -> State:
        return {"weights": self.weights}

    @classmethod
    def from_state(cls, state: State) -> Self:
        return cls(state["weights"])


def _layer_norm(rows: Floats) -> Floats:
    return (rows - rows.mean(axis=1, keepdims=True)) / np.sqrt(rows.var(axis=1, keepdims=True) + 1e-5)


class Format1TopicModel(TopicModel, name="format 1 topics"):
    """Format 1's default method, which had a network of its own."""

    method, learns_from, frozen_reason = "default", "topics", _NO_TRAINING

    def __init__(self, state: State) -> None:
        self._state, self.state_words = state, state.get("state_words", ())

    def score(self, views: Sequence[View]) -> list[TopicScores]:
        parameters = self._state["parameters"]
        calibration = Calibration(
            collection_weights=tuple(parameters["collection_weights"]),
            document_bias=(-0.4, 1.0),
            cohesion_weight=0.1,
            state_weight=(0.05, 1.3),
            section_chars=450,
            length_weight=0.2,
            prior_threshold=0.4,
            prior_gaps=1.5,
            min_threshold=0.0,
            detects_conversation=False,
        )
        lexicon = Lexicon(*(parameters[name] for name in Lexicon._fields))
        return TopicScorer(self, lexicon, parameters["directions"], calibration).score(views)

    def topic_logits(self, passages: Sequence[Passage], shifts: Shifts) -> Floats:
        weights: Any = self._state["parameters"]["gap_weights"]
        return Format1Network.from_state(self._state["network"]).features(passages, shifts) @ weights[:-1] + weights[-1]

    def to_state(self) -> State:
        return {name: self._state[name] for name in ("network", "parameters", "state_words")}

    @classmethod
    def from_state(cls, state: State) -> Self:
        return cls(state)
