"""From labelled texts to a trained network."""

from collections.abc import Iterable, Sequence
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from thinc.api import get_torch_default_device
from torch import nn

from ..base import LabelledView
from ..network.inputs import SentenceInputs
from ..passages import passages_to_learn
from ..progress import logger
from . import evidence
from .checkpoint import Checkpoint
from .config import BertConfig
from .encoder import Encoder
from .learning import LabelledInput, learn, plan
from .passage import EncoderInput
from .pieces import to_pieces
from .shim import NetworkShim, make_network

_FEW_STEPS = 100


class LabelledPassage(NamedTuple):
    sentences: list[str]
    inputs: SentenceInputs
    labels: NDArray[np.bool_]
    weight: float


def read_passages(texts: Iterable[LabelledView]) -> list[LabelledPassage]:
    return [
        LabelledPassage(
            text.view.sentences(p.sentences), SentenceInputs.of([p]).compact(), text.breaks[p.sentences], text.weight
        )
        for text in texts
        if text.breaks is not None
        for p in passages_to_learn(text.view)
    ]


def make_examples(encoder: Encoder, passages: Sequence[LabelledPassage], settings: BertConfig) -> list[LabelledInput]:
    return [
        LabelledInput(
            EncoderInput.of(to_pieces(encoder.tokenizer, sentences, settings), inputs, labels), labels, weight
        )
        for sentences, inputs, labels, weight in passages
    ]


def seed_torch() -> int:
    # spaCy seeds numpy's global generator from the config.
    seed = int(np.random.randint(1 << 31))
    torch.manual_seed(seed)
    return seed


def fit(shim: NetworkShim, settings: BertConfig, texts: Iterable[LabelledView], checkpoints: Path | None) -> None:
    seed = seed_torch()
    encoder = Encoder.pretrained(settings.encoder, settings.layers)
    passages = read_passages(texts)
    labels = np.concatenate([np.zeros(0, bool), *(labels[1:] for _, _, labels, _ in passages)])
    if labels.all() or not labels.any():
        raise ValueError(f"too little to learn from: {labels.sum()} breaks among {len(labels)} gaps")
    if settings.vocabulary:
        encoder.trim(
            np.concatenate([to_pieces(encoder.tokenizer, passage[0], settings) for passage in passages]),
            settings.vocabulary,
        )
    examples = make_examples(encoder, passages, settings)
    cues = evidence.choose_vocabulary([example.passage.evidence for example in examples])
    shape = len(cues), examples[0].passage.evidence.measures.shape[1]
    network = make_network(encoder, settings, shape)
    if settings.form == "window":
        network.evidence.vocabulary.copy_(torch.tensor(cues.astype(np.int64)))
        network.init_pca_embeddings()
    files, checkpoint = encoder.files(), Checkpoint(checkpoints, fingerprint(settings, seed, encoder, examples))
    steps = plan(examples, settings, seed)
    if (count := sum(step.with_encoder for step in steps)) < _FEW_STEPS:
        logger.warning("The encoder gets only %d steps. To learn more, raise epochs or lower batch_sentences.", count)
    learn(network.to(get_torch_default_device()), steps, settings, seed, checkpoint)
    shim.keep(network, files, settings, shape)


def fingerprint(settings: BertConfig, seed: int, start: nn.Module, examples: Sequence[LabelledInput]) -> str:
    digest = sha256(repr((settings, seed)).encode())
    for weights in start.parameters():
        digest.update(weights.numpy(force=True).tobytes())
    for (pieces, inputs, _), labels, weight in examples:
        for array in (pieces, *vars(inputs).values(), labels, np.array(weight)):
            digest.update(array.tobytes())
    return digest.hexdigest()[:16]
