"""The saved form of a model: MessagePack, with no pickle. docs/architecture.md describes it."""

import zlib
from importlib.resources import files
from typing import Any

import numpy as np
import srsly

from . import migrations
from .base import GapModel, Saveable, State

FORMAT_VERSION = 2
#: The name of the wheel's weights, as a place for training to start.
BUNDLED = "bundled"
# Only embedding tables are this large.
_QUANTIZED_NUMBERS = 100_000
_WEIGHTS = files(__package__) / "weights"


def dump(model: GapModel[Any], *, quantize: bool = False) -> bytes:
    """Return the model's saved form, with its format version and a checksum.

    With `quantize`, as for the bundled weights, a network's embedding tables take one byte for each number.
    """
    state = model.save() if model.is_trained else {}
    if quantize:
        state["network"]["weights"] = list(map(_quantize, state["network"]["weights"]))
    state |= {"threshold_shift": model.threshold_shift, "started_from": model.started_from}
    content = srsly.msgpack_dumps(state)
    data: bytes = srsly.msgpack_dumps({"format": FORMAT_VERSION, "checksum": zlib.crc32(content), "weights": content})
    return data


def load(data: bytes) -> Any:
    """Return the model that this release or an earlier one saved, or None if it was saved untrained.

    Raises a `ValueError` if the data is damaged or from a newer release.
    """
    try:
        saved = srsly.msgpack_loads(data)
        if (version := saved["format"]) <= FORMAT_VERSION:
            if zlib.crc32(saved["weights"]) != saved["checksum"]:
                raise ValueError("the checksum is wrong")
            state = srsly.msgpack_loads(saved["weights"])
            state = migrations.from_format_1(state) if version == 1 else state
    except (ValueError, KeyError, TypeError) as error:
        raise ValueError("the saved model is damaged") from error
    if version > FORMAT_VERSION:
        raise ValueError(f"the saved model has format {version}, which needs a newer spacy-paraseg")
    return _restore(state) if "type" in state else None


def _restore(state: State) -> GapModel[Any]:
    if isinstance(weights := (state.get("network") or {}).get("weights"), list):
        weights[:] = map(_dequantize, weights)
    model: GapModel[Any] = Saveable.restore(state)
    model.is_trained, model.threshold_shift, model.started_from = True, state["threshold_shift"], state["started_from"]
    return model


def load_bundled(name: str) -> Any:
    """Load a new copy of a model in the wheel: `network`, which serves maxent, svm and hmm; `sentences`; or `bert`."""
    return load((_WEIGHTS / f"{name}.msgpack").read_bytes())


def notices() -> dict[str, bytes]:
    """Return, by file name, the credit and licence to save with a component whose weights derive from others' work."""
    return {name: (_WEIGHTS / name).read_bytes() for name in ("NOTICE.txt", "Apache-2.0.txt")}


def _quantize(weights: Any) -> Any:
    if weights.size < _QUANTIZED_NUMBERS:
        return weights
    scale = float(np.abs(weights).max()) / 127
    return {"values": np.round(weights / scale).astype(np.int8), "scale": scale}


def _dequantize(saved: Any) -> Any:
    return saved["values"] * np.float32(saved["scale"]) if isinstance(saved, dict) else saved
