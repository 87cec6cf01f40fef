"""The bundled model that finds sentence ends in text with no full stops. It is `maxent`, with clauses for sentences."""

from functools import cache

import numpy as np

from ..arrays import Floats
from ..text.hints import Hints
from ..text.layout.clean import CleanText
from ..text.sentences.unpunctuated import Clauses
from ..text.view import View
from . import storage
from .architectures import make_maxent
from .context.network import make_context
from .gap_classifier import GapModel
from .sample import Sample


def score_clauses(text: CleanText, clauses: Clauses) -> Floats:
    view = View(text, clauses.tokens, clauses.starts, clauses.is_first, np.zeros(len(clauses.starts)), {}, Hints())
    return _model().predict(Sample(view))


@cache
def _model() -> GapModel:
    recipe, weights = storage.unpack(storage.bundled("sentences"))
    return make_maxent([], make_context(**recipe["context"])).from_bytes(weights)
