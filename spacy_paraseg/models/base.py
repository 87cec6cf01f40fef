"""The interface that every model has, and the labelled text that models learn from."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Literal, NamedTuple, Self

import numpy as np

from ..arrays import Flags, Ints
from ..text.sentences.rules import skip_space
from ..text.view import View

#: Plain values and NumPy arrays by name, which MessagePack can hold.
State = dict[str, Any]

FROM_SCRATCH = "train it from scratch instead, with --from-scratch or start = null"


class GoldTopics(NamedTuple):
    """The true topics of a view."""

    #: Each sentence's topic, counted from 0.
    of_sentences: Ints
    #: Each topic's label, or "".
    labels: Sequence[str]
    #: Whether the topics are unrelated documents, and not the sections of one.
    unrelated: bool
    #: Whether it is a part of a document with sections, so that one topic alone means that no section starts in it.
    from_sectioned: bool = False

    @classmethod
    def of(cls, view: View, starts: Sequence[int], labels: Sequence[str], *flags: bool) -> Self:
        """Build them from the topics' source offsets. One that starts inside a sentence moves to its nearer end.

        `flags` are `unrelated` and `from_sectioned`.
        """
        edges = view.clean.to_source(np.append(view.starts, len(view.clean.text)))
        middles = (edges[:-1] + edges[1:]) / 2
        return cls(np.searchsorted(starts[1:], middles), labels, *flags)


@dataclass(frozen=True)
class LabelledView:
    """A view with its author's divisions, as far as they are known."""

    view: View
    #: Whether each gap is a paragraph break.
    breaks: Flags | None = None
    topics: GoldTopics | None = None
    #: The chance that it is used in an epoch or, where there are no epochs, its sample weight.
    weight: float = 1.0


def gaps_at(view: View, offsets: Sequence[int]) -> Flags:
    """Whether each gap is at one of these source offsets. An offset that is at no gap is ignored."""
    return np.isin(view.clean.to_source(view.starts), [skip_space(view.clean.source, at) for at in offsets])


class Saveable(ABC):
    """A model or a part of one. A subclass gives the name that it is saved under: `class A(Saveable, name="a")`."""

    _classes: ClassVar[dict[str, type[Saveable]]] = {}
    _name: ClassVar[str]

    def __init_subclass__(cls, name: str = "", **options: Any) -> None:
        super().__init_subclass__(**options)
        if name:
            cls._name, Saveable._classes[name] = name, cls

    @abstractmethod
    def to_state(self) -> State:
        """Return the settings and weights."""

    @classmethod
    @abstractmethod
    def from_state(cls, state: State) -> Self:
        """Build an object from what `to_state` returned."""

    def save(self) -> State:
        """Return `to_state`, with the name by which `restore` finds the class."""
        return {"type": self._name, **self.to_state()}

    @staticmethod
    def restore(state: State) -> Any:
        """The object that `save` described."""
        return Saveable._classes[state["type"]].from_state(state)


class GapModel[Scores](Saveable):
    """Scores the gaps between sentences. A paragraph model gives log-odds, and a topic model `TopicScores`.

    A model is either fitted in one go, by `fit`, or is a `NetworkModel`, which learns step by step.
    """

    is_trained = False
    #: What an example must have for the model to learn from it. None if there is nothing to learn.
    learns_from: Literal["paragraphs", "topics", "text"] | None = "paragraphs"
    #: Whether it must be given `AnnotatedView`s, as only some of the thesis's models must.
    reads_annotations = False
    #: Log-odds by which the decoder's threshold is lowered, so that breaks come at the rate of the training text.
    threshold_shift = 0.0
    #: Why it can't be trained, if it can't.
    frozen_reason = ""
    #: Where its training began, in words.
    started_from = ""

    @abstractmethod
    def score(self, views: Sequence[View]) -> list[Scores]:
        """The scores of each view. They don't depend on which other views it comes with."""

    def fit(self, examples: Iterable[LabelledView]) -> None:
        """Learn from the examples in one go."""
        raise ValueError("this model can't be trained")

    def take_weights(self, other: GapModel[Any]) -> bool:
        """Take over the weights of a trained model, if they fit this one's settings. Returns whether they did."""
        return False

    def configure_adapting(self, settings: dict[str, float]) -> None:
        """Take the `epochs` and `learn_rate` for adapting in one go, as only para_bert does."""
        raise ValueError(f"{min(settings)} here is for para_bert; set the network's under [training]")

    def configure_loaded(self, loaded: GapModel[Scores]) -> GapModel[Scores]:
        """Check a model from disk that is to take this one's place, and return it with any settings not saved."""
        if loaded.learns_from != self.learns_from:
            raise ValueError("the model was saved by another kind of component")
        return loaded
