"""The default method as a model: the network with all its heads, a lexicon of word vectors, and the states."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any, Self

import numpy as np

from ...arrays import Floats
from ...text.view import View
from ..base import GapModel, State
from ..features.lexicon import Lexicon
from ..features.shifts import Shifts
from ..features.terms import Terms
from ..hmm.baum_welch import EmConfig
from ..network.model import NetworkModel
from ..network.network import DOCUMENT, SECTION, SentenceNetwork
from ..network.training import UNKNOWN, TrainingExample
from ..passages import Passage
from .levels import Calibration
from .scores import TopicModel, TopicScores
from .scoring import TopicScorer
from .states import learn_directions, typical_words

# The states are learned from a sample of about this many passages.
_STATE_PASSAGES = 2000


class DefaultTopicModel(NetworkModel[TopicScores], TopicModel, name="default topics"):
    method, learns_from = "default", "topics"
    lexicon: Lexicon

    def __init__(self, network: SentenceNetwork, vectors: str, em_config: EmConfig) -> None:
        """`vectors` names the pipeline from which the lexicon is taken, if the model is trained from scratch."""
        super().__init__(network)
        self.vectors, self.em_config, self.calibration = vectors, em_config, Calibration()
        self.directions = np.zeros((0, 0), np.float32)
        # Only for learning the states: the word at each row of the lexicon, and a sample of passages' vectors.
        self._spellings: list[str] = []
        self._sample: list[Floats] = []
        self._passages_seen = 0

    def score(self, views: Sequence[View]) -> list[TopicScores]:
        return TopicScorer(self.network, self.lexicon, self.directions, self.calibration).score(views)

    def shift_measures(self, passage: Passage) -> Any:
        if not (self.is_trained or self._spellings):
            self.lexicon, self._spellings = Lexicon.from_pipeline(self.vectors)
        shifts = Shifts(Terms([passage]), self.lexicon)
        if not self.is_trained:
            self._add_to_sample(shifts.vectors)
        return shifts.measures().astype(np.float16)

    def _add_to_sample(self, vectors: Floats) -> None:
        """Reservoir sampling."""
        self._passages_seen += 1
        if len(self._sample) < _STATE_PASSAGES:
            self._sample.append(vectors)
        elif (slot := np.random.randint(self._passages_seen)) < _STATE_PASSAGES:
            self._sample[slot] = vectors

    def initialize(self, examples: Sequence[TrainingExample], weights: Sequence[float]) -> None:
        """In adapting, only the network changes: the lexicon and the states stay."""
        if not any((example.targets[:, SECTION:] == 1).any() for example in examples):
            raise ValueError("too little to learn from: no document has a heading between two paragraphs")
        if not self.is_trained:
            self.directions = learn_directions(self._sample, self.em_config)
            self.state_words = typical_words(self.directions, self.lexicon, self._spellings)
            self._spellings, self._sample = [], []
        elif not any((example.targets[:, DOCUMENT] == 1).any() for example in examples):
            # With no collection to learn from, the network would learn that there are none.
            for example in examples:
                example.targets[:, DOCUMENT] = UNKNOWN
        super().initialize(examples, weights)

    def take_weights(self, other: GapModel[Any]) -> bool:
        if not isinstance(other, DefaultTopicModel) or other.em_config.states != self.em_config.states:
            return False
        if is_taken := super().take_weights(other):
            self.lexicon, self.directions = other.lexicon, other.directions
            self.state_words, self.calibration = other.state_words, other.calibration
        return is_taken

    def configure_loaded(self, loaded: Any) -> GapModel[TopicScores]:
        loaded.vectors = self.vectors
        return super().configure_loaded(loaded)

    def to_state(self) -> State:
        return {
            "network": self.network.to_state(),
            "em_config": asdict(self.em_config),
            "lexicon": self.lexicon._asdict(),
            "directions": self.directions,
            "state_words": self.state_words,
            "calibration": asdict(self.calibration),
        }

    @classmethod
    def from_state(cls, state: State) -> Self:
        model = cls(SentenceNetwork.from_state(state["network"]), "", EmConfig(**state["em_config"]))
        model.lexicon, model.directions = Lexicon(**state["lexicon"]), state["directions"]
        model.state_words, model.calibration = state["state_words"], Calibration(**state["calibration"])
        return model
