"""Saving a trained pipeline: with none of the text that it learned from, and whole or not at all."""

import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.util import load_model_from_config, registry

from ..pipeline.loading import load_trained

_CORPUS_PATHS = {"train", "dev", "data", "checkpoints"}


@registry.callbacks("spacy_paraseg.forget_corpus.v1")
def configure_forgetting() -> Callable[[Language], Language]:
    """For `before_to_disk` under [training]."""
    return forget_corpus


def forget_corpus(nlp: Language) -> Language:
    """A copy of a pipeline without the corpus's paths, or the list of its words that spaCy keeps in the vocab."""
    config = nlp.config.copy()
    config["paths"].update(dict.fromkeys(config["paths"].keys() & _CORPUS_PATHS))
    for section in ("corpora", "initialize"):
        _remove_paths(config[section])
    copy = load_model_from_config(config, meta=nlp.meta)
    # The only strings that the copy needs are the keys of its word vectors.
    for key in nlp.vocab.vectors.keys():  # noqa: SIM118
        copy.vocab.strings.add(nlp.vocab.strings[key])
    excluded = ["strings", "config"]
    return copy.from_bytes(nlp.to_bytes(exclude=excluded), exclude=excluded)


def _remove_paths(section: dict[str, Any]) -> None:
    """Set each corpus path in a config section to None, and cut each pipeline's path down to its name."""
    for key, value in section.items():
        if isinstance(value, dict):
            _remove_paths(value)
        elif key in ("path", "dev_path") and not str(value).startswith("${"):
            section[key] = None
        elif key in ("start", "vectors") and value and not value.startswith("${"):
            section[key] = Path(value).name


def check_replaceable(folder: Path, pipeline_files: set[Path]) -> None:
    """Raise a `ValueError` if the folder holds, at any depth, a file that is not part of its pipeline."""
    if others := _files_in(folder) - pipeline_files:
        raise ValueError(f"{folder}: the folder holds {max(others)}, which would be lost; give a new or empty one")


def _files_in(folder: Path) -> set[Path]:
    files = (path for path in folder.rglob("*") if path.is_symlink() or not path.is_dir())
    return {file.relative_to(folder) for file in files if file.name != ".DS_Store"}


def _pipeline_files(folder: Path) -> set[Path]:
    """The files of the pipeline in a folder. Only its components know which are theirs, so it is saved again to see."""
    if not (folder / "meta.json").is_file() or not (folder / "config.cfg").is_file():
        return set()
    try:
        nlp = load_trained(str(folder))
    except ValueError as error:
        raise ValueError(f"{folder}: the pipeline there is damaged; remove it, or give a new folder") from error
    with tempfile.TemporaryDirectory() as copy:
        nlp.to_disk(copy)
        return _files_in(Path(copy))


@contextmanager
def replacing(folder: Path) -> Iterator[Path]:
    """Yield the path for a draft, which takes the folder's place if all goes well.

    The folder must be new, or hold nothing but an earlier pipeline.
    """
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder}: is a file, and a pipeline needs a folder")
    pipeline_files = _pipeline_files(folder)
    check_replaceable(folder, pipeline_files)
    target = folder.resolve()
    if target == Path.cwd():
        raise ValueError(f"{folder}: the current folder can't be replaced; give a new one")
    home = next(parent for parent in target.parents if parent.exists())
    with tempfile.TemporaryDirectory(dir=home, prefix=".paraseg-") as scratch:
        draft, earlier = Path(scratch, "draft"), Path(scratch, "earlier")
        yield draft
        check_replaceable(folder, pipeline_files)
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            if target.exists():
                target.rename(earlier)
            draft.rename(target)
        finally:
            if earlier.exists() and not target.exists():
                earlier.rename(target)
