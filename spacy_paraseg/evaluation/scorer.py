"""The scorers that `spacy train`, `spacy evaluate` and `nlp.evaluate` use."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import registry

from ..pipeline.attributes import PARAGRAPHS, TOPICS
from ..pipeline.examples import align_offsets
from ..pipeline.factories import PARAGRAPH_SCORER, TOPIC_SCORER
from .measures import score

Scores = dict[str, float | None]


def _score(unit: str, prefix: str, fewest: int, examples: Iterable[Example], **options: Any) -> Scores:
    """The measures over the examples whose reference has `fewest` of the spans; None if none has."""
    labelled = [example for example in examples if len(example.reference.spans.get(unit, ())) >= fewest]
    scores = score((_text_and_breaks(example, unit) for example in labelled), unit)
    return {f"{prefix}_{name}": value if labelled else None for name, value in scores.items()}


def _text_and_breaks(example: Example, group: str) -> tuple[str, list[int], list[int]]:
    """Return the text that the model was given, and the true and the predicted breaks as offsets of it."""
    text = example.predicted.text
    true_breaks = align_offsets(_breaks(example.reference, group), example.reference.text, text)
    return text, true_breaks, _breaks(example.predicted, group)


def _breaks(doc: Doc, group: str) -> list[int]:
    return sorted(span.start_char for span in doc.spans.get(group, ()) if len(span))[1:]


@registry.scorers(PARAGRAPH_SCORER)
def configure_paragraph_scorer() -> Callable[..., Scores]:
    """`para_mcc`, `para_f` and the other measures."""
    return partial(_score, PARAGRAPHS, "para", 1)


@registry.scorers(TOPIC_SCORER)
def configure_topic_scorer() -> Callable[..., Scores]:
    """`topic_f`, `topic_pk` and the others. A document with no headings may well have topics, so it is left out."""
    return partial(_score, TOPICS, "topic", 2)
