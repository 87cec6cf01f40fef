"""A text's tokens as arrays."""

from dataclasses import dataclass
from functools import cache
from itertools import chain, compress

import numpy as np
from numpy.typing import NDArray
from spacy.strings import get_string_id
from sudachipy import Morpheme

from ...arrays import Hashes, Ints
from . import sudachi
from .tags import CONTENT, TAG_IDS, TAGS

_FIELDS = ("pos", "normalized_form")


@dataclass(frozen=True)
class Tokens:
    """Tokens in order, without whitespace. Token `i` is `text[starts[i] : ends[i]]`."""

    starts: Ints
    ends: Ints
    #: Indices into `TAGS`.
    tags: Ints
    #: For a content word, spaCy's hash of its normalised form, which all its spellings share. For other words, 0.
    terms: Hashes

    def __len__(self) -> int:
        return len(self.starts)

    def where(self, wanted: NDArray[np.bool_]) -> Tokens:
        """Return the tokens that the mask selects."""
        return Tokens(self.starts[wanted], self.ends[wanted], self.tags[wanted], self.terms[wanted])

    def with_stops(self, offsets: Ints) -> Tokens:
        """Return the tokens after inserting a full stop at each of `offsets`, which are sorted token boundaries."""
        at = self.starts.searchsorted(offsets)
        stops = offsets + np.arange(len(offsets))
        shifts = offsets.searchsorted(self.starts, side="right")
        return Tokens(
            np.insert(self.starts + shifts, at, stops),
            np.insert(self.ends + shifts, at, stops + 1),
            np.insert(self.tags, at, TAG_IDS["補助記号-句点"]),
            np.insert(self.terms, at, 0),
        )

    def tag_at(self, offset: int) -> str:
        """Return the tag of the token at or after a character offset, or "" if there is none."""
        index = self.ends.searchsorted(offset, side="right")
        return TAGS[self.tags[index]] if index < len(self) else ""


def tokenize(text: str, *, with_terms: bool = True) -> Tokens:
    """Return a text's tokens, in Sudachi's split mode C. With `with_terms` off, all terms are 0."""
    chunks = sudachi.analyse(text, "C", _FIELDS)
    return join_chunks([chunk_tokens(offset, morphemes, with_terms) for offset, morphemes in chunks])


def join_chunks(chunks: list[Tokens]) -> Tokens:
    """Return the tokens of a text's consecutive chunks as one."""
    if len(chunks) == 1:
        return chunks[0]
    columns = zip(*(vars(chunk).values() for chunk in chunks), strict=True)
    return Tokens(*map(np.concatenate, columns))


def chunk_tokens(offset: int, morphemes: list[Morpheme], with_terms: bool = True) -> Tokens:
    """Convert the morphemes of the chunk that starts at `offset`."""
    count = len(morphemes)
    edges = np.fromiter(chain([0], map(Morpheme.end, morphemes)), np.int64, count + 1) + offset
    tags = _tag_ids()[np.fromiter(map(Morpheme.part_of_speech_id, morphemes), np.int64, count)]
    terms = np.zeros(count, np.uint64)
    if with_terms:
        is_content = CONTENT[tags]
        forms = map(Morpheme.normalized_form, compress(morphemes, is_content.tobytes()))
        terms[is_content] = np.fromiter(map(get_string_id, forms), np.uint64)
    starts, ends = edges[:-1], edges[1:]
    # Normalising "…" leaves morphemes of no width.
    kept = (tags != TAG_IDS["空白"]) & (ends > starts)
    return Tokens(starts[kept], ends[kept], tags[kept], terms[kept])


@cache
def _tag_ids() -> Ints:
    """Return our tag id for each of Sudachi's part-of-speech ids."""
    return np.array([TAG_IDS.get(tag, 0) for tag, _ in sudachi.parts_of_speech()])
