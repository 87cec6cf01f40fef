"""`split` and `load`."""

import os
from dataclasses import asdict
from functools import lru_cache
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language

from .decode import Segment, decode
from .models.architectures import DEFAULT_MODELS
from .models.sample import Sample
from .pipeline import tokenizer
from .pipeline.component import Segmenter
from .pipeline.docs import DocWords
from .text.view import View, make_view

__all__ = ["Segment", "Splitter", "load", "split"]

ModelName = str | os.PathLike[str]


def split(text: str, *, model: ModelName = "maxent", format: str = "text", **settings: Any) -> list[Segment]:
    """Divide a text into paragraphs.

    `model` is `maxent`, `svm`, or a trained pipeline's path or package name. The settings are `max_chars`,
    `min_chars`, `count`, `density` and `line_breaks`.
    """
    return Splitter(model, **settings).divide(text, format)[1]


def load(model: ModelName = "maxent", **settings: Any) -> Language:
    """A new pipeline for a model, with the settings of `split`. A bundled model gets our tokenizer and nothing else."""
    if model in DEFAULT_MODELS:
        nlp = spacy.blank("ja", config={"nlp": {"tokenizer": {"@tokenizers": tokenizer.NAME, "lean": True}}})
        nlp.add_pipe(f"para_{model}")
    else:
        nlp = _load_trained(os.fspath(model))
    name, segmenter = _find_segmenter(nlp, model)
    segmenter.settings = segmenter.settings.overridden(**settings)
    nlp.get_pipe_config(name).update(asdict(segmenter.settings))
    if (max_chars := segmenter.settings.max_chars) and isinstance(nlp.tokenizer, tokenizer.Tokenizer):
        nlp.tokenizer.max_token_chars = min(nlp.tokenizer.max_token_chars, max_chars)
        nlp.config["nlp"]["tokenizer"]["max_token_chars"] = nlp.tokenizer.max_token_chars
    return nlp


class Splitter:
    """A model and checked settings, for many texts. It builds no Doc unless the model needs a parse."""

    def __init__(self, model: ModelName, **settings: Any) -> None:
        saved = None if model in DEFAULT_MODELS else Path(model, "meta.json")
        self._nlp = _shared_pipeline(os.fspath(model), saved.stat().st_mtime_ns if saved and saved.is_file() else None)
        self._name, self._segmenter = _find_segmenter(self._nlp, model)
        self._settings = self._segmenter.settings.overridden(**settings)

    def divide(self, text: str, format: str = "text") -> tuple[View, list[Segment]]:
        if not isinstance(text, str):
            raise TypeError(f"text must be a str, not {type(text).__name__}")
        if format != "text":
            raise ValueError(f"format must be text, not {format!r}")
        segmenter, settings = self._segmenter, self._settings
        if segmenter.needs_earlier_components:
            view = segmenter.view(DocWords(self._nlp(text, disable=[self._name])), settings)
        else:
            view = make_view(text, line_breaks=settings.line_breaks)
        return view, decode(view, segmenter.model.predict(Sample(view)), settings, segmenter.prior)


@lru_cache(maxsize=4)
def _shared_pipeline(model: str, saved_at: int | None) -> Language:
    """`saved_at` only keys the cache, so that a retrained model is read again."""
    return load(model)


def _load_trained(model: str) -> Language:
    folder = (
        spacy.util.get_package_path(model) if model.isidentifier() and spacy.util.is_package(model) else Path(model)
    )
    if not (folder / "meta.json").is_file():
        hint = f"; did you mean {folder / 'model-best'}?" if (folder / "model-best").is_dir() else ""
        raise FileNotFoundError(
            f"model {model!r} is not {', '.join(DEFAULT_MODELS)}, or a pipeline's folder or package{hint}"
        )
    try:
        return spacy.load(model)
    except ValueError as error:
        raise ValueError(f"model {model!r}: {str(error).strip()}") from error


def _find_segmenter(nlp: Language, model: ModelName) -> tuple[str, Segmenter]:
    for name, pipe in reversed(nlp.pipeline):
        if isinstance(pipe, Segmenter):
            return name, pipe
    raise ValueError(f"model {str(model)!r} has no paragraph component")
