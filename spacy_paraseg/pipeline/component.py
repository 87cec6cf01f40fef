"""The component: it views a Doc, has a model score the gaps, and writes what the decoder chooses."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc, Span
from spacy.training import Example
from thinc.api import Model

from ..decode import Prior, decode, gap_probabilities
from ..models import storage
from ..models.sample import Sample
from ..settings import Settings
from ..text.view import View
from .attributes import PARAGRAPHS, SENTENCES, set_extensions
from .docs import DocWords

#: Keys of `Doc.user_data` that a corpus reader may set: how much a reference counts in training,
WEIGHT = "paraseg_weight"
#: and, for experiments with feature set 6, the offsets of the true breaks in a Doc to be predicted.
ANSWERS = "paraseg_answers"
_MODEL_FILE = "model"


class Division(NamedTuple):
    paragraphs: list[Span]
    sentences: list[Span]


class Segmenter(Pipe):
    """Divides a Doc into paragraphs with any model that scores gaps."""

    def __init__(
        self,
        name: str,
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
        self.model = model
        self.settings = settings
        self.prior = prior
        self.sentences = sentences
        self.scorer = scorer
        set_extensions()

    @property
    def needs_earlier_components(self) -> bool:
        return self.sentences == "doc" or bool(self.model.attrs["needs_parse"])

    def __call__(self, doc: Doc) -> Doc:
        self.set_annotations([doc], self.predict([doc]))
        return doc

    def predict(self, docs: Iterable[Doc]) -> list[Division]:
        """Divide the Docs without changing them."""
        divisions = []
        for doc in docs:
            words = DocWords(doc)
            view = self.view(words, self.settings)
            log_odds = self.model.predict(Sample.of(view, doc.user_data.get(ANSWERS)))
            segments = decode(view, log_odds, self.settings, self.prior, words.starts)
            labels = ["" if score is None else str(score) for score in gap_probabilities(view, log_odds)]
            sentences = words.spans(view.clean.to_source(view.starts).tolist(), labels)
            divisions.append(Division(words.spans([segment.start for segment in segments]), sentences))
        return divisions

    def set_annotations(self, docs: Iterable[Doc], divisions: Iterable[Division]) -> None:
        for doc, division in zip(docs, divisions, strict=True):
            doc.spans[PARAGRAPHS] = division.paragraphs
            doc.spans[SENTENCES] = division.sentences
            if not doc.has_annotation("SENT_START"):
                marks: Any = np.full(len(doc), -1)
                marks[[0, *(sentence.start for sentence in division.sentences[1:])]] = 1
                doc.from_array(["SENT_START"], marks.astype(np.uint64))

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        corpus: Callable[[Language], Iterable[Example]] | None = None,
    ) -> None:
        """Fit the model, in one go, to the examples whose reference has `spans["paragraphs"]`.

        `corpus` takes the place of `get_examples`, of which spaCy passes only 100 when it streams. Examples with no
        such spans, like the dummy that `nlp.initialize()` makes, leave a trained model as it is.
        """
        examples = corpus(nlp) if corpus and nlp else get_examples()
        labelled = (example for example in examples if PARAGRAPHS in example.reference.spans)
        if (first := next(labelled, None)) is not None:
            self.model.initialize(X=self._samples(chain([first], labelled), nlp))
        elif not self.model.attrs["trained"]:
            raise ValueError(
                f'{self.name} has no weights, and no example has reference.spans["{PARAGRAPHS}"] to learn from'
            )

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return storage.dump(self.model)

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> "Segmenter":
        storage.restore(self.model, data)
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        Path(path).mkdir(parents=True, exist_ok=True)
        Path(path, _MODEL_FILE).write_bytes(self.to_bytes())

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "Segmenter":
        return self.from_bytes(Path(path, _MODEL_FILE).read_bytes())

    def view(self, words: DocWords, settings: Settings) -> View:
        return words.view(line_breaks=settings.line_breaks, own_sentences=self.sentences == "doc")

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
            breaks = [span.start_char for span in reference.spans[PARAGRAPHS]]
            yield Sample.of(self.view(DocWords(doc), self.settings), breaks, reference.user_data.get(WEIGHT, 1.0))
