"""The corpus reader for the bundled weights: several corpora in one folder, each with a weight."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from spacy.language import Language
from spacy.training import Example
from spacy.util import registry

from ..corpora.artefacts import without_artefacts
from ..corpora.files import read_documents
from ..pipeline.component import WEIGHT
from .examples import Reader, make_example


@registry.readers("spacy_paraseg.WeightedCorpus.v1")
def configure_weighted_corpus(
    path: Path | None,
    split: str,
    corpora: dict[str, float],
    limit: int = 0,
    artefacts: dict[str, list[str]] | None = None,
) -> Reader:
    """Read `path/NAME/SPLIT.jsonl.gz`, or `.jsonl`, for each name in `corpora`, which maps it to a weight.

    `limit` is the most documents to read from each. `artefacts` has the arguments of `without_artefacts`.
    """

    def read(nlp: Language) -> Iterator[Example]:
        files = {find_split(path, name, split): weight for name, weight in corpora.items() if weight > 0}
        for file, weight in files.items():
            documents = list(islice(read_documents(file), limit or None))
            for document in documents if artefacts is None else without_artefacts(documents, **artefacts):
                example = make_example(nlp, document.sections)
                example.reference.user_data[WEIGHT] = weight / max(files.values())
                yield example

    return read


def find_split(data: Path | None, corpus: str, split: str) -> Path:
    if data is None:
        raise ValueError("there is no folder of corpora to read: give --paths.data")
    for name in (f"{split}.jsonl.gz", f"{split}.jsonl"):
        if (file := Path(data, corpus, name)).is_file():
            return file
    raise FileNotFoundError(f"{file.parent} has no {split}.jsonl.gz or {split}.jsonl")
