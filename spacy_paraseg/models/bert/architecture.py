"""The registered architecture, and the model that it gives."""

from collections.abc import Iterable, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Self

import numpy as np
from spacy.util import registry

from ...arrays import Floats
from ...text.view import View
from .. import storage
from ..base import GapModel, LabelledView, Saveable, State
from ..network.model import NetworkClassifier
from .config import BertConfig

NAME = "spacy_paraseg.Bert.v1"

_DEFAULT_SHARES = {"encoder": 0.1, "reader": 0.5, "linear": 0.4}


@registry.architectures(NAME)
def make_bert(
    encoder: str = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    layers: int | None = 4,
    vocabulary: int | None = 24_000,
    form: str = "window",
    marker: str | None = None,
    head_pieces: int = 12,
    tail_pieces: int = 4,
    window_pieces: int = 160,
    epochs: int = 1,
    reader_epochs: int = 4,
    batch_sentences: int = 384,
    learn_rate: float = 1.5e-4,
    head_learn_rate: float = 9e-4,
    encoder_dropout: bool = False,
    focal_gamma: float = 0.0,
    encoder_share: float = _DEFAULT_SHARES["encoder"],
    reader_share: float = _DEFAULT_SHARES["reader"],
    linear_share: float = _DEFAULT_SHARES["linear"],
    checkpoints: Path | None = None,
) -> BertModel:
    """An encoder from Hugging Face or a folder, fine-tuned in one go when the model is initialised."""
    settings = BertConfig(**{name: value for name, value in locals().items() if name in BertConfig.__annotations__})
    shares = {"encoder": encoder_share, "reader": reader_share, "linear": linear_share}
    if not (min(shares.values()) >= 0 and (total := sum(shares.values())) > 0):
        raise ValueError(f"the shares must be 0 or more, and not all 0: {shares}")
    return BertModel(settings, {name: share / total for name, share in shares.items()}, checkpoints)


class BertModel(GapModel[Floats], name="bert"):
    """The weighted mean of the log-odds of the transformer's heads and, in the form `window`, of a `linear` model."""

    def __init__(self, settings: BertConfig, shares: dict[str, float], checkpoints: Path | None) -> None:
        if not find_spec("spacy_transformers"):
            raise ImportError('para_bert needs the bert extra: run pip install ".[bert]" in the spacy-paraseg folder')
        from .shim import NetworkShim

        self.settings, self.checkpoints = settings, checkpoints
        self.shares = shares if settings.form == "window" else {"encoder": 1.0}
        self.reads_annotations = settings.form == "revealed"
        self.shim = NetworkShim()
        self.linear: GapModel[Floats] | None = None
        #: What is left of the share of `linear`. It can't be adapted, so it gives way as the rest is.
        self.linear_factor = 1.0
        self._adapting: dict[str, float] = {}

    def score(self, views: Sequence[View]) -> list[Floats]:
        from .scoring import score

        shares = self._current_shares()
        found = iter(score(self.shim, [view for view in views if not view.forced.all()], shares))
        scores = [np.zeros(len(view.starts)) if view.forced.all() else next(found) for view in views]
        if self.linear and (share := shares["linear"]):
            return [own + share * other for own, other in zip(scores, self.linear.score(views), strict=True)]
        return scores

    def _current_shares(self) -> dict[str, float]:
        shares = {name: share * (self.linear_factor if name == "linear" else 1) for name, share in self.shares.items()}
        return {name: share / sum(shares.values()) for name, share in shares.items()}

    def fit(self, examples: Iterable[LabelledView]) -> None:
        from .adapting import adapt
        from .fitting import fit, read_passages
        from .shim import NetworkShim

        if self.is_trained:
            adapted = adapt(self.shim, read_passages(examples), self._adapting, self.checkpoints)
            self.threshold_shift = adapted.threshold_shift(self.threshold_shift)
            self.linear_factor *= 1 - adapted.step
            return
        self.shim = NetworkShim()
        fit(self.shim, self.settings, examples, self.checkpoints)
        self.is_trained, self.started_from = True, f"the encoder {Path(self.settings.encoder).name}"
        if self.settings.form == "window":
            # The model keeps its own copy, so that it scores the same when a later release has another para_maxent.
            self.linear = NetworkClassifier(storage.load_bundled("network").network, is_svm=False)
            self.started_from += " and the bundled maxent"

    def take_weights(self, other: GapModel[Any]) -> bool:
        if not (isinstance(other, BertModel) and other.settings == self.settings):
            return False
        self.shim, self.linear, self.threshold_shift = other.shim, other.linear, other.threshold_shift
        self.linear_factor, self.is_trained = other.linear_factor, True
        return True

    def configure_adapting(self, settings: dict[str, float]) -> None:
        for name, value in settings.items():
            if not self.is_trained:
                raise ValueError(f"{name} here is for adapting; to train from nothing, set it in the component's model")
            if not 0 < value < np.inf:
                raise ValueError(f"{name} must be above 0, not {value}")
        self._adapting = settings

    def configure_loaded(self, loaded: GapModel[Floats]) -> GapModel[Floats]:
        if not isinstance(loaded, BertModel) or loaded.settings.form != self.settings.form:
            form = loaded.settings.form if isinstance(loaded, BertModel) else None
            raise ValueError(f"it was saved with the form {form}, not {self.settings.form}")
        loaded.shares, loaded.checkpoints = self.shares, self.checkpoints
        return loaded

    def to_state(self) -> State:
        return {
            "config": vars(self.settings),
            "shim": self.shim.to_bytes(),
            "linear": self.linear and self.linear.save(),
            "linear_factor": self.linear_factor,
        }

    @classmethod
    def from_state(cls, state: State) -> Self:
        model = cls(BertConfig(**state["config"]), _DEFAULT_SHARES, None)
        model.shim.from_bytes(state["shim"])
        model.linear = state["linear"] and Saveable.restore(state["linear"])
        model.linear_factor = state.get("linear_factor", 1.0)
        return model
