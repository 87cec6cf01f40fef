"""The state of a training run on disk, so that a run that was stopped goes on from there."""

from collections.abc import Sequence
from pathlib import Path

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file, save_file
from spacy.util import logger
from torch import nn
from torch.optim import Optimizer


class Checkpoint:
    def __init__(self, folder: Path | None, run: str) -> None:
        """With no folder, nothing is kept. `run` names all that the result depends on."""
        self.file = folder and Path(folder, f"{run}.safetensors")
        if folder:
            Path(folder).mkdir(parents=True, exist_ok=True)

    def save(self, network: nn.Module, optimizers: Sequence[Optimizer], steps: int) -> None:
        if not self.file:
            return
        tensors = {"steps": torch.tensor(steps), **network.state_dict(prefix="network.")}
        for number, optimizer in enumerate(optimizers):
            for index, state in optimizer.state_dict()["state"].items():
                tensors |= {f"{number}.{index}.{name}": value for name, value in state.items()}
        unfinished = self.file.with_suffix(".partial")
        save_file({name: tensor.contiguous() for name, tensor in tensors.items()}, unfinished)
        unfinished.replace(self.file)

    def restore(self, network: nn.Module, optimizers: Sequence[Optimizer]) -> int:
        """Returns how many steps are done."""
        if not (self.file and self.file.exists()):
            return 0
        try:
            tensors = load_file(self.file)
        except SafetensorError as error:
            raise ValueError(f"the checkpoint {self.file} is damaged; delete it to start again") from error
        steps = int(tensors.pop("steps"))
        network.load_state_dict({name: tensors.pop(f"network.{name}") for name in network.state_dict()})
        states = [optimizer.state_dict() for optimizer in optimizers]
        for key, value in tensors.items():
            number, index, name = key.split(".")
            states[int(number)]["state"].setdefault(int(index), {})[name] = value
        for optimizer, state in zip(optimizers, states, strict=True):
            optimizer.load_state_dict(state)
        logger.info("Resuming after step %d, from %s", steps, self.file)
        return steps
