"""A Japanese tokenizer for text of any length, safe under threads and processes."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import zip_longest
from typing import Any, NamedTuple

import numpy as np
from spacy.lang.ja import DetailedToken, resolve_pos
from spacy.language import Language
from spacy.scorer import Scorer
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import DummyTokenizer, registry
from spacy.vocab import Vocab
from sudachipy import Morpheme

from ..text.marks import GRAPHEME
from ..text.tokens import sudachi
from ..text.view import MAX_DOCUMENT_CHARS

NAME = "spacy_paraseg.Tokenizer.v1"
MAX_TOKEN_CHARS = 40
_ATTRIBUTES = ("TAG", "LEMMA", "NORM", "MORPH")
_SPACE_TAG = "空白"


class _Word(NamedTuple):
    surface: str
    tag: str
    #: The values of `_ATTRIBUTES`, as the Doc stores them. A lean word has no MORPH.
    attributes: tuple[int, ...]
    sub_tokens: list[list[DetailedToken]] | None = None


class Tokenizer(DummyTokenizer):
    """Gives the tokens and attributes of spaCy's Japanese tokenizer.

    `lean` leaves out readings, inflections and GiNZA's sub-tokens. A run of one script that Sudachi takes for a single
    word is divided at `max_token_chars`, because a Span can't end inside a token.
    """

    def __init__(self, vocab: Vocab, *, split_mode: str, lean: bool, max_token_chars: int) -> None:
        if split_mode not in ("A", "B", "C"):
            raise ValueError(f"split_mode must be A, B or C, not {split_mode!r}")
        if max_token_chars < 1:
            raise ValueError(f"max_token_chars must be 1 or more, not {max_token_chars!r}")
        self.vocab = vocab
        self.split_mode = split_mode
        self.lean = lean
        self.max_token_chars = max_token_chars

    def __call__(self, text: str) -> Doc:
        # A Doc can't hold half of a surrogate pair. Raise now, where Sudachi's reading would replace it.
        text.encode()
        words, spaces = self._words(text)
        doc = Doc(self.vocab, words=[word.surface for word in words], spaces=spaces)
        if words:
            rows: Any = np.column_stack([
                np.fromiter(_universal_tags(words), np.uint64, len(words)),
                np.array([word.attributes for word in words], np.uint64),
            ])  # fmt: skip
            doc.from_array(["POS", *_ATTRIBUTES[: rows.shape[1] - 1]], rows)
        if not self.lean and self.split_mode != "A":
            doc.user_data["sub_tokens"] = [word.sub_tokens for word in words]
        return doc

    def score(self, examples: Iterable[Example]) -> dict[str, Any]:
        return Scorer.score_tokenization(examples)

    def _words(self, text: str) -> tuple[list[_Word], list[bool]]:
        words: list[_Word] = []
        spaces: list[int] = []
        # Kept for this text alone, because hashes don't outlive a memory zone.
        known: dict[tuple[str, int, int], list[_Word]] = {}
        whitespace = ""

        def add_whitespace() -> None:
            trailing = bool(words) and whitespace[0] == " "
            if trailing:
                spaces.append(len(words) - 1)
            if rest := whitespace[trailing:]:
                words.append(self._fragment(rest, _SPACE_TAG))

        for _, morphemes in sudachi.analyse(text, self.split_mode, lean=self.lean):
            for morpheme in morphemes:
                surface = morpheme.surface()
                if not surface.strip():
                    whitespace += surface
                    continue
                if whitespace:
                    add_whitespace()
                    whitespace = ""
                key = (surface, morpheme.word_id(), morpheme.part_of_speech_id())
                words += known.get(key) or known.setdefault(key, self._describe(morpheme))
        if whitespace:
            add_whitespace()
        has_space = np.zeros(len(words), bool)
        has_space[spaces] = True
        return words, has_space.tolist()

    def _describe(self, morpheme: Morpheme) -> list[_Word]:
        token = self._detail(morpheme)
        # Sudachi also takes rare spaces, such as U+2028, for part of a word.
        if len(token.surface) > self.max_token_chars or token.surface != token.surface.strip():
            parts = re.findall(r"\s+|\S+", token.surface)
            return [self._fragment(piece, token.tag) for part in parts for piece in _divide(part, self.max_token_chars)]
        if not self.lean and self.split_mode != "A" and len(shortest := morpheme.split("A")) > 1:
            splits = [shortest, morpheme.split("B", add_single=True)] if self.split_mode == "C" else [shortest]
            token = token._replace(sub_tokens=[[self._detail(part) for part in parts if len(part)] for parts in splits])
        return [self._word(token)]

    def _detail(self, morpheme: Morpheme) -> DetailedToken:
        tag, inflection = sudachi.parts_of_speech()[morpheme.part_of_speech_id()]
        surface, reading = morpheme.surface(), "" if self.lean else morpheme.reading_form()
        lemma, norm = morpheme.dictionary_form() or surface, morpheme.normalized_form()
        return DetailedToken(surface, tag, inflection, lemma, norm, reading, None)

    def _fragment(self, surface: str, tag: str) -> _Word:
        return self._word(
            DetailedToken(surface, _SPACE_TAG if surface.isspace() else tag, "", surface, surface, "", None)
        )

    def _word(self, token: DetailedToken) -> _Word:
        add = self.vocab.strings.add
        attributes: tuple[int, ...] = (add(token.tag), add(token.lemma), add(token.norm))
        if not self.lean:
            features = {"Inflection": token.inf, "Reading": token.reading.replace("=", "_").replace("|", "_")}
            attributes += (
                self.vocab.morphology.add("|".join(f"{name}={value}" for name, value in features.items() if value)),
            )
        return _Word(token.surface, token.tag, attributes, token.sub_tokens)


def _universal_tags(words: list[_Word]) -> Iterator[int]:
    decided = None
    for word, following in zip_longest(words, words[1:]):
        tag, decided = (decided, None) if decided else resolve_pos(word.surface, word.tag, following and following.tag)
        yield tag


def _divide(surface: str, max_chars: int) -> list[str]:
    pieces = [""]
    for grapheme in GRAPHEME.findall(surface):
        for part in [grapheme] if len(grapheme) <= max_chars else grapheme:
            if len(pieces[-1]) + len(part) > max_chars:
                pieces.append("")
            pieces[-1] += part
    return pieces


@registry.tokenizers(NAME)
def configure_tokenizer(
    split_mode: str = "C", lean: bool = False, max_token_chars: int = MAX_TOKEN_CHARS
) -> Callable[[Language], Tokenizer]:
    def make_tokenizer(nlp: Language) -> Tokenizer:
        nlp.max_length = max(nlp.max_length, MAX_DOCUMENT_CHARS)
        return Tokenizer(nlp.vocab, split_mode=split_mode, lean=lean, max_token_chars=max_token_chars)

    return make_tokenizer
