"""The registered architecture for topics. The component's `method` completes it."""

import math
from collections.abc import Callable
from typing import Any

from spacy.util import registry
from thinc.api import Model

from ...settings import METHODS
from ..hmm import tajima
from . import combined
from .baselines import repetition, texttiling
from .cohesion import cohesion_alone
from .scores import TopicModel

NAME = "spacy_paraseg.Topics.v1"
_WEIGHTLESS = {"cohesion": cohesion_alone, "texttiling": texttiling, "repetition": repetition}


@registry.architectures(NAME)
def configure_topics(
    context: Model,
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
    for name, value, least in (
        ("states", 1 if states is None else states, 1),
        ("restarts", restarts, 1),
        ("iterations", iterations, 0),
        ("seed", seed, 0),
        ("smoothing", smoothing, 0),
        ("absent_weight", absent_weight, 1e-300),
    ):
        if not least <= value < math.inf:
            raise ValueError(f"{name} must be {least} or more, not {value!r}")
    if words not in ("content", "all"):
        raise ValueError(f"words must be content or all, not {words!r}")
    learning: dict[str, Any] = {"iterations": iterations, "restarts": restarts, "seed": seed}

    def make_model(method: str) -> TopicModel:
        if method not in METHODS:
            raise ValueError(f"method must be one of {', '.join(METHODS)}, not {method!r}")
        if method == "default":
            return combined.make_combined(combined.Recipe(vectors=vectors, states=states or 24, **learning), context)
        if score := _WEIGHTLESS.get(method):
            attrs = {"recipe": {"method": method}, "trained": True, "needs": None}
            return Model(method, lambda model, sample, is_train: (score(sample), None), attrs=attrs)
        return tajima.make_tajima(
            tajima.Recipe(
                method=method,
                smoothing=smoothing,
                states=states or 5,
                words=words,
                absent_weight=absent_weight,
                **learning,
            )
        )

    return make_model
