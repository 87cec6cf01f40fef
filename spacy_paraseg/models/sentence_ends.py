"""The bundled model that finds sentence ends in text with no full stops. It is `maxent`, with clauses for sentences."""

from collections.abc import Sequence
from functools import cache

from ..arrays import Floats
from ..text.view import View
from .base import GapModel
from .bundled import bundled_model


def find_sentence_ends(views: Sequence[View]) -> list[View]:
    """Return the views, each with the sentence ends added that its rules could not find. All are scored in one pass."""
    if not (clause_views := [view.clause_view() for view in views if view.unmarked]):
        return list(views)
    scores = iter(_model().score(clause_views))
    return [view.with_sentence_ends(next(scores)) if view.unmarked else view for view in views]


@cache
def _model() -> GapModel[Floats]:
    return bundled_model("sentences")
