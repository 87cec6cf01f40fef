"""From labelled samples to a trained network."""

from collections.abc import Iterable, Sequence
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from thinc.api import get_torch_default_device
from torch import nn

from ..context.inputs import Inputs
from ..context.learning import choose_vocabulary
from ..progress import logger
from ..sample import Sample
from . import evidence
from .checkpoint import Checkpoint
from .encoder import Encoder
from .learning import Lesson, learn, plan
from .passage import Passage
from .pieces import to_pieces
from .recipe import Recipe
from .shim import NetworkShim, make_network

_FEW_STEPS = 100


class Run(NamedTuple):
    sentences: list[str]
    inputs: Inputs
    answers: NDArray[np.bool_]
    weight: float


def read_runs(samples: Iterable[Sample]) -> list[Run]:
    return [
        Run(sample.view.sentences(part), Inputs.read(sample, part), sample.answers[part], sample.weight)
        for sample in samples
        if sample.answers is not None
        for part in sample.training_runs()
    ]


def make_lessons(encoder: Encoder, runs: Sequence[Run], recipe: Recipe) -> list[Lesson]:
    return [
        Lesson(Passage.of(to_pieces(encoder.tokenizer, sentences, recipe), inputs, answers), answers, weight)
        for sentences, inputs, answers, weight in runs
    ]


def seed_torch() -> int:
    # spaCy seeds numpy's global generator from the config.
    seed = int(np.random.randint(1 << 31))
    torch.manual_seed(seed)
    return seed


def fit(shim: NetworkShim, recipe: Recipe, samples: Iterable[Sample], checkpoints: Path | None) -> None:
    seed = seed_torch()
    encoder = Encoder.pretrained(recipe.encoder, recipe.layers)
    runs = read_runs(samples)
    answers = np.concatenate([np.zeros(0, bool), *(answers[1:] for _, _, answers, _ in runs)])
    if answers.all() or not answers.any():
        raise ValueError(f"too little to learn from: {answers.sum()} breaks among {len(answers)} gaps")
    if recipe.vocabulary:
        encoder.trim(np.concatenate([to_pieces(encoder.tokenizer, run[0], recipe) for run in runs]), recipe.vocabulary)
    lessons = make_lessons(encoder, runs, recipe)
    cues = choose_vocabulary([lesson.passage.evidence for lesson in lessons], evidence.ROWS, evidence.MIN_DOCUMENTS)
    shape = len(cues), lessons[0].passage.evidence.measures.shape[1]
    network = make_network(encoder, recipe, shape)
    if recipe.form == "window":
        network.evidence.vocabulary.copy_(torch.tensor(cues.astype(np.int64)))
        network.fill_glance()
    files, checkpoint = encoder.files(), Checkpoint(checkpoints, fingerprint(recipe, seed, encoder, lessons))
    steps = plan(lessons, recipe, seed)
    if (count := sum(step.with_encoder for step in steps)) < _FEW_STEPS:
        logger.warning("The encoder gets only %d steps. To learn more, raise epochs or lower batch_sentences.", count)
    learn(network.to(get_torch_default_device()), steps, recipe, seed, checkpoint)
    shim.keep(network, files, recipe, shape)


def fingerprint(recipe: Recipe, seed: int, start: nn.Module, lessons: Sequence[Lesson]) -> str:
    digest = sha256(repr((recipe, seed)).encode())
    for weights in start.parameters():
        digest.update(weights.numpy(force=True).tobytes())
    for (pieces, inputs, _), answers, weight in lessons:
        for array in (pieces, *vars(inputs).values(), answers, np.array(weight)):
            digest.update(array.tobytes())
    return digest.hexdigest()[:16]
