"""`split`, `render` and `load`."""

import os
import threading
from bisect import bisect_right
from dataclasses import asdict, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from spacy.language import Language

from .decode.limit import Limit
from .decode.results import Division, Segment
from .formats import readers
from .formats.readers.reading import Reading
from .formats.writers import write
from .formats.writers.html import HEAD, Page
from .models.sample import Sample
from .models.sentence_ends import score_clauses
from .pipeline import tokenizer
from .pipeline.component import Segmenter
from .pipeline.docs import DocWords
from .pipeline.loading import lean_pipeline, load_trained
from .pipeline.topics import TopicSegmenter
from .settings import MODELS, Settings
from .text.view import make_view, view_lines

__all__ = ["Segment", "Splitter", "load", "render", "split"]

ModelName = str | os.PathLike[str]
# Threads that start together must not each load the model.
_loading = threading.Lock()


def split(
    text: str,
    *,
    model: ModelName = "maxent",
    topics: bool = False,
    method: str | None = None,
    format: str = "text",
    **settings: Any,
) -> list[Segment]:
    """Divide a text into paragraphs or, with `model="hmm"`, into topics.

    `model` is `maxent`, `svm`, `bert`, `hmm`, or a trained pipeline's path or package name. With `topics`, paragraphs
    lie within topics and have their states and keywords. `method` is how topics are found. The settings are
    `max_chars`, `max_tokens` with `tokenizer`, `min_chars`, `count`, `density` and `line_breaks`. `format` is `text`,
    `markdown`, `srt`, `vtt`, `whisper` or `aozora`.
    """
    return Splitter(model, topics=topics, method=method, **settings).split(text, format)


def render(text: str, *, to: str = "html", style: str | None = None, format: str = "text", **options: Any) -> str:
    """What the command writes: `html`, which Jupyter shows in place, `text` or `markdown`.

    The other arguments are those of `split`.
    """
    for name, value, known in (("to", to, ("html", "text", "markdown")), ("style", style, (None, "blank", "indent"))):
        if value not in known:
            raise ValueError(f"{name} must be one of {', '.join(filter(None, known))}, not {value!r}")
    written = write(Splitter(**options).divide(text, format), to, style)
    return Page(HEAD + written) if to == "html" else written


def load(model: ModelName = "maxent", *, topics: bool = False, method: str | None = None, **settings: Any) -> Language:
    """A new pipeline for a model, with the arguments of `split`. A bundled model gets our tokenizer and no parser."""
    topic_config = {} if method is None else {"method": method}
    if model in MODELS:
        nlp = lean_pipeline()
        nlp.add_pipe(f"para_{model}", config=topic_config if model == "hmm" else {})
    else:
        nlp = load_trained(os.fspath(model))
    name, segmenter, for_topics = _find_segmenters(nlp, model)
    if topics and not for_topics:
        nlp.add_pipe("para_hmm", before=name, config=topic_config)
    elif method is not None and not for_topics:
        raise ValueError("method is how topics are found, so ask for topics too, or for the model hmm")
    elif for_topics and method not in (None, for_topics.method):
        raise ValueError(f"model {str(model)!r} was saved with the method {for_topics.method}, not {method}")
    segmenter.settings = segmenter.settings.overridden(**settings)
    if not isinstance(segmenter.settings.tokenizer, str | None):
        raise ValueError("a pipeline keeps its settings in its config, so tokenizer must be a name or a path, as a str")
    nlp.get_pipe_config(name).update(asdict(segmenter.settings))
    if (own := segmenter.settings).limits and isinstance(nlp.tokenizer, tokenizer.Tokenizer):
        # A character can be four of an embedding model's tokens.
        room = [own.max_chars, own.max_tokens and max(1, own.max_tokens // 4 - 1)]
        nlp.tokenizer.max_token_chars = min(nlp.tokenizer.max_token_chars, *filter(None, room))
        nlp.config["nlp"]["tokenizer"]["max_token_chars"] = nlp.tokenizer.max_token_chars
    return nlp


class Splitter:
    """A model and checked settings, for many texts. It builds no Doc unless the model needs a parse."""

    def __init__(
        self, model: ModelName = "maxent", *, topics: bool = False, method: str | None = None, **settings: Any
    ) -> None:
        saved = None if model in MODELS else Path(model, "meta.json")
        saved_at = saved.stat().st_mtime_ns if saved and saved.is_file() else None
        with _loading:
            self._nlp, self.segmenter, self._for_topics = _shared_pipeline(
                os.fspath(model), bool(topics), method, saved_at
            )
        self.settings = self.segmenter.settings.overridden(**settings)
        for segmenter in filter(None, (self.segmenter, self._for_topics)):
            segmenter.check_trained()
        if self.settings.max_tokens:
            Limit("", self.settings)

    @property
    def unit(self) -> str:
        """What the model itself returns."""
        return "topics" if self.segmenter is self._for_topics else "paragraphs"

    def split(self, text: str, format: str = "text") -> list[Segment]:
        division = self.divide(text, format, with_gaps=False)
        if not (topics := division.topics):
            return division.paragraphs
        if self.unit == "topics":
            return topics
        starts = [topic.start for topic in topics]
        homes = ((p, topics[bisect_right(starts, p.start) - 1]) for p in division.paragraphs)
        return [replace(paragraph, state=topic.state, keywords=topic.keywords.copy()) for paragraph, topic in homes]

    def divide(self, text: str, format: str = "text", *, with_gaps: bool = True) -> Division:
        """Without `with_gaps` only the segments are wanted, so a text that stays whole is not even tokenised."""
        segmenter, for_topics, settings = self.segmenter, self._for_topics, self.settings
        reading, topics = readers.read(text, format), None
        needs_words = with_gaps or for_topics or settings.max_tokens
        if not needs_words and segmenter.leaves_whole(len(reading.text), reading.hints, settings):
            sample = Sample(view_lines(reading.text, settings.line_breaks, reading.hints))
        else:
            sample = self._view(reading, segmenter, settings)
        if for_topics and for_topics is not segmenter:
            sample, own = replace(sample, memo={}), for_topics.settings
            alike = (own.line_breaks, for_topics.sentences) == (settings.line_breaks, segmenter.sentences)
            topics = for_topics.divide(sample if alike else self._view(reading, for_topics, own), own).topics
        division = segmenter.divide(sample, settings, topics)._replace(format=format)
        if timeline := reading.timeline:
            topics = division.topics and list(map(timeline.stamp, division.topics))
            return division._replace(paragraphs=list(map(timeline.stamp, division.paragraphs)), topics=topics)
        return division

    def read(self, text: str) -> Sample:
        """What the model sees of a text."""
        return self._view(Reading(text), self.segmenter, self.settings)

    def _view(self, reading: Reading, segmenter: Segmenter, settings: Settings) -> Sample:
        text, hints, _ = reading
        if not segmenter.needs_earlier_components and self._nlp.lang == "ja":
            options: dict[str, Any] = {
                "hints": hints,
                "with_terms": bool(self._for_topics),
                "score_clauses": score_clauses,
            }
            return Sample(make_view(text, line_breaks=settings.line_breaks, **options))
        doc = self._nlp(text, disable=[name for name, pipe in self._nlp.pipeline if isinstance(pipe, Segmenter)])
        return segmenter.sample(doc, DocWords(doc), settings, hints)


@lru_cache(maxsize=8)
def _shared_pipeline(
    model: str, topics: bool, method: str | None, saved_at: int | None
) -> tuple[Language, Segmenter, TopicSegmenter | None]:
    """`saved_at` only keys the cache, so that a retrained model is read again."""
    nlp = load(model, topics=topics, method=method)
    return nlp, *_find_segmenters(nlp, model)[1:]


def _find_segmenters(nlp: Language, model: ModelName) -> tuple[str, Segmenter, TopicSegmenter | None]:
    """The component that the settings govern, with its name, and the one for topics. They may be the same."""
    ours = [(name, pipe) for name, pipe in reversed(nlp.pipeline) if isinstance(pipe, Segmenter)]
    if not ours:
        raise ValueError(f"model {str(model)!r} has no paragraph component and no topic component")
    name, segmenter = min(ours, key=lambda found: isinstance(found[1], TopicSegmenter))
    return name, segmenter, next((pipe for _, pipe in ours if isinstance(pipe, TopicSegmenter)), None)
