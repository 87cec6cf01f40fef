"""The scorers that `spacy train` and `nlp.evaluate` use."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import registry

from ..pipeline.attributes import PARAGRAPHS, TOPICS
from ..pipeline.factories import PARAGRAPH_SCORER, TOPIC_SCORER
from .metrics import score_breaks, score_topics

Scores = dict[str, float | None]


def _score(
    group: str, prefix: str, measure: Callable[..., dict[str, float]], examples: Iterable[Example], **options: Any
) -> Scores:
    """The measures over the examples whose reference has the span group; None if none has."""
    labelled = [example for example in examples if group in example.reference.spans]
    scores = measure((eg.reference.text, _breaks(eg.reference, group), _breaks(eg.predicted, group)) for eg in labelled)
    return {f"{prefix}_{name}": value if labelled else None for name, value in scores.items()}


def _breaks(doc: Doc, group: str) -> list[int]:
    return [span.start_char for span in doc.spans.get(group, ())][1:]


@registry.scorers(PARAGRAPH_SCORER)
def configure_paragraph_scorer() -> Callable[..., Scores]:
    """`para_mcc`, `para_f` and `para_rate`."""
    return partial(_score, PARAGRAPHS, "para", score_breaks)


@registry.scorers(TOPIC_SCORER)
def configure_topic_scorer() -> Callable[..., Scores]:
    """`topic_f`, `topic_pk` and `topic_rate`."""
    return partial(_score, TOPICS, "topic", score_topics)
