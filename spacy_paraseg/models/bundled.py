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
    """A new copy of `maxent`, `svm`, `bert`, `hmm` or `sentences`. For hmm, a `method` may give an untrained model."""
    model: GapModel[Any]
    if kind == "hmm" and method not in (None, "default"):
        return configure_topics(make_network())(method)
    model = storage.load_bundled(kind if kind in ("bert", "sentences") else "network")
    if kind in ("maxent", "svm"):
        model = NetworkClassifier(model.network, is_svm=kind == "svm")
        model.is_trained = True
    model.started_from = ""
    return model


def bundled_name(kind: str) -> str:
    """What to call the bundled model in a message, or in the record of where training began."""
    return f"the bundled {kind} of spacy-paraseg {version('spacy-paraseg')}"
