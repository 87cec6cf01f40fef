"""From a trained network to one that is adapted to a user's text."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import torch

from .. import adaptation
from .checkpoint import Checkpoint
from .fitting import Run, fingerprint, make_lessons, seed_torch
from .learning import Lesson, learn, plan
from .shim import NetworkShim

_ADAPTING: dict[str, Any] = {
    "epochs": 2,
    "reader_epochs": 0,
    "batch_sentences": 128,
    "learn_rate": 5e-5,
    "head_learn_rate": 3e-4,
    "encoder_dropout": False,
}
# A round over this many takes a CPU about half a minute.
_MOST_GAPS_FOR_ROUNDS = 3000


def adapt(
    shim: NetworkShim, runs: Sequence[Run], changes: dict[str, Any], checkpoints: Path | None
) -> adaptation.Adapted:
    network, recipe, seed = shim.network, replace(shim.recipe, **_ADAPTING | changes), seed_torch()

    def copied() -> adaptation.Weights:
        return {name: values.detach().clone() for name, values in network.named_parameters()}

    def tune(taught: Sequence[Lesson]) -> adaptation.Weights:
        network.load_state_dict(start, strict=False)
        checkpoint = Checkpoint(checkpoints, fingerprint(recipe, seed, network, taught))
        learn(network, plan(taught, recipe, seed), recipe, seed, checkpoint)
        return copied()

    @torch.no_grad()
    def predict(weights: adaptation.Weights, held: Sequence[Lesson]) -> list[Any]:
        network.eval().load_state_dict(weights, strict=False)
        verdicts = (network([lesson.passage]) for lesson in held)
        logits = (verdict.get("reader", verdict["encoder"]).cpu().numpy() for verdict in verdicts)
        return [pair[:, 1] - pair[:, 0] for pair in logits]

    start = copied()
    adapted = adaptation.adapt(start, make_lessons(network.encoder, runs, recipe), tune, predict, _MOST_GAPS_FOR_ROUNDS)
    network.load_state_dict(adapted.weights, strict=False)
    shim.replace_weights(network)
    return adapted
