"""The scorer that `spacy train` and `nlp.evaluate` use."""

from collections.abc import Callable, Iterable
from typing import Any

from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import registry

from ..pipeline.attributes import PARAGRAPHS
from ..pipeline.factories import SCORER
from .metrics import score_breaks


def score_paragraphs(examples: Iterable[Example], **options: Any) -> dict[str, float | None]:
    """`para_mcc`, `para_f` and `para_rate` over the examples that have paragraphs; None if none has."""
    labelled = [example for example in examples if PARAGRAPHS in example.reference.spans]
    scores = score_breaks((eg.reference.text, _breaks(eg.reference), _breaks(eg.predicted)) for eg in labelled)
    return {f"para_{name}": value if labelled else None for name, value in scores.items()}


def _breaks(doc: Doc) -> list[int]:
    return [span.start_char for span in doc.spans.get(PARAGRAPHS, ())][1:]


@registry.scorers(SCORER)
def configure_scorer() -> Callable[..., dict[str, float | None]]:
    return score_paragraphs
