"""The base of the models that read the sentence network, and the paragraph classifiers on it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Self

import numpy as np
from scipy.special import logit

from ...arrays import Floats
from ...text.view import View
from .. import storage
from ..base import GapModel, LabelledView, State
from ..passages import Passage, passages_to_learn, score_free_gaps
from .network import PARAGRAPH, SVM_MARGIN, SentenceNetwork
from .training import UNKNOWN, TrainingExample, make_targets
from .vocabulary import Vocabulary

#: The log-odds for each unit of the SVM's margin, as Platt scaling on held-out text gives it.
PLATT_SLOPE = 2.7
# The default threshold suits text with this rate of breaks. Matching each text's count of breaks was too noisy.
_USUAL_BREAK_RATE, _SHIFT_SLOPE = 0.35, 0.45
# This many gaps move the threshold halfway.
_SHIFT_PRIOR_GAPS = 500
# Breaks as sure as this, such as those around dialogue, say nothing about an author's rate.
_SURE_LOG_ODDS = 2.2
_MAX_GAPS_FOR_RATE = 20_000


def threshold_shift_for(break_rate: float) -> float:
    """In a style with few breaks, true probabilities seldom pass the threshold, so it follows the style's rate."""
    return _SHIFT_SLOPE * float(logit(_USUAL_BREAK_RATE) - logit(break_rate))


class NetworkModel[Scores](GapModel[Scores]):
    """A model whose `network` is trained by a component's `update`."""

    def __init__(self, network: SentenceNetwork) -> None:
        self.network = network

    def begin_training(self) -> None:
        """Called before `prepare`. A model that starts from nothing gets a new network, with the bundled lexicon."""
        if not self.is_trained:
            config = self.network.config
            lexicon = storage.load_bundled("network").network.lexicon if config.word_vectors else None
            self.network = SentenceNetwork(config, Vocabulary.empty(), lexicon)

    def prepare(self, example: LabelledView) -> list[TrainingExample]:
        """The network's inputs and targets for each passage of the example."""
        targets, prepared = make_targets(example), []
        for passage in passages_to_learn(example.view):
            own = targets[passage.sentences].copy()
            # The first sentence has no gap before it.
            own[0] = UNKNOWN
            prepared.append(TrainingExample(self.network.read([passage]).compact(), own))
        return prepared

    def initialize(self, examples: Sequence[TrainingExample], weights: Sequence[float]) -> None:
        """Add the examples' commonest cues and words to the vocabulary. An untrained network gets random weights."""
        targets = np.concatenate([np.zeros(0), *(example.targets[:, PARAGRAPH] for example in examples)])
        if not ((breaks := (targets == 1).sum()) and (targets == 0).any()):
            raise ValueError(f"too little to learn from: {breaks} breaks among {(targets != UNKNOWN).sum()} gaps")
        network, config = self.network, self.network.config
        inputs = [example.inputs for example in examples]
        vocabulary = network.vocabulary.extended(inputs, weights, config.rows, config.min_documents)
        if self.is_trained:
            self.network = network.with_vocabulary(vocabulary)
        else:
            self.network = SentenceNetwork(config, vocabulary, network.lexicon)
            self.network.initialize()
        self.is_trained = True

    def take_weights(self, other: GapModel[Any]) -> bool:
        if not (isinstance(other, NetworkModel) and other.network.config.shape == self.network.config.shape):
            return False
        self.network, self.is_trained = other.network.with_config(self.network.config), True
        self.threshold_shift = other.threshold_shift
        return True


class NetworkClassifier(NetworkModel[Floats], name="network classifier"):
    """`para_maxent` or `para_svm` as one output of the network's paragraph head."""

    def __init__(self, network: SentenceNetwork, *, is_svm: bool) -> None:
        super().__init__(network)
        self.is_svm = is_svm

    def score(self, views: Sequence[View]) -> list[Floats]:
        return score_free_gaps(self._score_passages, views)

    def configure_loaded(self, loaded: GapModel[Floats]) -> GapModel[Floats]:
        if isinstance(loaded, NetworkClassifier) and loaded.is_svm != self.is_svm:
            raise ValueError("the model was saved by another kind of component")
        return super().configure_loaded(loaded)

    def output_weights(self) -> tuple[Floats, float]:
        """The weights and the bias that turn the encoder's features into log-odds."""
        column, scale = (SVM_MARGIN, PLATT_SLOPE) if self.is_svm else (PARAGRAPH, 1.0)
        head: Any = self.network.heads
        return scale * head.get_param("W")[column].astype(np.float64), scale * float(head.get_param("b")[column])

    def _score_passages(self, passages: list[Passage]) -> Floats:
        weights, bias = self.output_weights()
        return self.network.encode(passages) @ weights + bias

    def prepare(self, example: LabelledView) -> list[TrainingExample]:
        """Only the paragraph head learns."""
        return super().prepare(replace(example, topics=None))

    def initialize(self, examples: Sequence[TrainingExample], weights: Sequence[float]) -> None:
        is_adapting = self.is_trained
        super().initialize(examples, weights)
        if is_adapting:
            self._shift_threshold(examples)

    def _shift_threshold(self, examples: Sequence[TrainingExample]) -> None:
        step = 1 + sum(len(example.targets) for example in examples) // _MAX_GAPS_FOR_RATE
        sample = TrainingExample.join(examples[::step])
        log_odds = self.network.outputs(self.network.encode_inputs(sample.inputs))[:, PARAGRAPH]
        targets = sample.targets[:, PARAGRAPH]
        doubtful = targets[(targets != UNKNOWN) & (log_odds < _SURE_LOG_ODDS)]
        rate = float(doubtful.sum() + 1) / (len(doubtful) + 2)
        confidence = len(doubtful) / (len(doubtful) + _SHIFT_PRIOR_GAPS)
        self.threshold_shift += confidence * (threshold_shift_for(rate) - self.threshold_shift)

    def to_state(self) -> State:
        return {"network": self.network.to_state(), "is_svm": self.is_svm}

    @classmethod
    def from_state(cls, state: State) -> Self:
        return cls(SentenceNetwork.from_state(state["network"]), is_svm=state["is_svm"])
