"""A classifier over each gap's features, as a thinc model that is fitted in one go when it is initialised."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, hstack, vstack
from thinc.api import Model, NumpyOps

from ..arrays import Floats
from . import classifiers
from .adaptation import FROM_NOTHING
from .context import network
from .context.inputs import Inputs
from .context.learning import Lesson, hold_out
from .features import sparse
from .features.words import Words
from .sample import Sample

GapModel = Model[Any, Floats]


def make_gap_classifier(
    kind: str,
    fit: Callable[..., classifiers.Parameters],
    features: list[str],
    context: Model | None,
    *,
    C: float,
    degree: int,
) -> GapModel:
    features = [str(name) for name in features]
    sparse.choose_sets(features)
    if not features and context is None:
        raise ValueError("the model needs a set in features, or a context")
    if not (C > 0 and degree >= 1):
        raise ValueError(f"C must be above 0 and degree 1 or more, not {C} and {degree}")
    recipe = {
        "kind": kind,
        "features": features,
        "C": C,
        "degree": degree,
        "context": context and context.attrs["recipe"],
    }
    return Model(
        kind,
        _score,
        init=partial(_fit, fit),
        layers=[context] if context else [],
        attrs={"recipe": recipe, "trained": False, "needs": "paragraphs", "needs_parse": sparse.PARSE_SET in features},
        params=dict.fromkeys(["columns", *classifiers.PARAMETER_NAMES]),
        ops=NumpyOps(),
    )


class _Run(NamedTuple):
    """A run of sentences as a sparse feature matrix and as the network's `Inputs`, or None for what is not used."""

    sparse: Any
    inputs: Any

    @classmethod
    def of(cls, model: GapModel, sample: Sample, sentences: slice) -> _Run:
        sets = model.attrs["recipe"]["features"]
        matrix = sparse.feature_matrix(Words(sample, sentences), sets) if sets else None
        return cls(matrix, Inputs.read(sample, sentences) if model.layers else None)

    def design(self, model: GapModel) -> classifiers.Design:
        dense = None if self.inputs is None else model.layers[0].predict(self.inputs)
        if self.sparse is None:
            return dense
        known = sparse.select_columns(self.sparse, np.asarray(model.get_param("columns")))
        return known if dense is None else hstack([known, csr_array(dense)], format="csr")


def _score(model: GapModel, sample: Sample, is_train: bool) -> tuple[Floats, Any]:
    degree = model.attrs["recipe"]["degree"]
    if sample.view.forced.all():
        return np.zeros(len(sample.view.starts)), None
    parameters = {name: np.asarray(model.get_param(name)) for name in model.param_names if model.has_param(name)}
    designs = ((_Run.of(model, sample, read).design(model), own) for read, own in sample.runs())
    return np.concatenate([classifiers.log_odds(design, parameters, degree)[own] for design, own in designs]), None


class _Labelled(NamedTuple):
    run: _Run
    answers: NDArray[np.bool_]
    weight: float

    @property
    def lesson(self) -> Lesson:
        return Lesson.of_breaks(self.run.inputs, self.answers, self.weight)


def _labelled_runs(model: GapModel, samples: Iterable[Sample]) -> Iterator[_Labelled]:
    for sample in samples:
        if sample.answers is not None:
            for part in sample.training_runs():
                yield _Labelled(_Run.of(model, sample, part), sample.answers[part], sample.weight)


def adapt(model: GapModel, lessons: Iterable[Lesson], changes: dict[str, Any]) -> None:
    if model.attrs["recipe"]["features"] or model.attrs["recipe"]["degree"] > 1:
        raise ValueError(f"a model with feature sets or a kernel can't be adapted; {FROM_NOTHING}")
    classifier = np.concatenate([np.asarray(model.get_param(name)) for name in ("weights", "bias")])
    adapted = network.adapt(model.layers[0], list(lessons), classifier[:, None], changes)
    model.attrs["lean"] = adapted.lean(model.attrs.get("lean", 0.0))


def _fit(fit: Callable[..., classifiers.Parameters], model: GapModel, X: Iterable[Sample] = (), Y: None = None) -> None:
    if (changes := model.attrs.get("adaptation")) is not None:
        adapt(model, (item.lesson for item in _labelled_runs(model, X)), changes)
        return
    data, lessons = list(_labelled_runs(model, X)), []
    if model.layers:
        taught, data = hold_out(data, sum(len(item.answers) for item in data))
        lessons = [item.lesson for item in taught]
    # A run's first gap has no sentence before it.
    answers = np.concatenate([np.zeros(0, bool), *(item.answers[1:] for item in data)])
    if min(breaks := answers.sum(), len(answers) - breaks) < classifiers.FOLDS:
        raise ValueError(f"too little to learn from: the classifier has {breaks} breaks among {len(answers)} gaps")
    if lessons:
        model.layers[0].initialize(X=lessons)
    if has_sets := bool(model.attrs["recipe"]["features"]):
        columns: Any = np.unique(np.concatenate([item.run.sparse.indices for item in data]))
        model.set_param("columns", columns)
    designs = [item.run.design(model)[1:] for item in data]
    design = vstack(designs, format="csr") if has_sets else np.concatenate(designs)
    weights = np.repeat([item.weight for item in data], [len(item.answers) - 1 for item in data])
    for name, value in fit(design, answers, weights).items():
        model.set_param(name, value)
    model.attrs["trained"] = True
