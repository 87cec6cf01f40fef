"""The trainable component: it views Docs, has the engine divide them, and writes the spans."""

import math
import random
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, Self

import numpy as np
from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from spacy.training import Example, validate_examples
from spacy.vocab import Vocab
from thinc.api import Model, Optimizer

from ..arrays import Matrix
from ..batching import batch_by_size
from ..engine import Engine
from ..models import storage
from ..models.base import GapModel, LabelledView
from ..models.network.model import NetworkModel
from ..models.network.training import TrainingExample, loss_and_gradient
from ..models.progress import progress
from ..models.thesis.annotations import AnnotatedView
from ..text.hints import Hints
from ..text.view import View
from .annotations import annotate_paragraphs
from .attributes import set_extensions
from .docs import view_docs
from .examples import FeatureCache, label, weight_of, with_labels

_MODEL_FILE = "model"
# A batch closes at this many tokens, so that a stream of long Docs is not held in memory.
_BATCH_TOKENS = 20_000

#: A Doc's view, and the model's scores for it.
Prediction = tuple[View, Any]


class Segmenter(TrainablePipe):
    """Divides a Doc into paragraphs.

    `kind` is one of `settings.MODELS`. `sentences` is `mended` to find sentences by our own rules, or `doc` to take the
    Doc's as given.
    """

    #: What the names of its scores start with.
    score_prefix = "para"

    def __init__(
        self, vocab: Vocab, name: str, kind: str, engine: Engine, sentences: str, scorer: Callable[..., Any] | None
    ) -> None:
        if sentences not in ("mended", "doc"):
            raise ValueError(f"sentences must be mended or doc, not {sentences!r}")
        self.vocab, self.name, self.scorer = vocab, name, scorer
        self.cfg: dict[str, Any] = {}
        self.kind, self.engine, self.sentences = kind, engine, sentences
        # spaCy's tools and the optimizer find the network's layers under this thinc model.
        self.model: Model = Model(name, partial(_score_docs, self))
        self._use(engine.model)
        set_extensions()

    @property
    def needs_earlier_components(self) -> bool:
        """Whether it reads the sentences or the parse that other components set."""
        return self.sentences == "doc" or self.engine.model.reads_annotations

    def view(self, docs: Sequence[Doc], line_breaks: str | None = None, hints: list[Hints] | None = None) -> list[View]:
        """Return the view that the model scores for each Doc.

        `line_breaks` overrides the component's setting, and `hints` has what a format's reader found in each text.
        """
        line_breaks = line_breaks or self.engine.settings.line_breaks
        views = view_docs(docs, line_breaks, own_sentences=self.sentences == "doc", hints=hints)
        return list(map(AnnotatedView.of, views, docs, strict=True)) if self.engine.model.reads_annotations else views

    def predict(self, docs: Iterable[Doc]) -> list[Prediction]:
        """Score the Docs in one pass, without changing them. Returns each one's view and its scores."""
        views = self.view(list(docs))
        return list(zip(views, self.engine.score(views), strict=True))

    def set_annotations(self, docs: Iterable[Doc], predictions: Iterable[Prediction]) -> None:
        """Decode what `predict` returned, and write the span groups."""
        for doc, (view, scores) in zip(docs, predictions, strict=True):
            annotate_paragraphs(doc, view, scores, self.engine)

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        """Annotate and yield the Docs, in batches of up to `batch_size`, or fewer if they are long."""
        least_tokens = math.ceil(_BATCH_TOKENS / batch_size)
        for docs in batch_by_size(stream, lambda doc: max(len(doc), least_tokens), _BATCH_TOKENS):
            try:
                self.set_annotations(docs, self.predict(docs))
            except Exception:
                # One by one, the error handler hears of the Doc at fault alone, and the others are kept.
                yield from super().pipe(docs, batch_size=1)
            else:
                yield from docs

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        corpus: Callable[[Language], Iterable[Example]] | None = None,
        start: str | None = None,
        epochs: int | None = None,
        learn_rate: float | None = None,
    ) -> None:
        """Prepare the network for `update`, or fit any other model in one go.

        Only the examples that have what the model learns from count. If none has, as with the dummy that
        `nlp.initialize()` makes, a trained model stays as it is. `corpus` takes the place of `get_examples`, of which
        spaCy passes only 100 when it streams. `start` names weights to adapt: "bundled", or a trained pipeline.
        `epochs` and `learn_rate` govern the adapting of para_bert.
        """
        from .starting import check_loop_trains, starting_model

        if not (unit := self.engine.model.learns_from):
            return
        usable = iter(with_labels(corpus(nlp) if corpus and nlp else get_examples(), unit))
        if (first := next(usable, None)) is None:
            if not self.engine.model.is_trained:
                wanted = unit if unit == "text" else f'reference.spans["{unit}"]'
                raise ValueError(f"{self.name} has no weights, and no example has {wanted} to learn from")
            return
        model = starting_model(self.engine.model, self.kind, start, {"epochs": epochs, "learn_rate": learn_rate})
        examples = progress(chain([first], usable), "Reading", "documents")
        features = FeatureCache()
        if isinstance(model, NetworkModel):
            if nlp:
                check_loop_trains(nlp.config.interpolate()["training"], self.name)
            model.begin_training()
            prepare = partial(self._prepare, model, nlp=nlp)
            kept = [(p, weight_of(e.reference)) for e in examples for p in features.get(e, prepare, keep=True)]
            model.initialize([passage for passage, _ in kept], [weight for _, weight in kept])
        else:
            model.fit(self._label(example, nlp) for example in examples)
        self._use(model)
        self._features = features
        if nlp:
            record = {"format": storage.FORMAT_VERSION, "started_from": model.started_from}
            nlp.meta.setdefault("paraseg", {})[self.name] = record

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        """Backpropagate the examples' loss and, given `sgd`, apply the gradients. Returns `losses`, with its own added.

        `drop` is the dropout rate. An example with a weight below 1 is used with that probability.
        """
        losses = {} if losses is None else losses
        losses.setdefault(self.name, 0.0)
        validate_examples(examples := list(examples), f"{type(self).__name__}.update")
        if isinstance(model := self.engine.model, NetworkModel):
            if not model.is_trained:
                raise ValueError(f"{self.name} has no weights to update, so call nlp.initialize with examples first")
            if examples and not any(with_labels(examples, model.learns_from)):
                warnings.warn(f'{self.name}: no example has reference.spans["{model.learns_from}"]', stacklevel=2)
            examples = [example for example in examples if random.random() < weight_of(example.reference)]
            if batch := self._batch(examples):
                outputs, finish = model.network.begin_update(batch.inputs, drop)
                loss, gradient = loss_and_gradient(outputs, batch.targets)
                finish(gradient)
                losses[self.name] += loss
        if sgd:
            self.finish_update(sgd)
        return losses

    def get_loss(self, examples: Iterable[Example], scores: Matrix) -> tuple[float, Any]:
        """Return the mean log loss of the network's outputs, and their gradient.

        `scores` has a row for each of the examples' sentences, end to end, as `SentenceNetwork.outputs` gives them.
        """
        batch = self._batch(examples)
        return loss_and_gradient(scores, batch.targets) if batch else (0.0, np.zeros_like(scores))

    def finish_update(self, sgd: Optimizer) -> None:
        """Apply the gradients that `update` left. A model that does not learn by gradients gives a warning."""
        if isinstance(model := self.engine.model, NetworkModel):
            model.network.finish_update(sgd)
        elif sgd.learn_rate and model.learns_from:
            reason = model.frozen_reason or "its model is fitted by initialize"
            warnings.warn(f"{self.name}: update does not change it, because {reason}", stacklevel=2)

    def score(self, examples: Iterable[Example], **options: Any) -> dict[str, Any]:
        """The scorer's measures and, for the network, the geometric mean of its probability for each true answer."""
        scores = dict(super().score(examples := list(examples), **options))
        if isinstance(model := self.engine.model, NetworkModel):
            outputs, targets = [], []
            # One at a time, since the network's inputs for a whole corpus would take gigabytes.
            for passage in self._passages(examples):
                outputs.append(model.network.outputs(model.network.encode_inputs(passage.inputs)))
                targets.append(passage.targets)
            if outputs:
                loss, _ = loss_and_gradient(np.concatenate(outputs), np.concatenate(targets))
                scores[f"{self.score_prefix}_likelihood"] = math.exp(-loss)
        return scores

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return storage.dump(self.engine.model)

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        if loaded := storage.load(data):
            self._use(self.engine.model.configure_loaded(loaded))
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        Path(path).mkdir(parents=True, exist_ok=True)
        for name, content in {_MODEL_FILE: self.to_bytes(), **storage.notices()}.items():
            Path(path, name).write_bytes(content)

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        return self.from_bytes(Path(path, _MODEL_FILE).read_bytes())

    def _use(self, model: GapModel[Any]) -> None:
        """Make `model` the one that the component scores with, trains and saves."""
        self.engine, self._features = replace(self.engine, model=model), FeatureCache()
        self.model.layers[:] = [model.network.layers] if isinstance(model, NetworkModel) else []

    def _batch(self, examples: Iterable[Example]) -> TrainingExample | None:
        """Join the network's inputs and targets for the examples. Returns None if none has labels to learn from."""
        passages = list(self._passages(examples))
        return TrainingExample.join(passages) if passages else None

    def _passages(self, examples: Iterable[Example]) -> Iterator[TrainingExample]:
        prepare = partial(self._prepare, self.engine.model)
        for example in with_labels(examples, self.engine.model.learns_from):
            yield from self._features.get(example, prepare)

    def _prepare(self, model: Any, example: Example, nlp: Language | None = None) -> list[TrainingExample]:
        prepared: list[TrainingExample] = model.prepare(self._label(example, nlp))
        return prepared

    def _label(self, example: Example, nlp: Language | None) -> LabelledView:
        """Return the example's view with its true divisions. `nlp` runs any earlier components that the view needs."""
        doc = example.predicted
        if nlp and self.needs_earlier_components:
            # spaCy runs no component before `initialize`, and our readers may leave the text untokenised.
            doc = doc if doc.vocab is nlp.vocab else nlp.make_doc(doc.text)
            # It also disables the frozen ones meanwhile, and those are needed.
            skipped = set(nlp.disabled) - set(nlp.config["training"]["frozen_components"])
            for name, pipe in nlp.components[: nlp.component_names.index(self.name)]:
                doc = doc if name in skipped else pipe(doc)
        labelled = label(self.view([doc])[0], example)
        if isinstance(labelled.view, AnnotatedView):
            return replace(labelled, view=replace(labelled.view, breaks=labelled.breaks))
        return labelled


def _score_docs(component: Segmenter, model: Model, docs: list[Doc], is_train: bool) -> tuple[list[Any], None]:
    """The forward function of `Segmenter.model`, for tools such as `spacy debug model`. It has no backward pass."""
    return [scores for _, scores in component.predict(docs)], None
