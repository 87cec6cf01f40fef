"""The component for topics. It differs from the paragraph component only in what it writes."""

from collections.abc import Iterable
from typing import cast

from spacy.tokens import Doc

from ..models.topics.scores import STATE_WORDS, TopicModel
from .annotations import annotate_topics
from .component import Prediction, Segmenter


class TopicSegmenter(Segmenter):
    """Divides a Doc into topics, each with a state and keywords."""

    score_prefix = "topic"

    @property
    def labels(self) -> tuple[str, ...]:
        """For the supervised method, the label of each state."""
        return tuple(cast(TopicModel, self.engine.model).labels)

    def state_words(self, count: int = 10) -> list[list[str]]:
        """Return each state's `count` most typical words. A method with no states gives an empty list."""
        if not 0 <= count <= STATE_WORDS:
            raise ValueError(f"count must be from 0 to {STATE_WORDS}, not {count!r}")
        self.engine.check_trained()
        return [words[:count] for words in cast(TopicModel, self.engine.model).state_words]

    def set_annotations(self, docs: Iterable[Doc], predictions: Iterable[Prediction]) -> None:
        for doc, (view, scores) in zip(docs, predictions, strict=True):
            annotate_topics(doc, view, scores, self.engine)
