"""Corpus readers that put unrelated documents in a row, as Tajima's texts are made, and that chain other readers."""

import math
import random
from collections.abc import Iterator
from pathlib import Path

from spacy.language import Language
from spacy.training import Example
from spacy.util import registry

from ..corpora.document import Document, Section
from ..corpora.files import read_documents
from ..pipeline.examples import UNRELATED, WEIGHT
from .examples import Reader, example_maker
from .weighted import find_split

_SHORTEST_EXCERPT_CHARS = 60


@registry.readers("spacy_paraseg.MixedCorpus.v1")
def configure_mixed_corpus(
    path: Path | None,
    split: str,
    texts: dict[str, int],
    min_documents: int = 10,
    max_documents: int = 10,
    labels: list[str] | None = None,
    max_chars: int = 0,
    same_label: bool = False,
    excerpts: bool = False,
    weight: float = 1.0,
    seed: int = 0,
) -> Reader:
    """From each corpus named in `texts`, make that many texts, in which each topic is a random document.

    Documents over `max_chars`, or with a label that is not in `labels`, are left out. With `same_label`, a text's
    documents share one. With `excerpts`, a topic is instead a run of paragraphs, of up to about `max_chars`.
    """
    if not 1 <= min_documents <= max_documents:
        raise ValueError(f"min_documents must be from 1 to max_documents ({max_documents}), not {min_documents}")
    if excerpts and max_chars < _SHORTEST_EXCERPT_CHARS:
        raise ValueError(f"excerpts need a max_chars of {_SHORTEST_EXCERPT_CHARS} or more, not {max_chars}")

    def read(nlp: Language) -> Iterator[Example]:
        rng, make_example = random.Random(seed), example_maker(nlp, split)
        for name, count in texts.items():
            if not count:
                continue
            file = find_split(path, name, split)
            pool = [
                document
                for document in map(_as_one, read_documents(file))
                if (not labels or document.label in labels) and (excerpts or document.chars <= (max_chars or math.inf))
            ]
            if len(pool) < min_documents:
                fitting = f"labels = {labels or []} and max_chars = {max_chars}"
                raise ValueError(f"{file} has {len(pool)} documents that fit {fitting}; a text needs {min_documents}")
            by_label = {label: [d for d in pool if d.label == label] for label in {d.label for d in pool}}
            for _ in range(count):
                choices = by_label[rng.choice(pool).label] if same_label else pool
                topics = rng.sample(choices, min(rng.randint(min_documents, max_documents), len(choices)))
                example = make_example([_excerpt(t, max_chars, rng) for t in topics] if excerpts else topics)
                example.reference.user_data.update({UNRELATED: len(topics) > 1, WEIGHT: weight})
                yield example

    return read


def _as_one(document: Document) -> Section:
    return Section(document.paragraphs, document.sections[0].label)


def _excerpt(document: Section, max_chars: int, rng: random.Random) -> Section:
    wanted = math.exp(rng.uniform(math.log(_SHORTEST_EXCERPT_CHARS), math.log(max_chars)))
    excerpt = Section([], document.label)
    for paragraph in document.paragraphs[rng.randrange(len(document.paragraphs)) :]:
        excerpt.paragraphs.append(paragraph)
        if excerpt.chars >= wanted:
            break
    return excerpt


@registry.readers("spacy_paraseg.ChainedCorpus.v1")
def configure_chained_corpus(*parts: Reader) -> Reader:
    """The examples of several readers, one after another."""
    return lambda nlp: (example for part in parts for example in part(nlp))
