"""A text's tokens as arrays."""

from dataclasses import dataclass
from functools import cache
from itertools import compress

import numpy as np
from numpy.typing import NDArray
from spacy.strings import get_string_id
from sudachipy import Morpheme

from . import sudachi

Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]
Floats = NDArray[np.float64]
Hashes = NDArray[np.uint64]

# UniDic's tags. Saved models depend on this order: add to the end only.
TAGS = (
    "", "空白", "代名詞", "副詞", "助動詞", "助詞-係助詞", "助詞-副助詞", "助詞-接続助詞", "助詞-格助詞",
    "助詞-準体助詞", "助詞-終助詞", "動詞-一般", "動詞-非自立可能", "名詞-助動詞語幹", "名詞-固有名詞-一般",
    "名詞-固有名詞-人名-一般", "名詞-固有名詞-人名-名", "名詞-固有名詞-人名-姓", "名詞-固有名詞-地名-一般",
    "名詞-固有名詞-地名-国", "名詞-数詞", "名詞-普通名詞-サ変可能", "名詞-普通名詞-サ変形状詞可能",
    "名詞-普通名詞-一般", "名詞-普通名詞-副詞可能", "名詞-普通名詞-助数詞可能", "名詞-普通名詞-形状詞可能",
    "形容詞-一般", "形容詞-非自立可能", "形状詞-タリ", "形状詞-一般", "形状詞-助動詞語幹", "感動詞-フィラー",
    "感動詞-一般", "接尾辞-動詞的", "接尾辞-名詞的-サ変可能", "接尾辞-名詞的-一般", "接尾辞-名詞的-副詞可能",
    "接尾辞-名詞的-助数詞", "接尾辞-形容詞的", "接尾辞-形状詞的", "接続詞", "接頭辞", "補助記号-一般",
    "補助記号-句点", "補助記号-括弧閉", "補助記号-括弧開", "補助記号-読点", "補助記号-ＡＡ-一般",
    "補助記号-ＡＡ-顔文字", "記号-一般", "記号-文字", "連体詞",
)  # fmt: skip
TAG_IDS = {tag: number for number, tag in enumerate(TAGS)}


def tag_class(*prefixes: str) -> NDArray[np.bool_]:
    """A table, indexed by tag id, of the tags that start with one of the prefixes."""
    return np.array([tag.startswith(prefixes) for tag in TAGS])


#: The words that carry a subject: nouns, and full verbs and adjectives.
CONTENT = tag_class("名詞-普通名詞", "名詞-固有名詞", "動詞-一般", "形容詞-一般", "形状詞-一般")
PARTICLE = tag_class("助詞")
PUNCTUATION = tag_class("補助記号-句点", "補助記号-読点")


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

    def where(self, wanted: NDArray[np.bool_]) -> "Tokens":
        return Tokens(self.starts[wanted], self.ends[wanted], self.tags[wanted], self.terms[wanted])

    def with_stops(self, offsets: Ints) -> "Tokens":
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
