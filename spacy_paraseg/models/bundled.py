"""The models whose weights are in the wheel."""

from importlib.metadata import version
from typing import Any

from . import storage
from .architectures import configure_topics
from .base import GapModel
from .bert import architecture  # noqa: F401
from .network.model import NetworkClassifier
from .network.network import make_network


def bundled_model(kind: str, method: str | None = None) -> GapModel[Any]:
    """A new copy of `maxent`, `svm`, `bert` or `hmm`. Another `method` than hmm's default may be untrained."""
    model: GapModel[Any]
    if kind == "hmm" and method not in (None, "default"):
        return configure_topics(make_network())(method)
    model = storage.load_bundled("bert" if kind == "bert" else "network")
    if kind in ("maxent", "svm"):
        model = NetworkClassifier(model.network, is_svm=kind == "svm")  # type: ignore[attr-defined]
        model.is_trained = True
    model.started_from = ""
    return model


def bundled_name(kind: str) -> str:
    return f"the bundled {kind} of spacy-paraseg {version('spacy-paraseg')}"
