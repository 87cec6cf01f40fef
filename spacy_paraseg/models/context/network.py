"""The network as a registered architecture."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

import numpy as np
from spacy.util import registry
from thinc.api import Model

from .encoder import encode, weight_names
from .inputs import OPS, Inputs, Matrix
from .learning import Lesson, Recipe, choose_vocabulary, learn

NAME = "spacy_paraseg.Context.v1"


@registry.architectures(NAME)
def make_context(
    width: int = 96,
    depth: int = 4,
    vector_width: int = 48,
    rows: int = 100_000,
    min_documents: int = 3,
    epochs: int = 10,
    learn_rate: float = 0.003,
    table_learn_rate: float = 0.03,
    weight_decay: float = 0.1,
    dropout: float = 0.15,
    word_dropout: float = 0.5,
) -> Model[Inputs, Matrix]:
    """Gives `width` features for each gap. `rows` cues and words, the commonest, have a vector each."""
    recipe = asdict(Recipe(**locals()))
    params = dict.fromkeys(["vocabulary", "table", "scale", *weight_names(depth)])
    return Model(NAME, _describe, init=_fit, attrs={"recipe": recipe}, params=params, ops=OPS)


def _describe(model: Model[Inputs, Matrix], inputs: Inputs, is_train: bool) -> tuple[Matrix, Any]:
    weights: dict[str, Any] = {name: model.get_param(name) for name in model.param_names}
    vocabulary, table, scale = (weights.pop(name) for name in ("vocabulary", "table", "scale"))
    features, _ = encode(weights, inputs.looked_up(vocabulary).embedded(table, scale.item()), inputs.run_lengths)
    # Rows of unit length suit the classifiers' C and kernel.
    return features * features.shape[1] ** -0.5, None


def _fit(model: Model[Inputs, Matrix], X: Sequence[Lesson] = (), Y: None = None) -> None:
    recipe = Recipe(**model.attrs["recipe"])
    vocabulary = choose_vocabulary([lesson.inputs for lesson in X], recipe.rows, recipe.min_documents)
    lessons = [lesson._replace(inputs=lesson.inputs.looked_up(vocabulary)) for lesson in X]
    table, weights = learn(lessons, len(vocabulary), recipe)
    # A byte for each number keeps the wheel small.
    scale = np.abs(table).max(keepdims=True, initial=1e-6) / 127
    params: dict[str, Any] = {
        "vocabulary": vocabulary,
        "table": np.round(table / scale).astype(np.int8),
        "scale": scale,
    }
    params |= weights
    for name, value in params.items():
        model.set_param(name, value)
