"""Views and settings in, divisions out. The functions, the command and the components all divide text through here."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from .arrays import Ints
from .decode.paragraphs import find_paragraphs, paragraphs_of_topics
from .decode.results import Division
from .decode.segments import Prior
from .decode.topics import TOPIC_PRIOR, find_topics
from .models.base import GapModel
from .models.bundled import bundled_model
from .models.topics.scores import TopicModel, TopicScores
from .settings import Settings
from .text.view import View


@dataclass(frozen=True)
class Engine:
    """A model, and the settings under which its scores are decoded."""

    model: GapModel[Any]
    settings: Settings
    prior: Prior

    @classmethod
    def bundled(cls, kind: str, method: str | None = None) -> Engine:
        """Return a bundled model with the default settings. `kind` is one of `settings.MODELS`; `method` is for hmm."""
        return cls(bundled_model(kind, method), Settings(), TOPIC_PRIOR if kind == "hmm" else Prior())

    @property
    def finds_topics(self) -> bool:
        return isinstance(self.model, TopicModel)

    @property
    def shifted_prior(self) -> Prior:
        """The prior with the model's own `threshold_shift`."""
        return self.prior.shifted(self.model.threshold_shift)

    def overridden(self, **settings: Any) -> Engine:
        """Return an engine with the same model, and with these settings changed."""
        return replace(self, settings=self.settings.overridden(**settings)) if settings else self

    def check_trained(self) -> None:
        """Raise a `ValueError`, which says how to train it, if the model has no weights."""
        if self.model.is_trained:
            return
        if isinstance(self.model, TopicModel):
            raise ValueError(
                f"the method {self.model.method} has no weights for this config, so train it first: run `paraseg train "
                f"FOLDER --output MODEL --model hmm --from-scratch --components.para_hmm.method {self.model.method}`; "
                "docs/topics.md has other ways"
            )
        raise ValueError("this model has no weights: the bundled ones fit the default config only, so train it first")

    def score(self, views: Sequence[View]) -> list[Any]:
        """Score the views in one pass. Each gets log-odds, shaped (sentences,), or from a topic model `TopicScores`."""
        self.check_trained()
        empty = TopicScores(np.zeros(0)) if self.finds_topics else np.zeros(0)
        scores = iter(self.model.score([view for view in views if len(view.starts)]))
        return [next(scores) if len(view.starts) else empty for view in views]

    def decode(
        self, view: View, scores: Any, topic_starts: Sequence[int] = (), token_starts: Ints | None = None
    ) -> Division:
        """Divide a view by its scores.

        A paragraph starts at each of the `topic_starts`. If `token_starts` is given, as a Doc needs, no segment starts
        anywhere else. Both are source offsets.
        """
        if isinstance(scores, TopicScores):
            topics = find_topics(view, scores, self.settings, self.shifted_prior, token_starts)
            return Division(view, paragraphs_of_topics(view, topics), topics, scores.log_odds)
        paragraphs = find_paragraphs(view, scores, self.settings, self.shifted_prior, token_starts, topic_starts)
        return Division(view, paragraphs, None, scores + view.evidence)


def divide(views: Sequence[View], engine: Engine, topics: Sequence[Division] | None = None) -> list[Division]:
    """Divide each view. `topics` has each one's division by an engine for topics, within which its paragraphs lie."""
    scores = engine.score(views)
    if topics is None:
        return list(map(engine.decode, views, scores, strict=True))
    return [
        engine.decode(view, own, [topic.start for topic in outer.topics or ()])._replace(topics=outer.topics)
        for view, own, outer in zip(views, scores, topics, strict=True)
    ]
