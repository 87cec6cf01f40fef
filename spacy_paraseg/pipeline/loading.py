"""Pipelines to put a component in, and pipelines that were trained."""

from pathlib import Path

import spacy
from spacy.language import Language

from ..settings import MODELS
from ..text.tokens.ginza import require_ginza
from . import tokenizer


def lean_pipeline() -> Language:
    """Our tokenizer, and nothing else."""
    return spacy.blank("ja", config={"nlp": {"tokenizer": {"@tokenizers": tokenizer.NAME, "lean": True}}})


def load_trained(model: str) -> Language:
    """From a folder or a package. Nothing is downloaded."""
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
