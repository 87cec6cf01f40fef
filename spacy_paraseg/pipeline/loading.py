"""Pipelines to put a component in, and pipelines that were trained."""

from pathlib import Path

import spacy
from spacy.language import Language

from ..engine import Engine
from ..models.topics.scores import TopicModel
from ..settings import MODELS
from ..text.tokens.ginza import require_ginza
from . import tokenizer
from .component import Segmenter


def lean_pipeline() -> Language:
    """Return a Japanese pipeline with no components, whose tokenizer leaves out readings and inflections."""
    return spacy.blank("ja", config={"nlp": {"tokenizer": {"@tokenizers": tokenizer.NAME, "lean": True}}})


def load_trained(model: str) -> Language:
    """Load a pipeline from a folder or an installed package, or raise a clear error. Nothing is downloaded."""
    is_package = model.isidentifier() and spacy.util.is_package(model) and not Path(model, "config.cfg").is_file()
    folder = spacy.util.get_package_path(model) if is_package else Path(model)
    if not (folder / "meta.json").is_file():
        hint = f"; did you mean {folder / 'model-best'}?" if (folder / "model-best").is_dir() else ""
        raise FileNotFoundError(f"model {model!r} is not {', '.join(MODELS)}, or a pipeline's folder or package{hint}")
    try:
        if "compound_splitter" in spacy.util.load_meta(folder / "meta.json").get("components", ()):
            require_ginza(f"the model {model!r}")
        return spacy.load(model if is_package else folder.absolute())
    except ImportError:
        raise
    except Exception as error:  # A damaged file fails in the way of whichever library reads it.
        raise ValueError(f"model {model!r} can't be loaded: {str(error).strip() or 'a file is damaged'}") from error


def find_segmenters(nlp: Language, model: str) -> tuple[Segmenter, Segmenter | None]:
    """Return the component that the settings govern, and the one for topics or None. They may be the same.

    The first is the last paragraph component, if there is one. `model` is the pipeline's name, for the error.
    """
    ours = [pipe for _, pipe in reversed(nlp.pipeline) if isinstance(pipe, Segmenter)]
    if not ours:
        raise ValueError(f"model {model!r} has no paragraph component and no topic component")
    for_topics = next((pipe for pipe in ours if pipe.engine.finds_topics), None)
    return next((pipe for pipe in ours if not pipe.engine.finds_topics), ours[0]), for_topics


def check_method(model: str, method: str | None, engine: Engine) -> None:
    """Raise a `ValueError` if a method is asked for, and the engine does not find topics by it."""
    if method is None:
        return
    if not isinstance(engine.model, TopicModel):
        raise ValueError("method is how topics are found, so ask for topics too, or for the model hmm")
    if engine.model.method != method:
        raise ValueError(f"model {model!r} was saved with the method {engine.model.method}, not {method}")
