"""The component: it views a Doc, has a model score the gaps, and writes what the decoder chooses."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from importlib.metadata import version
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc, SpanGroup
from spacy.training import Example
from thinc.api import Model

from ..arrays import Floats, Ints
from ..decode.paragraphs import find_paragraphs, gap_probabilities
from ..decode.results import Division, Segment
from ..decode.segments import Prior
from ..models import adaptation, storage
from ..models.progress import progress
from ..models.sample import Sample, TrueTopics, answers_at
from ..settings import Settings
from ..text.hints import Hints
from ..text.view import View
from .attributes import PARAGRAPHS, SENTENCES, TOPICS, set_extensions
from .docs import STARTS_ARE_OURS, DocWords, starts_are_ours
from .loading import load_trained

#: Keys of `Doc.user_data` that a corpus reader may set: how much a reference counts in training,
WEIGHT = "paraseg_weight"
#: whether its topics are unrelated documents,
UNRELATED = "paraseg_unrelated"
#: and, for experiments with feature set 6, the offsets of the true breaks in a Doc to be predicted.
ANSWERS = "paraseg_answers"
_MODEL_FILE = "model"
_WHOLE_CHARS, _DEFAULT_PRIOR = 140, Prior()
# What `nlp.initialize()` makes up when it is given no examples.
_DUMMY_WORDS = ["x", "y", "z"]

Groups = dict[str, SpanGroup]


class Segmenter(Pipe):
    """Divides a Doc into paragraphs with any model that scores gaps."""

    def __init__(
        self,
        name: str,
        kind: str,
        model: Model,
        *,
        settings: Settings,
        prior: Prior,
        sentences: str,
        scorer: Callable[..., dict[str, Any]] | None,
    ) -> None:
        if sentences not in ("mended", "doc"):
            raise ValueError(f"sentences must be mended or doc, not {sentences!r}")
        self.name = name
        self.kind = kind
        self.model = model
        self.settings = settings
        self._prior = prior
        self.sentences = sentences
        self.scorer = scorer
        set_extensions()

    @property
    def prior(self) -> Prior:
        """An adapted model leans towards the rate at which its authors break."""
        return self._prior.shifted(self.model.attrs.get("lean", 0.0))

    @property
    def needs_earlier_components(self) -> bool:
        return self.sentences == "doc" or bool(self.model.attrs.get("needs_parse"))

    def __call__(self, doc: Doc) -> Doc:
        self.set_annotations([doc], self.predict([doc]))
        return doc

    def predict(self, docs: Iterable[Doc]) -> list[Groups]:
        """Divide the Docs without changing them."""
        self.check_trained()
        read = [(doc, words := DocWords.of(doc), self.sample(doc, words, self.settings)) for doc in docs]
        samples = [replace(s, answers=answers_at(s.view, doc.user_data.get(ANSWERS))) for doc, _, s in read]
        scored = zip(read, self.scores(samples), strict=True)
        return [self._divide(doc, words, sample.view, scores) for (doc, words, sample), scores in scored]

    def scores(self, samples: Sequence[Sample]) -> list[Any]:
        """What the model makes of each sample."""
        return [self.model.predict(sample) for sample in samples]

    def set_annotations(self, docs: Iterable[Doc], predictions: Iterable[Groups]) -> None:
        for doc, groups in zip(docs, predictions, strict=True):
            doc.spans.update(groups)
            if not doc.has_annotation("SENT_START"):
                marks: Any = np.full(len(doc), -1)
                marks[[0, *(sentence.start for sentence in list(doc.spans[SENTENCES])[1:])]] = 1
                doc.from_array(["SENT_START"], marks.astype(np.uint64))

    def sample(self, doc: Doc, words: DocWords, settings: Settings, hints: Hints | None = None) -> Sample:
        return words.sample(doc, line_breaks=settings.line_breaks, own_sentences=self.sentences == "doc", hints=hints)

    def check_trained(self) -> None:
        if not self.model.attrs["trained"]:
            raise ValueError(
                "this model has no weights: the bundled ones fit the default config only, so train it first"
            )

    def divide(self, sample: Sample, settings: Settings, topics: list[Segment] | None = None) -> Division:
        """Divide a text that has no Doc, within any topics."""
        view, log_odds = sample.view, self.scores([sample])[0]
        paragraphs = self._paragraphs(view, log_odds, settings, None, [topic.start for topic in topics or ()])
        return Division(view, paragraphs, topics, log_odds + view.evidence)

    def leaves_whole(self, chars: int, hints: Hints, settings: Settings) -> bool:
        """The bundled weights learned from long documents, and would divide one in nine short paragraphs."""
        is_asked = settings.count or settings.density != 1 or hints.evidence
        fits = chars <= min(_WHOLE_CHARS, settings.max_chars or chars)
        return fits and not is_asked and storage.IS_BUNDLED in self.model.attrs and self._prior == _DEFAULT_PRIOR

    def _paragraphs(
        self, view: View, log_odds: Floats, settings: Settings, edges: Ints | None, topic_starts: Sequence[int]
    ) -> list[Segment]:
        if not view.forced.all() and self.leaves_whole(len(view.clean.line_edit.text), view.hints, settings):
            settings = replace(settings, count=1)
        return find_paragraphs(view, log_odds, settings, self.prior, edges, topic_starts)

    def _divide(self, doc: Doc, words: DocWords, view: View, scores: Any) -> Groups:
        # Another component may keep phrases under this name. Ours have a state for a label.
        topic_starts = [topic.start_char for topic in doc.spans.get(TOPICS, ()) if topic.label_.isdecimal()]
        segments = self._paragraphs(view, scores, self.settings, words.starts, topic_starts)
        paragraphs = SpanGroup(doc, name=PARAGRAPHS, spans=words.spans(doc, [segment.start for segment in segments]))
        return {PARAGRAPHS: paragraphs} | self._sentences(
            doc, words, view, gap_probabilities(view, scores + view.evidence)
        )

    def _sentences(self, doc: Doc, words: DocWords, view: View, scores: list[float | None]) -> Groups:
        labels = ["" if score is None else str(score) for score in scores]
        spans = words.spans(doc, view.clean.to_source(view.starts).tolist(), labels)
        attrs = {STARTS_ARE_OURS: starts_are_ours(doc) or not doc.has_annotation("SENT_START")}
        return {SENTENCES: SpanGroup(doc, name=SENTENCES, attrs=attrs, spans=spans)}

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
        """Fit the model, in one go, to the examples that have what it needs: paragraphs, topics or just text.

        `corpus` takes the place of `get_examples`, of which spaCy passes only 100 when it streams. If none has it, as
        with the dummy that `nlp.initialize()` makes, a trained model stays as it is.

        `start` names weights to adapt: "bundled", or a trained pipeline. `epochs` and `learn_rate` govern that.
        """
        if not (needs := self.model.attrs["needs"]):
            return
        changes = adaptation.checked(start, epochs=epochs, learn_rate=learn_rate)
        examples = corpus(nlp) if corpus and nlp else get_examples()
        usable = (example for example in examples if _has(example.reference, needs))
        if (first := next(usable, None)) is not None:
            self.model.attrs["lean"] = 0.0
            origin = self._start_from(start) if start else "nothing"
            self.model.attrs.update(started_from=origin, adaptation=changes)
            self.model.attrs.pop(storage.IS_BUNDLED, None)
            self.model.initialize(X=self._samples(progress(chain([first], usable), "Reading", "documents"), nlp))
            if nlp:
                record = {"format": storage.FORMAT_VERSION, "started_from": self.model.attrs["started_from"]}
                nlp.meta.setdefault("paraseg", {})[self.name] = record
        elif not self.model.attrs["trained"]:
            wanted = needs if needs == "text" else f'reference.spans["{needs}"]'
            raise ValueError(f"{self.name} has no weights, and no example has {wanted} to learn from")

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return storage.dump(self.model)

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> Segmenter:
        storage.restore(self.model, data)
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        Path(path).mkdir(parents=True, exist_ok=True)
        Path(path, _MODEL_FILE).write_bytes(self.to_bytes())
        for name, text in storage.notices(self.kind).items():
            Path(path, name).write_bytes(text)

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Segmenter:
        return self.from_bytes(Path(path, _MODEL_FILE).read_bytes())

    def _start_from(self, start: str) -> str:
        """Take over the weights, and say whose they were."""
        if start == storage.BUNDLED:
            data, origin = (
                storage.bundled(self.kind),
                f"the bundled {self.kind} of spacy-paraseg {version('spacy-paraseg')}",
            )
        else:
            pipes = (pipe for _, pipe in load_trained(start).pipeline if isinstance(pipe, Segmenter))
            if (earlier := next((pipe for pipe in pipes if pipe.kind == self.kind), None)) is None:
                raise ValueError(f"the pipeline {start!r} has no para_{self.kind} to start from")
            before = earlier.model.attrs.get("started_from", f"the bundled {self.kind}")
            data, origin = earlier.to_bytes(), f"the pipeline {Path(start).resolve().name}, which started from {before}"
        if not storage.restore_if_alike(self.model, data):
            raise ValueError(f"the {start} weights were fitted for other model settings; {adaptation.FROM_NOTHING}")
        return origin

    def _samples(self, examples: Iterable[Example], nlp: Language | None) -> Iterator[Sample]:
        # spaCy runs no component before `initialize`.
        earlier = []
        if nlp and self.needs_earlier_components:
            skipped = nlp.config["nlp"]["disabled"]
            earlier = [
                pipe for name, pipe in nlp.components[: nlp.component_names.index(self.name)] if name not in skipped
            ]
        for example in examples:
            doc, reference = example.predicted, example.reference
            for pipe in earlier:
                doc = pipe(doc)
            view, topics = self.sample(doc, DocWords(doc), self.settings).view, None
            if spans := reference.spans.get(TOPICS):
                starts, labels = [span.start_char for span in spans], [span.label_ for span in spans]
                topics = TrueTopics.of(view, starts, labels, reference.user_data.get(UNRELATED, False))
            breaks = (
                [span.start_char for span in reference.spans[PARAGRAPHS]] if PARAGRAPHS in reference.spans else None
            )
            yield Sample(view, answers_at(view, breaks), reference.user_data.get(WEIGHT, 1.0), topics)


def _has(reference: Doc, needs: str) -> bool:
    if needs == "text":
        return [token.text for token in reference[:4]] != _DUMMY_WORDS
    return bool(reference.spans.get(needs))
