"""The registered architectures of `para_maxent`, `para_svm` and `para_hmm`, and each component's default."""

from collections.abc import Callable
from typing import Any

from spacy.util import registry

from ..arrays import Floats
from ..settings import METHODS
from . import storage
from .base import GapModel
from .hmm.baum_welch import EmConfig
from .hmm.tajima import TajimaConfig, TajimaModel
from .migrations import Format1Network, Format1TopicModel
from .network import network
from .network.model import NetworkClassifier
from .network.network import SentenceNetwork
from .thesis.classifier import ClassifierConfig, FeatureClassifier
from .topics.baselines import WEIGHTLESS_METHODS, WeightlessTopicModel
from .topics.default import DefaultTopicModel
from .topics.scores import TopicModel

_NETWORK = {"@architectures": network.NAME}
DEFAULT_MODELS: dict[str, dict[str, Any]] = {
    "maxent": {"@architectures": "spacy_paraseg.MaxEnt.v1", "features": [], "context": _NETWORK},
    "svm": {"@architectures": "spacy_paraseg.SVM.v1", "features": [], "context": _NETWORK},
    "bert": {"@architectures": "spacy_paraseg.Bert.v1"},
    "hmm": {"@architectures": "spacy_paraseg.Topics.v1", "context": _NETWORK},
}


@registry.architectures("spacy_paraseg.MaxEnt.v1")
def make_maxent(features: list[str], context: Any = None, C: float = 1.0) -> GapModel[Floats]:
    """A maximum entropy classifier over the named feature sets, and over the features of the network `context`."""
    return _make_classifier(ClassifierConfig(is_svm=False, features=list(map(str, features)), C=C), context)


@registry.architectures("spacy_paraseg.SVM.v1")
def make_svm(
    features: list[str], context: Any = None, C: float = 1.0, degree: int = 1, calibrated: bool = True
) -> GapModel[Floats]:
    """A support vector machine with the kernel (x·y + 1)^degree, over the same features."""
    config = ClassifierConfig(is_svm=True, features=list(map(str, features)), C=C, degree=degree, calibrated=calibrated)
    return _make_classifier(config, context)


def _make_classifier(config: ClassifierConfig, context: Any) -> GapModel[Floats]:
    """With default settings, the classifier is the network's own head. Any other is fitted on the bundled network."""
    if not isinstance(context, SentenceNetwork):
        return FeatureClassifier(config, context)
    if config == ClassifierConfig(is_svm=config.is_svm, features=[], C=1.0):
        return NetworkClassifier(context, is_svm=config.is_svm)
    bundled = storage.load_bundled("network").network
    model = FeatureClassifier(config, bundled)
    if context.config.shape != bundled.config.shape:
        # No error yet: a pipeline that was saved with an earlier bundled network brings its own copy.
        model.frozen_reason = "with features, C, degree or calibrated, context is the bundled network as it is"
    return model


@registry.architectures("spacy_paraseg.Topics.v1")
def configure_topics(
    context: Any,
    vectors: str = "ja_ginza",
    states: int | None = None,
    words: str = "content",
    smoothing: float = 1.0,
    absent_weight: float = 0.001,
    iterations: int = 30,
    restarts: int = 3,
    seed: int = 0,
) -> Callable[[str], TopicModel]:
    """Gives a function from a method's name to its model. docs/topics.md says which settings each method reads."""
    learning: dict[str, Any] = {"iterations": iterations, "restarts": restarts, "seed": seed}

    def make_model(method: str) -> TopicModel:
        if method not in METHODS:
            raise ValueError(f"method must be one of {', '.join(METHODS)}, not {method!r}")
        if method in WEIGHTLESS_METHODS:
            return WeightlessTopicModel(method)
        count = states if states is not None else 24 if method == "default" else 5
        if method != "default":
            own: dict[str, Any] = {"words": words, "smoothing": smoothing, "absent_weight": absent_weight}
            return TajimaModel(TajimaConfig(method=method, states=count, **own, **learning))
        if isinstance(context, Format1Network):
            return Format1TopicModel({})
        return DefaultTopicModel(context, vectors, EmConfig(states=count, **learning))

    return make_model
