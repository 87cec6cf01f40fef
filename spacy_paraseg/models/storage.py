"""The saved form of a model: MessagePack, with no pickle."""

import zlib
from importlib.resources import files
from typing import Any

import srsly
from thinc.api import Model

FORMAT_VERSION = 1
#: The name of the wheel's weights, as a place for training to start.
BUNDLED = "bundled"
#: An attribute of a model whose weights are the wheel's own.
IS_BUNDLED = "is_bundled"
_SET_BY_TRAINING = ("started_from", "adaptation", "lean", IS_BUNDLED)


def dump(model: Model) -> bytes:
    weights = model.to_bytes()
    data: bytes = srsly.msgpack_dumps(
        {"format": FORMAT_VERSION, "recipe": model.attrs["recipe"], "checksum": zlib.crc32(weights), "weights": weights}
    )
    return data


def restore(model: Model, data: bytes) -> None:
    recipe, weights = unpack(data)
    for setting in ("method", "form"):
        if (found := recipe.get(setting)) != (wanted := model.attrs["recipe"].get(setting)):
            raise ValueError(f"it was saved with the {setting} {found}, not {wanted}")
    _load(model, weights)


def restore_if_alike(model: Model, data: bytes) -> bool:
    """Load the weights, unless the config asks for another model than the one they were fitted for."""
    recipe, weights = unpack(data)
    if is_alike := recipe == model.attrs["recipe"]:
        _load(model, weights)
    return is_alike


def _load(model: Model, weights: bytes) -> None:
    # thinc keeps any attribute that the saved model lacks.
    for node in model.walk():
        for name in _SET_BY_TRAINING:
            node.attrs.pop(name, None)
    model.from_bytes(weights)


def bundled(kind: str) -> bytes:
    return (files(__package__) / "weights" / f"{kind}.msgpack").read_bytes()


def notices(kind: str) -> dict[str, bytes]:
    """The credit and the licence that must travel with weights that derive from others' work."""
    names = ("NOTICE.txt", "Apache-2.0.txt") if kind in ("bert", "hmm") else ()
    return {name: (files(__package__) / "weights" / name).read_bytes() for name in names}


def unpack(data: bytes) -> tuple[dict[str, Any], bytes]:
    try:
        saved = srsly.msgpack_loads(data)
        if (version := saved["format"]) <= FORMAT_VERSION:
            if zlib.crc32(saved["weights"]) != saved["checksum"]:
                raise ValueError("the checksum is wrong")
            return dict(saved["recipe"]), saved["weights"]
    except (ValueError, KeyError, TypeError) as error:
        raise ValueError("the saved model is damaged") from error
    raise ValueError(f"the saved model has format {version}, which needs a newer spacy-paraseg")
