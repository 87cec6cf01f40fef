"""From texts in any format to their divisions, with a model and settings that are checked once."""

import os
import threading
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from spacy.language import Language

from .batching import batch_by_size
from .decode.limit import Limit
from .decode.results import Division
from .engine import Engine, divide
from .formats import readers
from .formats.readers.reading import Reading
from .models.sentence_ends import find_sentence_ends
from .pipeline.component import Segmenter
from .pipeline.loading import check_method, find_segmenters, load_trained
from .settings import MODELS
from .text.view import View, make_view

#: `maxent`, `svm`, `bert`, `hmm`, or a trained pipeline's folder or package.
ModelName = str | os.PathLike[str]
#: A document's content, and the name of its format.
Source = tuple[str | bytes, str]

# A batch closes at so many characters. Each text counts for some more than it has, so that empty ones fill it too.
_BATCH_CHARS, _TEXT_CHARS = 50_000, 50
# Threads that start together must not each load the model.
_loading = threading.Lock()
# spaCy's own Japanese tokenizer, which a saved pipeline may have, fails if two threads call it.
_tokenizing = threading.Lock()


class _Stage(NamedTuple):
    """One model's part in dividing texts: its engine, and its way of making views."""

    engine: Engine
    #: For a model that needs earlier components, or is not for Japanese: its pipeline and its component.
    nlp: Language | None = None
    component: Segmenter | None = None

    def view(self, readings: Sequence[Reading]) -> list[View]:
        """Return a view of each text: directly or, if the stage has a pipeline, by way of a Doc."""
        line_breaks = self.engine.settings.line_breaks
        if self.nlp is None or self.component is None:
            return find_sentence_ends([make_view(r.text, line_breaks=line_breaks, hints=r.hints) for r in readings])
        ours = [name for name, pipe in self.nlp.pipeline if isinstance(pipe, Segmenter)]
        with _tokenizing:
            docs = [self.nlp.make_doc(reading.text) for reading in readings]
        docs = [self.nlp(doc, disable=ours) for doc in docs]
        return self.component.view(docs, line_breaks, [reading.hints for reading in readings])


class Splitter:
    """Divides texts with one model and one set of settings.

    It takes the arguments of `split`, builds no Doc unless the model needs one, and is safe under threads.
    """

    def __init__(
        self, model: ModelName = "maxent", *, topics: bool = False, method: str | None = None, **settings: Any
    ) -> None:
        name = model if isinstance(model, str) else Path(model)
        with _loading:
            stage, self._topic_stage = _load_stages(name, bool(topics), method, _saved_version(model))
        #: The engine that the settings govern.
        self.engine = stage.engine.overridden(**settings)
        self._stage = stage._replace(engine=self.engine)
        if self.engine.settings.max_tokens:
            # A tokenizer that can't be loaded fails now, and not at the first text.
            Limit("", self.engine.settings)

    @property
    def unit(self) -> str:
        """What the chosen model divides a text into: `paragraphs` or `topics`."""
        return "topics" if self.engine.finds_topics else "paragraphs"

    def view(self, text: str) -> View:
        """Return the view that the model would score for a plain text."""
        return self._stage.view([Reading(text)])[0]

    def divide(self, content: str | bytes, format: str = "text") -> Division:
        """Return the division of one document, whose `content` is in the named `format`."""
        return self._divide_batch([(readers.read(content, format), format)])[0]

    def divide_many(self, sources: Iterable[Source]) -> Iterator[Division]:
        """Yield each document's division, reading ahead only to fill a batch."""
        readings = ((readers.read(content, format), format) for content, format in sources)
        for batch in batch_by_size(readings, lambda item: len(item[0].text) + _TEXT_CHARS, _BATCH_CHARS):
            divisions: Iterable[Division]
            try:
                divisions = self._divide_batch(batch)
            except Exception:
                # One by one, the documents before the one at fault are still yielded.
                divisions = (self._divide_batch([item])[0] for item in batch)
            yield from divisions

    def _divide_batch(self, batch: list[tuple[Reading, str]]) -> list[Division]:
        readings = [reading for reading, _ in batch]
        views, topics = self._stage.view(readings), None
        if stage := self._topic_stage:
            needs_doc = stage.nlp is not None or self._stage.nlp is not None
            if not needs_doc and stage.engine.settings.line_breaks == self.engine.settings.line_breaks:
                # Both models read the same views, whose cache lets them share the network's output.
                topic_views = views = [replace(view, cache={}) for view in views]
            else:
                topic_views = stage.view(readings)
            topics = divide(topic_views, stage.engine)
        divisions = divide(views, self.engine, topics)
        return [_with_source(division, *source) for division, source in zip(divisions, batch, strict=True)]


def _with_source(division: Division, reading: Reading, format: str) -> Division:
    """Add the format and, for a transcript, each segment's times and speaker."""
    view, paragraphs, topics, log_odds, _ = division
    if timeline := reading.timeline:
        paragraphs, topics = list(map(timeline.stamp, paragraphs)), topics and list(map(timeline.stamp, topics))
    return Division(view, paragraphs, topics, log_odds, format)


def _saved_version(model: ModelName) -> tuple[int, int] | None:
    """Identify the saved pipeline that a path leads to now. None for a bundled model or a package."""
    if model in MODELS or not (meta := Path(model, "meta.json")).is_file():
        return None
    status = meta.stat()
    return status.st_ino, status.st_mtime_ns


@lru_cache(maxsize=8)
def _load_stages(model: ModelName, topics: bool, method: str | None, version: object) -> tuple[_Stage, _Stage | None]:
    """Load the stage that the settings govern, and the stage for topics if that is another one.

    `version` is only a key of the cache, so that a pipeline that was saved again is loaded again.
    """
    name, topic_stage = os.fspath(model), None
    # A Path always names a folder, even one that is called "maxent".
    if model in MODELS:
        stage = _Stage(Engine.bundled(name, method))
    else:
        nlp = load_trained(name)
        governed, for_topics = find_segmenters(nlp, name)
        stage = _stage_of(nlp, governed)
        topic_stage = _stage_of(nlp, for_topics) if for_topics and for_topics is not governed else None
    if topics and not (topic_stage or stage.engine.finds_topics):
        topic_stage = _Stage(Engine.bundled("hmm", method))
    check_method(name, method, (topic_stage or stage).engine)
    for own in filter(None, (stage, topic_stage)):
        own.engine.check_trained()
    return stage, topic_stage


def _stage_of(nlp: Language, component: Segmenter) -> _Stage:
    """Return a component's stage, which keeps the pipeline only if its views need a Doc."""
    if component.needs_earlier_components or nlp.lang != "ja":
        return _Stage(component.engine, nlp, component)
    return _Stage(component.engine)
