"""Saving a trained pipeline: with none of the text that it learned from, and whole or not at all."""

import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import srsly
from spacy.language import Language
from spacy.util import load_model_from_config, registry

_CORPUS_PATHS = {"train", "dev", "data", "checkpoints"}
_PIPELINE_FILES = {"meta.json", "config.cfg", "vocab", "tokenizer", ".DS_Store"}


@registry.callbacks("spacy_paraseg.forget_corpus.v1")
def configure_forgetting() -> Callable[[Language], Language]:
    return forget_corpus


def forget_corpus(nlp: Language) -> Language:
    """A copy of a pipeline without the corpus's paths, or the list of its words that spaCy keeps in the vocab."""
    config = nlp.config.copy()
    config["paths"].update(dict.fromkeys(config["paths"].keys() & _CORPUS_PATHS))
    for section in ("corpora", "initialize"):
        _forget_paths(config[section])
    copy = load_model_from_config(config, meta=nlp.meta)
    for key in nlp.vocab.vectors.keys():  # noqa: SIM118
        copy.vocab.strings.add(nlp.vocab.strings[key])
    left_out = ["strings", "config"]
    return copy.from_bytes(nlp.to_bytes(exclude=left_out), exclude=left_out)


def _forget_paths(section: dict[str, Any]) -> None:
    for key, value in section.items():
        if isinstance(value, dict):
            _forget_paths(value)
        elif key in ("path", "dev_path") and not str(value).startswith("${"):
            section[key] = None
        elif key in ("start", "vectors") and value and not value.startswith("${"):
            section[key] = Path(value).name


def check_replaceable(folder: Path) -> None:
    """Only an earlier pipeline may be replaced, and only if nothing else was put in with it."""
    if not folder.exists():
        return
    names = {entry.name for entry in folder.iterdir()}
    try:
        others = names - _PIPELINE_FILES - set(srsly.read_json(folder / "meta.json")["components"])
    except ValueError, KeyError, TypeError:
        others = names
    if others:
        raise ValueError(f"{folder}: the folder holds {max(others)}, which would be lost; give a new or empty one")


@contextmanager
def replacing(folder: Path) -> Iterator[Path]:
    """Yields the path for a draft, which takes the folder's place if all goes well."""
    check_replaceable(folder)
    target = folder.resolve()
    if target == Path.cwd():
        raise ValueError(f"{folder}: the current folder can't be replaced; give a new one")
    home = next(parent for parent in target.parents if parent.exists())
    with tempfile.TemporaryDirectory(dir=home, prefix=".paraseg-") as scratch:
        draft, earlier = Path(scratch, "draft"), Path(scratch, "earlier")
        yield draft
        check_replaceable(folder)
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            if target.exists():
                target.rename(earlier)
            draft.rename(target)
        finally:
            if earlier.exists() and not target.exists():
                earlier.rename(target)
