"""Holds a network for thinc, and saves it without pickle.

spacy-transformers' own shim writes four bytes for each number, and in version 1.4 a pickle.
"""

import os
from collections.abc import Sequence
from threading import Lock
from typing import Any

import safetensors.torch
import srsly
import torch
from thinc.api import Shim, get_torch_default_device
from torch import Tensor, nn

from ..network.inputs import SentenceInputs
from .config import BertConfig
from .encoder import Encoder
from .evidence import Evidence
from .pairs import PairNetwork
from .passage import EncoderInput
from .pieces import to_pieces
from .windows import WindowNetwork

_SCALE = ":scale"

if hasattr(os, "register_at_fork"):
    # After a fork, torch would wait for ever on its parent's threads.
    os.register_at_fork(after_in_child=lambda: torch.set_num_threads(1))


def make_network(encoder: Encoder, settings: BertConfig, evidence_shape: tuple[int, int]) -> Any:
    if settings.form == "window":
        return WindowNetwork(encoder, settings, Evidence(*evidence_shape))
    return PairNetwork(encoder, settings)


class NetworkShim(Shim):
    def __init__(self) -> None:
        super().__init__(None)
        self.network: Any = None
        self.settings: Any = None
        self._saved = b""
        # A call changes a tokenizer's settings, so threads take turns.
        self._tokenizing = Lock()

    def __reduce__(self) -> tuple[Any, ...]:
        return _restored, (self._saved,)

    def read(
        self, texts: Sequence[Sequence[str]], evidence: Sequence[SentenceInputs], labels: Sequence[Any]
    ) -> dict[str, Tensor]:
        """Each head's logits on passages, each given as its sentences, their evidence and any labels."""
        with self._tokenizing:
            pieces = [to_pieces(self.network.encoder.tokenizer, sentences, self.settings) for sentences in texts]
        with torch.inference_mode():
            return self.network(list(map(EncoderInput.of, pieces, evidence, labels, strict=False)))

    def keep(self, network: nn.Module, files: dict[str, bytes], settings: BertConfig, shape: tuple[int, int]) -> None:
        """Take a trained network by way of its saved form, so that it scores the same before and after saving."""
        self._keep(network, {"recipe": vars(settings), "encoder": files, "evidence": shape})

    def replace_weights(self, network: nn.Module) -> None:
        self._keep(network, srsly.msgpack_loads(self._saved))

    def _keep(self, network: nn.Module, saved: dict[str, Any]) -> None:
        weights = safetensors.torch.save(_to_bytes_each(network.state_dict()))
        self.from_bytes(srsly.msgpack_dumps(saved | {"weights": weights}))

    def to_bytes(self) -> bytes:
        return self._saved

    def from_bytes(self, data: bytes) -> NetworkShim:
        if not data:
            return self
        try:
            saved = srsly.msgpack_loads(data)
            settings = BertConfig(**saved["recipe"])
            network = make_network(Encoder.from_files(saved["encoder"]), settings, saved["evidence"])
            network.load_state_dict(_to_floats(safetensors.torch.load(saved["weights"])))
        except Exception as error:  # tokenizers raises the bare class
            raise ValueError(f"the saved model is damaged, or needs a package that is missing: {error}") from error
        self.network, self.settings, self._saved = network.eval().to(get_torch_default_device()), settings, data
        return self

    def to_device(self, device_type: str, device_id: int) -> None:
        if self.network:
            self.network.to("cpu" if device_type == "cpu" else device_id)


def _restored(data: bytes) -> NetworkShim:
    return NetworkShim().from_bytes(data)


def _to_bytes_each(weights: dict[str, Tensor]) -> dict[str, Tensor]:
    """A matrix becomes a byte for each number and a scale for each row."""
    small = {}
    for name, tensor in weights.items():
        if tensor.ndim == 2 and tensor.is_floating_point():
            small[name + _SCALE] = scale = tensor.abs().amax(1, keepdim=True).clamp(min=1e-12) / 127
            tensor = (tensor / scale).round().to(torch.int8)
        small[name] = tensor.contiguous()
    return small


def _to_floats(small: dict[str, Tensor]) -> dict[str, Tensor]:
    return {name: tensor * small.get(name + _SCALE, 1) for name, tensor in small.items() if not name.endswith(_SCALE)}
