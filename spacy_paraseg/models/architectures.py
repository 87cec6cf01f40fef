"""The default configs, and the registered paragraph models, which take a `Sample` and give each gap's log-odds."""

from functools import partial
from typing import Any

from spacy.util import registry
from thinc.api import Model

from . import classifiers
from .context import network
from .gap_classifier import GapModel, make_gap_classifier
from .topics import methods

DEFAULT_MODELS: dict[str, dict[str, Any]] = {
    "maxent": {
        "@architectures": "spacy_paraseg.MaxEnt.v1",
        "features": [],
        "context": {"@architectures": network.NAME},
    },
    "svm": {"@architectures": "spacy_paraseg.SVM.v1", "features": [], "context": {"@architectures": network.NAME}},
    "bert": {"@architectures": "spacy_paraseg.Bert.v1"},
    "hmm": {
        "@architectures": methods.NAME,
        "context": {
            "@architectures": network.NAME,
            "width": 64,
            "vector_width": 32,
            "rows": 30_000,
            "epochs": 20,
            "dropout": 0.25,
            "word_dropout": 0.6,
        },
    },
}


@registry.architectures("spacy_paraseg.MaxEnt.v1")
def make_maxent(features: list[str], context: Model | None = None, C: float = 1.0) -> GapModel:
    """A maximum entropy classifier over the named feature sets and the context network's features."""
    return make_gap_classifier("maxent", partial(classifiers.fit_maxent, C=C), features, context, C=C, degree=1)


@registry.architectures("spacy_paraseg.SVM.v1")
def make_svm(
    features: list[str], context: Model | None = None, C: float = 1.0, degree: int = 1, calibrated: bool = True
) -> GapModel:
    """A support vector machine with the kernel (x·y + 1)^degree, over the same features."""
    fit = partial(classifiers.fit_svm, C=C, degree=degree, calibrated=calibrated)
    return make_gap_classifier("svm" if calibrated else "svm margins", fit, features, context, C=C, degree=degree)
