"""Documents as DocBin files, which spaCy's own commands read."""

from pathlib import Path

from spacy.tokens import DocBin

from ..formats.manifest import Manifests
from ..models.progress import progress
from ..pipeline.loading import lean_pipeline
from .examples import make_example
from .splits import Splits

FILE_NAMES = ("train.spacy", "dev.spacy")


def write_docbins(splits: Splits, folder: Path, source_folder: Path) -> None:
    """Write the splits, which were read from `source_folder`, into `folder`. The breaks are in the span groups."""
    nlp = lean_pipeline()
    for name, documents in zip(FILE_NAMES, splits, strict=True):
        docs = (make_example(nlp, d.sections).reference for d in progress(documents, f"Writing {name}", "documents"))
        Manifests().write(folder / name, [DocBin(["ORTH"], docs=docs).to_bytes()], folder, source_folder)
