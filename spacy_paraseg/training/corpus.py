"""A corpus reader for documents whose authors' paragraphs and sections are the answers."""

import gzip
import json
from collections.abc import Callable, Iterator
from itertools import accumulate, islice, pairwise
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.training import Example
from spacy.util import registry

from ..pipeline.attributes import PARAGRAPHS, TOPICS
from ..pipeline.component import ANSWERS, WEIGHT
from ..pipeline.docs import DocWords

Reader = Callable[[Language], Iterator[Example]]


class Section(NamedTuple):
    paragraphs: list[str]
    label: str = ""

    @property
    def chars(self) -> int:
        return sum(map(len, self.paragraphs))


@registry.readers("spacy_paraseg.JsonlCorpus.v1")
def configure_corpus(
    path: Path, split: str, corpora: dict[str, float], limit: int = 0, reveal_answers: bool = False
) -> Reader:
    """Read `path/NAME/SPLIT.jsonl.gz`, or `.jsonl`, for each name in `corpora`, which maps it to a weight.

    `limit` is the most documents to read from each. `reveal_answers` is for experiments with feature set 6.
    """

    def read(nlp: Language) -> Iterator[Example]:
        files = {find_split(Path(path, name), split): weight for name, weight in corpora.items() if weight > 0}
        for file, weight in files.items():
            for sections in islice(read_sections(file), limit or None):
                example = make_example(nlp, sections)
                example.reference.user_data[WEIGHT] = weight / max(files.values())
                if reveal_answers:
                    example.predicted.user_data[ANSWERS] = [
                        span.start_char for span in example.reference.spans[PARAGRAPHS]
                    ]
                yield example

    return read


def read_sections(file: Path) -> Iterator[list[Section]]:
    """Yield each document's sections. Indents and line breaks would give the answers away, and are removed."""
    with gzip.open(file) if file.suffix == ".gz" else file.open("rb") as lines:
        for number, line in enumerate(lines, 1):
            if not line.strip():
                continue
            try:
                document = json.loads(line)
                sections = [_section(section, document) for section in document["sections"]]
            except (ValueError, KeyError, TypeError, AttributeError) as error:
                expected = 'expected JSON with "sections", each with a list of "paragraphs"'
                raise ValueError(f"{file}, line {number}: {expected}") from error
            if sections := [section for section in sections if section.paragraphs]:
                yield sections


def read_paragraphs(file: Path) -> Iterator[list[str]]:
    return ([text for section in sections for text in section.paragraphs] for sections in read_sections(file))


def _section(section: Any, document: Any) -> Section:
    if not isinstance(section["paragraphs"], list):
        raise TypeError("paragraphs is not a list")
    paragraphs = [joined for text in section["paragraphs"] if (joined := "".join(map(str.strip, text.splitlines())))]
    labels = (str(label) for holder in (section, document) if (label := holder.get("genre")) not in (None, ""))
    return Section(paragraphs, next(labels, ""))


def make_example(nlp: Language, sections: list[Section]) -> Example:
    """The paragraphs run together, and a reference that has a token edge wherever one starts. A section is a topic."""
    paragraphs = [paragraph for section in sections for paragraph in section.paragraphs]
    text = "".join(paragraphs)
    predicted = nlp.make_doc(text)
    words, breaks = DocWords(predicted), [0, *accumulate(map(len, paragraphs))]
    edges = np.unique(np.concatenate([words.starts, words.ends, breaks]))
    pieces = [text[start:end] for start, end in pairwise(edges.tolist())]
    reference = Doc(nlp.vocab, words=pieces, spaces=[False] * len(pieces))
    reference.spans[PARAGRAPHS] = [Span(reference, *bounds) for bounds in pairwise(edges.searchsorted(breaks).tolist())]
    topics = pairwise(edges.searchsorted([0, *accumulate(section.chars for section in sections)]).tolist())
    reference.spans[TOPICS] = [Span(reference, *bounds, s.label) for bounds, s in zip(topics, sections, strict=True)]
    return Example(predicted, reference)


def find_split(folder: Path, split: str) -> Path:
    for name in (f"{split}.jsonl.gz", f"{split}.jsonl"):
        if (folder / name).is_file():
            return folder / name
    raise FileNotFoundError(f"{folder} has no {split}.jsonl.gz or {split}.jsonl")
