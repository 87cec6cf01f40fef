"""The saved form of a model: MessagePack, with no pickle."""

from importlib.resources import files
from typing import Any

import srsly
from thinc.api import Model

FORMAT_VERSION = 1


def dump(model: Model) -> bytes:
    data: bytes = srsly.msgpack_dumps(
        {"format": FORMAT_VERSION, "recipe": model.attrs["recipe"], "weights": model.to_bytes()}
    )
    return data


def restore(model: Model, data: bytes) -> None:
    saved = _unpack(data)
    for setting in ("method", "form"):
        if (found := saved["recipe"].get(setting)) != (wanted := model.attrs["recipe"].get(setting)):
            raise ValueError(f"it was saved with the {setting} {found}, not {wanted}")
    model.from_bytes(saved["weights"])


def restore_bundled(model: Model, kind: str) -> None:
    """Load the wheel's weights, unless the config asks for another model than the one they were fitted for."""
    saved = _unpack((files(__package__) / "weights" / f"{kind}.msgpack").read_bytes())
    if saved["recipe"] == model.attrs["recipe"]:
        model.from_bytes(saved["weights"])


def _unpack(data: bytes) -> dict[str, Any]:
    try:
        saved: dict[str, Any] = srsly.msgpack_loads(data)
        version = saved["format"]
    except (ValueError, KeyError, TypeError) as error:
        raise ValueError("the saved model is damaged") from error
    if version != FORMAT_VERSION:
        raise ValueError(f"the saved model has format {version}, which needs a newer spacy-paraseg")
    return saved
