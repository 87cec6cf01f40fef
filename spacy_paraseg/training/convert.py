"""Documents as DocBin files, which spaCy's own commands read."""

from pathlib import Path

from spacy.tokens import DocBin

from ..formats.files import write_whole
from ..models.progress import progress
from ..pipeline.loading import lean_pipeline
from .examples import make_example
from .splits import Splits


def write_docbins(splits: Splits, folder: Path) -> None:
    """`train.spacy` and `dev.spacy`. The text has no breaks; they are in the span groups."""
    nlp = lean_pipeline()
    for name, documents in splits._asdict().items():
        docs = (make_example(nlp, d.sections).reference for d in progress(documents, f"Writing {name}", "documents"))
        write_whole(folder / f"{name}.spacy", [DocBin(["ORTH"], docs=docs).to_bytes()])
