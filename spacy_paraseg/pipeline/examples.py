"""From spaCy's examples to what the models learn from."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, Self

from spacy.tokens import Doc
from spacy.training import Example

from ..models.base import GoldTopics, LabelledView, gaps_at
from ..models.network.training import TrainingExample
from ..text.view import View
from .attributes import PARAGRAPHS, TOPICS

#: Keys of a reference's `user_data` that a corpus reader may set: the `weight` of `LabelledView`,
WEIGHT = "paraseg_weight"
#: and the flags of `GoldTopics`.
UNRELATED, FROM_SECTIONED = "paraseg_unrelated", "paraseg_from_sectioned"
# What `nlp.initialize()` makes up when it is given no examples.
_DUMMY_WORDS = ["x", "y", "z"]


class Gold(NamedTuple):
    """A reference's divisions, as character offsets."""

    paragraphs: tuple[int, ...] | None
    topics: tuple[int, ...]
    labels: tuple[str, ...]
    unrelated: bool
    from_sectioned: bool

    @classmethod
    def of(cls, reference: Doc) -> Self:
        groups, topics = reference.spans, list(reference.spans.get(TOPICS, ()))
        return cls(
            tuple(span.start_char for span in groups[PARAGRAPHS]) if PARAGRAPHS in groups else None,
            tuple(span.start_char for span in topics),
            tuple(span.label_ for span in topics),
            reference.user_data.get(UNRELATED, False),
            reference.user_data.get(FROM_SECTIONED, False),
        )


def label(view: View, reference: Doc) -> LabelledView:
    """Pair a view with the paragraphs, topics and weight of the reference Doc for the same text."""
    gold = Gold.of(reference)
    breaks = None if gold.paragraphs is None else gaps_at(view, gold.paragraphs)
    topics = GoldTopics.of(view, gold.topics, gold.labels, gold.unrelated, gold.from_sectioned) if gold.topics else None
    return LabelledView(view, breaks, topics, weight_of(reference))


def weight_of(reference: Doc) -> float:
    """Return the reference's weight in training, which is 1 unless its reader set another."""
    return float(reference.user_data.get(WEIGHT, 1.0))


def with_labels(examples: Iterable[Example], unit: str | None) -> Iterable[Example]:
    """Keep the examples that have `unit`, which is a model's `learns_from`: paragraphs, topics, or just text."""
    if unit == "text":
        return (example for example in examples if [token.text for token in example.reference[:4]] != _DUMMY_WORDS)
    return (example for example in examples if unit and example.reference.spans.get(unit))


class FeatureCache:
    """The network's inputs for the training corpus, which are worked out once and not in every epoch."""

    def __init__(self) -> None:
        self._kept: dict[int, list[TrainingExample]] = {}

    def __reduce__(self) -> tuple[type, tuple[()]]:
        return FeatureCache, ()

    def get(
        self, example: Example, prepare: Callable[[Example], list[TrainingExample]], *, keep: bool = False
    ) -> Sequence[TrainingExample]:
        """The example's passages. `prepare` makes them if they were not kept."""
        # spaCy reads the corpus again for its loop, so an example is known by its content.
        key = hash((example.reference.text, Gold.of(example.reference)))
        if (passages := self._kept.get(key)) is None:
            passages = prepare(example)
            if keep:
                self._kept[key] = passages
        return passages
