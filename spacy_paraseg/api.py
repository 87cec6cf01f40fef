"""`split`, `split_many`, `render` and `load`."""

import os
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import asdict, replace
from typing import Any

from spacy.language import Language

from .decode.results import Division, Segment
from .formats.writers import write
from .formats.writers.html import HEAD, Page
from .pipeline import tokenizer
from .pipeline.loading import check_method, find_segmenters, lean_pipeline, load_trained
from .settings import MODELS
from .splitter import ModelName, Splitter

__all__ = ["Segment", "load", "render", "split", "split_many"]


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
    splitter = Splitter(model, topics=topics, method=method, **settings)
    return _segments(splitter.divide(text, format), splitter.unit)


def split_many(
    texts: Iterable[str],
    *,
    model: ModelName = "maxent",
    topics: bool = False,
    method: str | None = None,
    format: str = "text",
    **settings: Any,
) -> Iterator[list[Segment]]:
    """Yield what `split` returns for each text, with the same arguments.

    The texts are read lazily and scored in batches, which is much faster for short ones.
    """
    if isinstance(texts, str | bytes):
        raise TypeError("texts must be an iterable of texts; for one text, call split")
    splitter = Splitter(model, topics=topics, method=method, **settings)
    return (_segments(division, splitter.unit) for division in splitter.divide_many((text, format) for text in texts))


def _segments(division: Division, unit: str) -> list[Segment]:
    """Return the topics if `unit` asks for them, or else the paragraphs, each with its topic's state and keywords."""
    if not (topics := division.topics):
        return division.paragraphs
    if unit == "topics":
        return topics
    starts, segments = [topic.start for topic in topics], []
    for paragraph in division.paragraphs:
        topic = topics[bisect_right(starts, paragraph.start) - 1]
        segments.append(replace(paragraph, state=topic.state, keywords=topic.keywords.copy()))
    return segments


def render(text: str, *, to: str = "html", style: str | None = None, format: str = "text", **options: Any) -> str:
    """Divide a text, and return it as the command would write it.

    `to` is `html`, which Jupyter shows in place, `text` or `markdown`. `style` is how text marks a paragraph: `blank`
    for a blank line, or `indent`. The other arguments are those of `split`.
    """
    for name, value, known in (("to", to, ("html", "text", "markdown")), ("style", style, (None, "blank", "indent"))):
        if value not in known:
            raise ValueError(f"{name} must be one of {', '.join(filter(None, known))}, not {value!r}")
    written = write(Splitter(**options).divide(text, format), to, style)
    return Page(HEAD + written) if to == "html" else written


def load(model: ModelName = "maxent", *, topics: bool = False, method: str | None = None, **settings: Any) -> Language:
    """Return a new spaCy pipeline for a model. The arguments are those of `split`.

    A bundled model gets our tokenizer and no parser.
    """
    topic_config = {} if method is None else {"method": method}
    if model in MODELS:
        nlp = lean_pipeline()
        nlp.add_pipe(f"para_{model}", config=topic_config if model == "hmm" else {})
    else:
        nlp = load_trained(os.fspath(model))
    segmenter, for_topics = find_segmenters(nlp, os.fspath(model))
    name = next(name for name, pipe in nlp.pipeline if pipe is segmenter)
    if topics and not for_topics:
        nlp.add_pipe("para_hmm", before=name, config=topic_config)
    else:
        check_method(os.fspath(model), method, (for_topics or segmenter).engine)
    segmenter.engine = segmenter.engine.overridden(**settings)
    own = segmenter.engine.settings
    if not isinstance(own.tokenizer, str | None):
        raise ValueError("a pipeline keeps its settings in its config, so tokenizer must be a name or a path, as a str")
    nlp.get_pipe_config(name).update(asdict(own))
    if own.limits and isinstance(nlp.tokenizer, tokenizer.Tokenizer):
        # A character can be four of an embedding model's tokens.
        room = [own.max_chars, own.max_tokens and max(1, own.max_tokens // 4 - 1)]
        nlp.tokenizer.max_token_chars = min(nlp.tokenizer.max_token_chars, *filter(None, room))
        nlp.config["nlp"]["tokenizer"]["max_token_chars"] = nlp.tokenizer.max_token_chars
    return nlp
