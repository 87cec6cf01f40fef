"""A corpus reader for documents whose authors' paragraphs are the answers."""

import gzip
import json
from collections.abc import Callable, Iterator
from itertools import accumulate, islice, pairwise
from pathlib import Path
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.training import Example
from spacy.util import registry

from ..pipeline.attributes import PARAGRAPHS
from ..pipeline.component import ANSWERS, WEIGHT
from ..pipeline.docs import DocWords


@registry.readers("spacy_paraseg.JsonlCorpus.v1")
def configure_corpus(
    path: Path, split: str, corpora: dict[str, float], limit: int = 0, reveal_answers: bool = False
) -> Callable[[Language], Iterator[Example]]:
    """Read `path/NAME/SPLIT.jsonl.gz`, or `.jsonl`, for each name in `corpora`, which maps it to a weight.

    `limit` is the most documents to read from each. `reveal_answers` is for experiments with feature set 6.
    """

    def read(nlp: Language) -> Iterator[Example]:
        files = {_find(Path(path, name), split): weight for name, weight in corpora.items() if weight > 0}
        for file, weight in files.items():
            for paragraphs in islice(read_paragraphs(file), limit or None):
                example = make_example(nlp, paragraphs)
                example.reference.user_data[WEIGHT] = weight / max(files.values())
                if reveal_answers:
                    example.predicted.user_data[ANSWERS] = [
                        span.start_char for span in example.reference.spans[PARAGRAPHS]
                    ]
                yield example

    return read


def read_paragraphs(file: Path) -> Iterator[list[str]]:
    """Yield each document's paragraphs. Their indents and line breaks would give the answers away, and are removed."""
    with gzip.open(file) if file.suffix == ".gz" else file.open("rb") as lines:
        for number, line in enumerate(lines, 1):
            if not line.strip():
                continue
            try:
                paragraphs = _paragraphs(json.loads(line))
            except (ValueError, KeyError, TypeError, AttributeError) as error:
                expected = 'expected JSON with "sections", each with a list of "paragraphs"'
                raise ValueError(f"{file}, line {number}: {expected}") from error
            if paragraphs:
                yield paragraphs


def _paragraphs(document: Any) -> list[str]:
    lists = [section["paragraphs"] for section in document["sections"]]
    if not all(isinstance(texts, list) for texts in lists):
        raise TypeError("paragraphs is not a list")
    return [joined for texts in lists for text in texts if (joined := "".join(map(str.strip, text.splitlines())))]


def make_example(nlp: Language, paragraphs: list[str]) -> Example:
    """The paragraphs run together, and a reference that has a token edge wherever one starts."""
    text = "".join(paragraphs)
    predicted = nlp.make_doc(text)
    words, breaks = DocWords(predicted), [0, *accumulate(map(len, paragraphs))]
    edges = np.unique(np.concatenate([words.starts, words.ends, breaks]))
    pieces = [text[start:end] for start, end in pairwise(edges.tolist())]
    reference = Doc(nlp.vocab, words=pieces, spaces=[False] * len(pieces))
    reference.spans[PARAGRAPHS] = [Span(reference, *bounds) for bounds in pairwise(edges.searchsorted(breaks).tolist())]
    return Example(predicted, reference)


def _find(folder: Path, split: str) -> Path:
    for name in (f"{split}.jsonl.gz", f"{split}.jsonl"):
        if (folder / name).is_file():
            return folder / name
    raise FileNotFoundError(f"{folder} has no {split}.jsonl.gz or {split}.jsonl")
