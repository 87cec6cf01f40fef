"""From labelled samples to a trained network."""

from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path

import numpy as np
import torch
from thinc.api import get_torch_default_device

from ..context.inputs import Inputs
from ..context.learning import choose_vocabulary
from ..sample import Sample
from . import evidence
from .checkpoint import Checkpoint
from .encoder import Encoder
from .learning import Lesson, learn
from .passage import Passage
from .pieces import to_pieces
from .recipe import Recipe
from .shim import NetworkShim, make_network


def fit(shim: NetworkShim, recipe: Recipe, samples: Iterable[Sample], checkpoints: Path | None) -> None:
    # spaCy seeds numpy's global generator from the config.
    seed = int(np.random.randint(1 << 31))
    torch.manual_seed(seed)
    encoder = Encoder.pretrained(recipe.encoder, recipe.layers)
    runs = [
        (sample.view.sentences(part), Inputs.read(sample, part), sample.answers[part], sample.weight)
        for sample in samples
        if sample.answers is not None
        for part in sample.training_runs()
    ]
    answers = np.concatenate([np.zeros(0, bool), *(answers[1:] for _, _, answers, _ in runs)])
    if answers.all() or not answers.any():
        raise ValueError(f"too little to learn from: {answers.sum()} breaks among {len(answers)} gaps")
    if recipe.vocabulary:
        encoder.trim(np.concatenate([to_pieces(encoder.tokenizer, run[0], recipe) for run in runs]), recipe.vocabulary)
    lessons = [
        Lesson(Passage(to_pieces(encoder.tokenizer, texts, recipe), inputs), answers, weight)
        for texts, inputs, answers, weight in runs
    ]
    cues = choose_vocabulary([lesson.passage.evidence for lesson in lessons], evidence.ROWS, evidence.MIN_DOCUMENTS)
    shape = len(cues), lessons[0].passage.evidence.measures.shape[1]
    network = make_network(encoder, recipe, shape)
    if recipe.form == "window":
        network.evidence.vocabulary.copy_(torch.tensor(cues.astype(np.int64)))
        network.fill_glance()
    files, checkpoint = encoder.files(), Checkpoint(checkpoints, _fingerprint(recipe, seed, encoder, lessons))
    learn(network.to(get_torch_default_device()), lessons, recipe, seed, checkpoint)
    shim.keep(network, files, recipe, shape)


def _fingerprint(recipe: Recipe, seed: int, encoder: Encoder, lessons: list[Lesson]) -> str:
    digest = sha256(repr((recipe, seed)).encode())
    for weights in encoder.parameters():
        digest.update(weights.numpy(force=True).tobytes())
    for (pieces, inputs), answers, weight in lessons:
        for array in (pieces, *vars(inputs).values(), answers, np.array(weight)):
            digest.update(array.tobytes())
    return digest.hexdigest()[:16]
