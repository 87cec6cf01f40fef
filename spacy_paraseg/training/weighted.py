"""The corpus reader for the bundled weights: several corpora in one folder, each with a weight."""

import math
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from spacy.language import Language
from spacy.training import Example
from spacy.util import registry

from ..corpora.artefacts import without_artefacts
from ..corpora.files import read_documents
from ..pipeline.examples import FROM_SECTIONED, WEIGHT
from .examples import Reader, example_maker


@registry.readers("spacy_paraseg.WeightedCorpus.v1")
def configure_weighted_corpus(
    path: Path | None,
    split: str,
    corpora: dict[str, float],
    limit: int = 0,
    artefacts: dict[str, list[str]] | None = None,
    max_chars: int = 0,
    source_chars: dict[str, int] | None = None,
) -> Reader:
    """Read `path/NAME/SPLIT.jsonl.gz`, or `.jsonl`, for each name in `corpora`, which maps it to a weight.

    `limit` is the most documents to read from each, and `max_chars` the longest part of a document; 0 is no limit.
    `artefacts` has the arguments of `without_artefacts`. In a corpus that `source_chars` names, each genre is a
    source, and one with more characters than that gets a lower weight, by the square root of its size.
    """

    def read(nlp: Language) -> Iterator[Example]:
        files = {name: find_split(path, name, split) for name, weight in corpora.items() if weight > 0}
        make_example = example_maker(nlp, split)
        for name, file in files.items():
            documents = list(islice(read_documents(file), limit or None))
            if artefacts is not None:
                documents = without_artefacts(documents, **artefacts)
            sizes: Counter[str] = Counter()
            for document in documents:
                sizes[document.sections[0].label] += document.chars
            for document in documents:
                share = (source_chars or {}).get(name, math.inf) / sizes[document.sections[0].label]
                for part in document.parts(max_chars or document.chars):
                    example = make_example(part.sections)
                    example.reference.user_data[WEIGHT] = corpora[name] / max(corpora.values()) * min(1, share**0.5)
                    example.reference.user_data[FROM_SECTIONED] = len(document.sections) > 1
                    yield example

    return read


def find_split(data: Path | None, corpus: str, split: str) -> Path:
    if data is None:
        raise ValueError("there is no folder of corpora to read: give --paths.data")
    for name in (f"{split}.jsonl.gz", f"{split}.jsonl"):
        if (file := Path(data, corpus, name)).is_file():
            return file
    raise FileNotFoundError(f"{file.parent} has no {split}.jsonl.gz or {split}.jsonl")
