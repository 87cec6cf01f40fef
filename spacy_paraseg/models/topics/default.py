"""The default method as a model: the network with all its heads, and the states."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any, Self

import numpy as np
from scipy.special import expit

from ...text.view import View
from ..base import GapModel, LabelledView, State
from ..features.lexicon import Lexicon
from ..hmm.baum_welch import EmConfig
from ..network.model import NetworkModel
from ..network.network import DOCUMENT, SECTION, SentenceNetwork
from ..network.training import UNKNOWN, TrainingExample
from ..network.vocabulary import Vocabulary
from .levels import Calibration
from .scores import TopicModel, TopicScores
from .scoring import TopicScorer
from .states import learn_directions, typical_words

# The states are learned from a sample of about this many passages.
_STATE_PASSAGES = 2000


class DefaultTopicModel(NetworkModel[TopicScores], TopicModel, name="default topics"):
    method, learns_from = "default", "topics"

    def __init__(self, network: SentenceNetwork, vectors: str, em_config: EmConfig) -> None:
        """`vectors` names the pipeline from which the lexicon is taken, if the model is trained from scratch."""
        if not network.config.word_vectors:
            raise ValueError("para_hmm's network needs word_vectors")
        super().__init__(network)
        self.vectors, self.em_config, self.calibration = vectors, em_config, Calibration()
        self.directions = np.zeros((0, 0))
        # The word at each row of a new lexicon, until the states are learned.
        self._spellings: list[str] = []
        # Unless `initialize` saw a collection, single documents would teach a trained network that there are none.
        self._learns_documents = False

    @property
    def lexicon(self) -> Lexicon:
        assert self.network.lexicon
        return self.network.lexicon

    def score(self, views: Sequence[View]) -> list[TopicScores]:
        return TopicScorer(self.network, self.lexicon, self.directions, self.calibration).score(views)

    def prepare(self, example: LabelledView) -> list[TrainingExample]:
        prepared = super().prepare(example)
        if not (self._learns_documents or (example.topics and example.topics.unrelated)):
            self._keep_document_outputs(prepared)
        return prepared

    def begin_training(self) -> None:
        self._learns_documents = True
        if not self.is_trained:
            lexicon, self._spellings = Lexicon.from_pipeline(self.vectors)
            self.network = SentenceNetwork(self.network.config, Vocabulary.empty(), lexicon)

    def initialize(self, examples: Sequence[TrainingExample], weights: Sequence[float]) -> None:
        """In adapting, only the network changes: the lexicon and the states stay."""
        if not any((example.targets[:, SECTION:] == 1).any() for example in examples):
            raise ValueError("too little to learn from: no document has a heading between two paragraphs")
        if not self.is_trained:
            sample = examples[:: 1 + len(examples) // _STATE_PASSAGES]
            self.directions = learn_directions([example.inputs.sentence_vectors for example in sample], self.em_config)
            self.state_words = typical_words(self.directions, self.lexicon, self._spellings)
            self._spellings = []
        elif not any((example.targets[:, DOCUMENT] == 1).any() for example in examples):
            self._learns_documents = False
            self._keep_document_outputs(examples)
        super().initialize(examples, weights)

    def _keep_document_outputs(self, examples: Sequence[TrainingExample]) -> None:
        """Make the document head's own outputs its targets. With none, it would drift as the shared encoder learns."""
        for example in examples:
            outputs = self.network.outputs(self.network.encode_inputs(example.inputs))
            is_known = example.targets[:, DOCUMENT] != UNKNOWN
            example.targets[is_known, DOCUMENT] = expit(outputs[is_known, DOCUMENT])

    def take_weights(self, other: GapModel[Any]) -> bool:
        if not isinstance(other, DefaultTopicModel) or other.em_config.states != self.em_config.states:
            return False
        if is_taken := super().take_weights(other):
            self.directions, self.state_words, self.calibration = other.directions, other.state_words, other.calibration
        return is_taken

    def configure_loaded(self, loaded: Any) -> GapModel[TopicScores]:
        loaded.vectors = self.vectors
        return super().configure_loaded(loaded)

    def to_state(self) -> State:
        return {
            "network": self.network.to_state(),
            "em_config": asdict(self.em_config),
            "directions": self.directions,
            "state_words": self.state_words,
            "calibration": asdict(self.calibration),
        }

    @classmethod
    def from_state(cls, state: State) -> Self:
        model = cls(SentenceNetwork.from_state(state["network"]), "", EmConfig(**state["em_config"]))
        model.directions = state["directions"]
        model.state_words, model.calibration = state["state_words"], Calibration(**state["calibration"])
        return model
