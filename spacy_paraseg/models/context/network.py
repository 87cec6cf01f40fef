"""The network as a registered architecture."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any

import numpy as np
from spacy.util import registry
from thinc.api import Model

from ...arrays import Floats
from .. import adaptation
from ..vocabulary import Keys
from .encoder import encode, weight_names
from .inputs import OPS, Inputs, Matrix
from .learning import Lesson, Recipe, Student, choose_batch, choose_vocabulary, learn, seeded_generator, untrained

NAME = "spacy_paraseg.Context.v1"
_ADAPTING: dict[str, Any] = {"epochs": 3, "learn_rate": 0.001, "table_learn_rate": 0.015, "weight_decay": 0.0}
_ADAPTING_EXCERPTS = 8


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
    vocabulary, table, scale, weights = parameters(model)
    features, _ = encode(weights, inputs.looked_up(vocabulary).embedded(table, scale), inputs.run_lengths)
    # Rows of unit length suit the classifiers' C and kernel.
    return features * features.shape[1] ** -0.5, None


def _fit(model: Model[Inputs, Matrix], X: Sequence[Lesson] = (), Y: None = None) -> None:
    recipe = Recipe(**model.attrs["recipe"])
    vocabulary = choose_vocabulary([lesson.inputs for lesson in X], recipe.rows, recipe.min_documents)
    lessons = [lesson._replace(inputs=lesson.inputs.looked_up(vocabulary)) for lesson in X]
    random = seeded_generator()
    student = untrained(lessons[0], len(vocabulary), recipe, random)
    learn(student, lessons, recipe, random, batch_excerpts=choose_batch(lessons, recipe.epochs))
    _keep(model, vocabulary, student.table, student.weights)


def adapt(
    model: Model[Inputs, Matrix], lessons: Sequence[Lesson], classifier: Floats, changes: dict[str, Any]
) -> adaptation.Adapted:
    """Fine-tune a trained network under the classifier that reads it, which stays as it is.

    `classifier` has a column of weights for each question, and its last row is the bias. `changes` are to the recipe.
    """
    recipe, random = replace(Recipe(**model.attrs["recipe"]), **_ADAPTING | changes), seeded_generator()
    known, vectors, scale, layers = parameters(model)
    added = choose_vocabulary([lesson.inputs for lesson in lessons], recipe.rows, recipe.min_documents)
    vocabulary = np.union1d(known, added)
    start = {"table": np.zeros((len(vocabulary), recipe.vector_width), np.float32), **layers}
    start["table"][vocabulary.searchsorted(known)] = vectors * scale
    output = {"W": (classifier[:-1] * recipe.width**-0.5).astype(np.float32), "b": classifier[-1].astype(np.float32)}

    def student(weights: adaptation.Weights) -> Student:
        return Student(weights["table"], {name: weights[name] for name in layers}, output)

    def tune(taught: Sequence[Lesson]) -> adaptation.Weights:
        weights = {name: values.copy() for name, values in start.items()}
        learn(student(weights), taught, recipe, random, batch_excerpts=_ADAPTING_EXCERPTS, with_output=False)
        return weights

    def predict(weights: adaptation.Weights, held: Sequence[Lesson]) -> list[Any]:
        return [student(weights).predict(lesson.inputs) for lesson in held]

    lessons = [lesson._replace(inputs=lesson.inputs.looked_up(vocabulary)) for lesson in lessons]
    adapted = adaptation.adapt(start, lessons, tune, predict)
    table, weights, _ = student(adapted.weights)
    learned = table.any(axis=1) | np.isin(vocabulary, known)
    _keep(model, vocabulary[learned], table[learned], weights)
    return adapted


def parameters(model: Model[Inputs, Matrix]) -> tuple[Keys, Any, float, dict[str, Matrix]]:
    """The vocabulary, its table of vectors with their scale, and the encoder's weights."""
    weights: dict[str, Any] = {name: model.get_param(name) for name in model.param_names}
    return weights.pop("vocabulary"), weights.pop("table"), weights.pop("scale").item(), weights


def _keep(model: Model[Inputs, Matrix], vocabulary: Keys, table: Matrix, weights: dict[str, Matrix]) -> None:
    # A byte for each number keeps the wheel small.
    scale = np.abs(table).max(keepdims=True, initial=1e-6) / 127
    small: dict[str, Any] = {"vocabulary": vocabulary, "table": np.round(table / scale).astype(np.int8), "scale": scale}
    small |= weights
    for name, value in small.items():
        model.set_param(name, value)
