"""A text's tokens as arrays."""

from dataclasses import dataclass
from functools import cache
from itertools import compress

import numpy as np
from numpy.typing import NDArray
from spacy.strings import get_string_id
from sudachipy import Morpheme

from ...arrays import Hashes, Ints
from . import sudachi
from .tags import CONTENT, TAG_IDS, TAGS


@dataclass(frozen=True)
class Tokens:
    """Tokens in order, without whitespace. A token's surface is `text[starts[i] : ends[i]]`."""

    starts: Ints
    ends: Ints
    tags: Ints
    #: For a content word, spaCy's hash of its normalised form, which all its spellings share. For other words, 0.
    terms: Hashes

    def __len__(self) -> int:
        return len(self.starts)

    def where(self, wanted: NDArray[np.bool_]) -> Tokens:
        return Tokens(self.starts[wanted], self.ends[wanted], self.tags[wanted], self.terms[wanted])

    def with_stops(self, offsets: Ints) -> Tokens:
        """The tokens of the text with a full stop put in at each of these ordered token edges."""
        at, stops = self.starts.searchsorted(offsets), offsets + np.arange(len(offsets))
        shifts = offsets.searchsorted(self.starts, side="right")
        return Tokens(
            np.insert(self.starts + shifts, at, stops),
            np.insert(self.ends + shifts, at, stops + 1),
            np.insert(self.tags, at, TAG_IDS["補助記号-句点"]),
            np.insert(self.terms, at, 0),
        )

    def tag_at(self, offset: int) -> str:
        """The tag of the token that holds the offset, or else of the next one."""
        index = self.ends.searchsorted(offset, side="right")
        return TAGS[self.tags[index]] if index < len(self) else ""


@cache
def _sudachi_tag_ids() -> Ints:
    return np.array([TAG_IDS.get(tag, 0) for tag, _ in sudachi.parts_of_speech()])


def tokenize(text: str, *, with_terms: bool = True) -> Tokens:
    """Tokenise with Sudachi, without building a Doc. Only topics need the terms."""
    edges, tag_ids = [np.zeros(1, np.int64)], [np.zeros(0, np.int64)]
    forms = [np.zeros(0, np.uint64)]
    for offset, morphemes in sudachi.analyse(text):
        edges.append(offset + np.fromiter(map(Morpheme.end, morphemes), np.int64, len(morphemes)))
        tag_ids.append(_sudachi_tag_ids()[np.fromiter(map(Morpheme.part_of_speech_id, morphemes), np.int64)])
        if with_terms:
            content = compress(morphemes, CONTENT[tag_ids[-1]].tolist())
            forms.append(np.fromiter(map(get_string_id, map(Morpheme.normalized_form, content)), np.uint64))
    bounds, tags = np.concatenate(edges), np.concatenate(tag_ids)
    terms = np.zeros(len(tags), np.uint64)
    if with_terms:
        terms[CONTENT[tags]] = np.concatenate(forms)
    # Normalising "…" leaves morphemes of no width.
    kept = (tags != TAG_IDS["空白"]) & (bounds[1:] > bounds[:-1])
    return Tokens(bounds[:-1][kept], bounds[1:][kept], tags[kept], terms[kept])
