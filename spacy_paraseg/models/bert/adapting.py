"""From a trained network to one that is adapted to a user's text."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import torch

from . import interpolation
from .checkpoint import Checkpoint
from .fitting import LabelledPassage, fingerprint, make_examples, seed_torch
from .learning import LabelledInput, learn, plan
from .shim import NetworkShim

_ADAPTING: dict[str, Any] = {
    "epochs": 2,
    "reader_epochs": 0,
    "batch_sentences": 128,
    "learn_rate": 5e-5,
    "head_learn_rate": 3e-4,
    "encoder_dropout": False,
}


def adapt(
    shim: NetworkShim, passages: Sequence[LabelledPassage], changes: dict[str, Any], checkpoints: Path | None
) -> interpolation.Adapted:
    network, settings, seed = shim.network, replace(shim.settings, **_ADAPTING | changes), seed_torch()

    def copied() -> interpolation.Weights:
        return {name: values.detach().clone() for name, values in network.named_parameters()}

    def fine_tune(train_examples: Sequence[LabelledInput]) -> interpolation.Weights:
        network.load_state_dict(start, strict=False)
        checkpoint = Checkpoint(checkpoints, fingerprint(settings, seed, network, train_examples))
        learn(network, plan(train_examples, settings, seed), settings, seed, checkpoint)
        return copied()

    @torch.no_grad()
    def predict(weights: interpolation.Weights, held_out: Sequence[LabelledInput]) -> list[Any]:
        network.eval().load_state_dict(weights, strict=False)
        logits_by_head = (network([example.passage]) for example in held_out)
        logits = (head_logits.get("reader", head_logits["encoder"]).cpu().numpy() for head_logits in logits_by_head)
        return [pair[:, 1] - pair[:, 0] for pair in logits]

    start = copied()
    adapted = interpolation.adapt(start, make_examples(network.encoder, passages, settings), fine_tune, predict)
    network.load_state_dict(adapted.weights, strict=False)
    shim.replace_weights(network)
    return adapted
