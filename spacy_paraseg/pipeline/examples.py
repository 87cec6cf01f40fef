"""From spaCy's examples to what the models learn from."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, Self

import numpy as np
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
    """A reference's divisions, as ordered character offsets of the text to be predicted."""

    text: str
    paragraphs: tuple[int, ...] | None
    topics: tuple[int, ...]
    labels: tuple[str, ...]
    unrelated: bool
    from_sectioned: bool

    @classmethod
    def of(cls, example: Example) -> Self:
        reference = example.reference
        source, text = reference.text, example.predicted.text
        paragraphs = sorted(span.start_char for span in reference.spans.get(PARAGRAPHS, ()))
        topics = sorted(reference.spans.get(TOPICS, ()), key=lambda span: span.start)
        return cls(
            text,
            tuple(align_offsets(paragraphs, source, text)) if PARAGRAPHS in reference.spans else None,
            tuple(align_offsets([span.start_char for span in topics], source, text)),
            tuple(span.label_ for span in topics),
            reference.user_data.get(UNRELATED, False),
            reference.user_data.get(FROM_SECTIONED, False),
        )


def align_offsets(offsets: list[int], source: str, target: str) -> list[int]:
    """Map offsets of `source` to `target`. As the two texts of an `Example` may, they can differ in whitespace."""
    if source == target:
        return offsets
    in_source, in_target = (np.flatnonzero([not letter.isspace() for letter in text]) for text in (source, target))
    if len(in_source) != len(in_target):
        raise ValueError(f"an example's two texts differ in more than whitespace: {source[:20]!r}, {target[:20]!r}")
    aligned: list[int] = np.append(in_target, len(target))[in_source.searchsorted(offsets)].tolist()
    return aligned


def label(view: View, example: Example) -> LabelledView:
    """Pair the view of an example's text with its reference's paragraphs, topics and weight."""
    gold = Gold.of(example)
    breaks = None if gold.paragraphs is None else gaps_at(view, gold.paragraphs)
    topics = GoldTopics.of(view, gold.topics, gold.labels, gold.unrelated, gold.from_sectioned) if gold.topics else None
    return LabelledView(view, breaks, topics, weight_of(example.reference))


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
        key = hash(Gold.of(example))
        if (passages := self._kept.get(key)) is None:
            passages = prepare(example)
            if keep:
                self._kept[key] = passages
        return passages
