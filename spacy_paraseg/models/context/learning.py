"""Training the network to predict breaks."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.special import expit
from spacy.util import logger
from thinc.api import Adam

from ..vocabulary import Keys
from .encoder import encode, initial_weights
from .inputs import VECTORS, Inputs, Matrix

Answers = NDArray[np.int8]
Item = TypeVar("Item")

_EXCERPT_SENTENCES = 64
_BATCH_EXCERPTS = 24
_HOLD_OUT_EVERY = (4, 20)
_HELD_OUT_GAPS = 5000


class Lesson(NamedTuple):
    inputs: Inputs
    #: Shaped (sentences, questions): 1 for yes, 0 for no, and -1 where it is unknown.
    answers: Answers
    #: The chance that an excerpt of it is used in an epoch.
    weight: float


@dataclass(frozen=True, kw_only=True)
class Recipe:
    """The network's shape and how it is trained. docs/training.md describes each setting."""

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


def hold_out(runs: list[Item], gaps: int) -> tuple[list[Item], list[Item]]:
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


def learn(lessons: Sequence[Lesson], rows: int, recipe: Recipe) -> tuple[Matrix, dict[str, Matrix]]:
    """Train under logistic outputs, which are then dropped. Returns the table of vectors and the encoder's weights."""
    # spaCy seeds numpy's global generator from the config.
    random = np.random.default_rng(np.random.randint(1 << 31))
    table = random.normal(0, 0.01, (rows, recipe.vector_width)).astype(np.float32)
    table[0] = 0
    squared_gradients = np.ones_like(table)
    weights = initial_weights(lessons[0].inputs.embedded(table, 1.0).shape[1], recipe.width, recipe.depth, random)
    questions = lessons[0].answers.shape[1]
    output = {"W": np.zeros((recipe.width, questions), np.float32), "b": np.zeros(questions, np.float32)}
    optimizer = Adam(recipe.learn_rate, L2=recipe.weight_decay, grad_clip=0, use_averages=False)
    scale = 1 / (1 - recipe.word_dropout)

    def survivors(array: NDArray[Any], rate: float) -> NDArray[np.bool_]:
        return random.random(array.shape, np.float32) >= rate

    def dropout(array: Matrix) -> Matrix:
        return np.divide(survivors(array, recipe.dropout), 1 - recipe.dropout, dtype=np.float32)

    for epoch in range(recipe.epochs):
        for done, inputs, answers in _batches(lessons, random):
            cues, words = (keys * survivors(keys, recipe.word_dropout) for keys in (inputs.cues, inputs.words))
            inputs = replace(inputs, cues=cues, words=words)
            features, backprop = encode(weights, inputs.embedded(table, scale), inputs.run_lengths, dropout)
            errors = (expit(features @ output["W"] + output["b"]) - answers) * (answers >= 0)
            # An excerpt's first sentence has nothing before it to go by.
            errors[inputs.run_lengths.cumsum() - inputs.run_lengths] = 0
            d_inputs, gradients = backprop(errors @ output["W"].T)

            optimizer.learn_rate = recipe.learn_rate * (1 - (epoch + done) / recipe.epochs)
            gradients = {**gradients, "W": features.T @ errors, "b": errors.sum(axis=0)}
            for name, values in (weights | output).items():
                values[...] = optimizer((0, name), values, gradients[name])[0]
            # Adagrad for the table, since a batch touches few of its rows.
            used, gradient = _table_gradient(inputs, d_inputs[:, : VECTORS * recipe.vector_width] * scale)
            squared_gradients[used] += gradient * gradient
            table[used] -= recipe.table_learn_rate * gradient / np.sqrt(squared_gradients[used])
        logger.info("Trained the context network for %d of %d epochs", epoch + 1, recipe.epochs)
    return table, weights


def cut_excerpts(lessons: Sequence[Any], random: np.random.Generator) -> list[tuple[Any, int, int]]:
    """An epoch's excerpts, cut afresh and shuffled: each is a lesson, and where it starts and stops in that."""
    excerpts = []
    for lesson in lessons:
        n, first_cut = len(lesson.answers), _EXCERPT_SENTENCES // 2 + random.integers(_EXCERPT_SENTENCES)
        cuts = [0, *range(first_cut, n - _EXCERPT_SENTENCES // 4, _EXCERPT_SENTENCES), n]
        excerpts += [(lesson, start, stop) for start, stop in pairwise(cuts) if random.random() < lesson.weight]
    return [excerpts[i] for i in random.permutation(len(excerpts))]


def _batches(lessons: Sequence[Lesson], random: np.random.Generator) -> Iterator[tuple[float, Inputs, Answers]]:
    """An epoch's batches, each with the share of the epoch that is done."""
    excerpts = cut_excerpts(lessons, random)
    for at in range(0, len(excerpts), _BATCH_EXCERPTS):
        batch = excerpts[at : at + _BATCH_EXCERPTS]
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
