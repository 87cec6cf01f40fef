"""The registered architecture. It takes a list of samples, and gives each one's log-odds."""

from collections.abc import Iterable, Sequence
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
from spacy.util import registry
from thinc.api import Model, NumpyOps

from ...arrays import Floats
from .. import gap_classifier, storage
from ..architectures import make_maxent
from ..context.learning import Lesson
from ..context.network import make_context
from ..sample import Sample
from .recipe import Recipe

NAME = "spacy_paraseg.Bert.v1"

BertModel = Model[Any, list[Floats]]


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
    encoder_share: float = 0.1,
    reader_share: float = 0.5,
    linear_share: float = 0.4,
    checkpoints: Path | None = None,
) -> BertModel:
    """An encoder from Hugging Face or a folder, fine-tuned in one go when the model is initialised."""
    recipe = Recipe(**{name: value for name, value in locals().items() if name in Recipe.__annotations__})
    shares = {"encoder": encoder_share, "reader": reader_share, "linear": linear_share}
    if not (min(shares.values()) >= 0 and (total := sum(shares.values())) > 0):
        raise ValueError(f"the shares must be 0 or more, and not all 0: {shares}")
    shares = {name: share / total for name, share in shares.items()} if form == "window" else {"encoder": 1.0}
    if not find_spec("spacy_transformers"):
        raise ImportError('para_bert needs the bert extra: run pip install ".[bert]" in the spacy-paraseg folder')
    from .shim import NetworkShim

    return Model(
        "bert",
        partial(_score, shares),
        init=partial(_fit, shares, checkpoints),
        layers=[make_maxent([], make_context())] if form == "window" else [],
        shims=[NetworkShim()],
        attrs={"recipe": vars(recipe), "trained": False, "needs": "paragraphs"},
        ops=NumpyOps(),
    )


def _score(shares: dict[str, float], model: BertModel, samples: Sequence[Sample], is_train: bool) -> Any:
    from .scoring import score

    shim: Any = model.shims[0]
    undecided = [sample for sample in samples if not sample.view.forced.all()]
    found = iter(score(shim, undecided, shares))

    def log_odds(sample: Sample) -> Floats:
        if sample.view.forced.all():
            return np.zeros(len(sample.view.starts))
        return next(found) + (shares["linear"] * model.layers[0].predict(sample) if shares.get("linear") else 0)

    return [log_odds(sample) for sample in samples], None


def _fit(
    shares: dict[str, float], checkpoints: Path | None, model: BertModel, X: Iterable[Sample] = (), Y: None = None
) -> None:
    from .adapting import adapt
    from .fitting import fit, read_runs

    shim: Any = model.shims[0]
    if (changes := model.attrs.get("adaptation")) is not None:
        lean = adapt(shim, runs := read_runs(X), changes, checkpoints).lean(model.attrs.get("lean", 0.0))
        for linear in model.layers:
            gap_classifier.adapt(linear, (Lesson.of_breaks(run.inputs, run.answers, run.weight) for run in runs), {})
            lean += shares["linear"] * (linear.attrs["lean"] - lean)
        model.attrs["lean"] = lean
        return
    fit(shim, Recipe(**model.attrs["recipe"]), X, checkpoints)
    # The model keeps its own copy, so that it scores the same when a later release has another para_maxent.
    for linear in model.layers:
        storage.restore_if_alike(linear, storage.bundled("maxent"))
    borrowed = " and the bundled maxent" if model.layers else ""
    model.attrs["started_from"] = f"the encoder {Path(model.attrs['recipe']['encoder']).name}{borrowed}"
    model.attrs["trained"] = True
