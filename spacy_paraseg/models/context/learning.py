"""Training the network to predict breaks."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.special import expit
from thinc.api import Adam

from ..progress import progress
from ..vocabulary import Keys
from .encoder import encode, initial_weights
from .inputs import VECTORS, Inputs, Matrix

Answers = NDArray[np.int8]
Item = TypeVar("Item")

_EXCERPT_SENTENCES = 64
_BATCH_EXCERPTS, _FEWEST_STEPS = 24, 300
_HOLD_OUT_EVERY = (4, 20)
_HELD_OUT_GAPS = 5000


class Lesson(NamedTuple):
    inputs: Inputs
    #: Shaped (sentences, questions): 1 for yes, 0 for no, and -1 where it is unknown.
    answers: Answers
    #: The chance that an excerpt of it is used in an epoch.
    weight: float

    @classmethod
    def of_breaks(cls, inputs: Inputs, breaks: NDArray[np.bool_], weight: float) -> Lesson:
        return cls(inputs, breaks[:, None].astype(np.int8), weight)


class Student(NamedTuple):
    """A network in training."""

    #: The vectors of the cues and words.
    table: Matrix
    #: The encoder's layers.
    weights: dict[str, Matrix]
    #: `W` and `b` of a logistic output for each question.
    output: dict[str, Matrix]

    def predict(self, inputs: Inputs) -> Matrix:
        """Log-odds shaped (sentences, questions)."""
        features, _ = encode(self.weights, inputs.embedded(self.table, 1.0), inputs.run_lengths)
        return features @ self.output["W"] + self.output["b"]


@dataclass(frozen=True, kw_only=True)
class Recipe:
    """The network's shape and how it is trained. docs/models.md describes each setting."""

    width: int
    depth: int
    vector_width: int
    rows: int
    min_documents: int
    dropout: float
    epochs: int
    learn_rate: float
    table_learn_rate: float
    weight_decay: float
    word_dropout: float


def hold_out[Item](runs: list[Item], gaps: int) -> tuple[list[Item], list[Item]]:
    """Runs to teach the network, and the rest: one in four of a small corpus, and one in 20 of a large one.

    A classifier that is fitted to the network's features on those gives calibrated probabilities.
    """
    every = int(np.clip(gaps // _HELD_OUT_GAPS, *_HOLD_OUT_EVERY))
    return [run for i, run in enumerate(runs) if i % every != 1], runs[1::every]


def choose_vocabulary(runs: Sequence[Inputs], rows: int, min_documents: int) -> Keys:
    """The cues and words that the most documents have, after a row for all the rest."""
    seen = np.concatenate([np.union1d(run.cues, run.words) for run in runs])
    keys, counts = np.unique(seen, return_counts=True)
    commonest = np.argsort(-counts, kind="stable")[: rows - 1]
    return np.union1d(keys[commonest[counts[commonest] >= min_documents]], np.zeros(1, np.uint32))


def seeded_generator() -> np.random.Generator:
    # spaCy seeds numpy's global generator from the config.
    return np.random.default_rng(np.random.randint(1 << 31))


def untrained(lesson: Lesson, rows: int, recipe: Recipe, random: np.random.Generator) -> Student:
    table = random.normal(0, 0.01, (rows, recipe.vector_width)).astype(np.float32)
    table[0] = 0
    weights = initial_weights(lesson.inputs.embedded(table, 1.0).shape[1], recipe.width, recipe.depth, random)
    questions = lesson.answers.shape[1]
    output = {"W": np.zeros((recipe.width, questions), np.float32), "b": np.zeros(questions, np.float32)}
    return Student(table, weights, output)


def choose_batch(lessons: Sequence[Lesson], epochs: int) -> int:
    """A small corpus takes smaller batches, or a new network would get too few steps to learn anything."""
    excerpts = epochs * sum(1 + len(lesson.answers) // _EXCERPT_SENTENCES for lesson in lessons)
    return min(_BATCH_EXCERPTS, max(1, excerpts // _FEWEST_STEPS))


def learn(
    student: Student,
    lessons: Sequence[Lesson],
    recipe: Recipe,
    random: np.random.Generator,
    *,
    batch_excerpts: int,
    with_output: bool = True,
) -> None:
    """Change the student's arrays in place."""
    table, weights, output = student
    squared_gradients = np.ones_like(table)
    optimizer = Adam(recipe.learn_rate, L2=recipe.weight_decay, grad_clip=0, use_averages=False)
    scale = 1 / (1 - recipe.word_dropout)

    def survivors(array: NDArray[Any], rate: float) -> NDArray[np.bool_]:
        return random.random(array.shape, np.float32) >= rate

    def dropout(array: Matrix) -> Matrix:
        return np.divide(survivors(array, recipe.dropout), 1 - recipe.dropout, dtype=np.float32)

    for epoch in progress(range(recipe.epochs), "Training", "epochs"):
        for done, inputs, answers in _batches(lessons, batch_excerpts, random):
            cues, words = (keys * survivors(keys, recipe.word_dropout) for keys in (inputs.cues, inputs.words))
            inputs = replace(inputs, cues=cues, words=words)
            features, backprop = encode(weights, inputs.embedded(table, scale), inputs.run_lengths, dropout)
            errors = (expit(features @ output["W"] + output["b"]) - answers) * (answers >= 0)
            # An excerpt's first sentence has nothing before it to go by.
            errors[inputs.run_lengths.cumsum() - inputs.run_lengths] = 0
            d_inputs, gradients = backprop(errors @ output["W"].T)

            optimizer.learn_rate = recipe.learn_rate * (1 - (epoch + done) / recipe.epochs)
            gradients = {**gradients, "W": features.T @ errors, "b": errors.sum(axis=0)}
            for name, values in (weights | output if with_output else weights).items():
                values[...] = optimizer((0, name), values, gradients[name])[0]
            # Adagrad for the table, since a batch touches few of its rows.
            used, gradient = _table_gradient(inputs, d_inputs[:, : VECTORS * recipe.vector_width] * scale)
            squared_gradients[used] += gradient * gradient
            table[used] -= recipe.table_learn_rate * gradient / np.sqrt(squared_gradients[used])


def cut_excerpts(lessons: Sequence[Any], random: np.random.Generator) -> list[tuple[Any, int, int]]:
    """An epoch's excerpts, cut afresh and shuffled: each is a lesson, and where it starts and stops in that."""
    excerpts = []
    for lesson in lessons:
        n, first_cut = len(lesson.answers), _EXCERPT_SENTENCES // 2 + random.integers(_EXCERPT_SENTENCES)
        cuts = [0, *range(first_cut, n - _EXCERPT_SENTENCES // 4, _EXCERPT_SENTENCES), n]
        excerpts += [(lesson, start, stop) for start, stop in pairwise(cuts) if random.random() < lesson.weight]
    return [excerpts[i] for i in random.permutation(len(excerpts))]


def _batches(
    lessons: Sequence[Lesson], size: int, random: np.random.Generator
) -> Iterator[tuple[float, Inputs, Answers]]:
    """An epoch's batches, each with the share of the epoch that is done."""
    excerpts = cut_excerpts(lessons, random)
    for at in range(0, len(excerpts), size):
        batch = excerpts[at : at + size]
        inputs = Inputs.join([lesson.inputs.part(start, stop) for lesson, start, stop in batch])
        yield at / len(excerpts), inputs, np.concatenate([lesson.answers[start:stop] for lesson, start, stop in batch])


def _table_gradient(inputs: Inputs, d_vectors: Matrix) -> tuple[Keys, Matrix]:
    """The rows in use, other than row 0, and the gradient of each."""
    rows, sizes, scales = inputs.bags()
    width = d_vectors.shape[1] // VECTORS
    d_sums = np.concatenate([d_vectors[:, :-width].reshape(-1, width), d_vectors[:, -width:]]) * scales
    used, columns = np.unique(rows, return_inverse=True)
    membership = csr_array((np.ones(len(rows), np.float32), columns, np.append(0, np.cumsum(sizes))))
    return used[used > 0], (membership.T @ d_sums)[used > 0]
