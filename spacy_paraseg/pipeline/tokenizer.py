"""A Japanese tokenizer for text of any length, safe under threads and processes."""

import re
from array import array
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice, zip_longest
from typing import Any

import numpy as np
from spacy.lang.ja import DetailedToken, resolve_pos
from spacy.language import Language
from spacy.scorer import Scorer
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import DummyTokenizer, registry
from spacy.vocab import Vocab
from sudachipy import Morpheme

from ..settings import MAX_DOCUMENT_CHARS
from ..text.marks import GRAPHEME, STOPS
from ..text.tokens import sudachi
from ..text.tokens.tokens import Tokens, chunk_tokens, join_chunks
from .analyses import ANALYSES, Analysis

NAME = "spacy_paraseg.Tokenizer.v1"
MAX_TOKEN_CHARS = 40
_LEAN_FIELDS = ("pos", "normalized_form", "dictionary_form")
_LEAN_ATTRIBUTES = ["TAG", "LEMMA", "NORM"]
_ATTRIBUTES = [*_LEAN_ATTRIBUTES, "MORPH"]
_SPACE_TAG = "空白"
_JOINED_STOP = re.compile(rf"[{STOPS}][\u200c\u200d\ufe00-\ufe0f\U000e0100-\U000e01ef]+")
_INNER_BREAK = re.compile(rf"\s|{_JOINED_STOP.pattern}")


@dataclass(slots=True)
class _Word:
    surface: str
    tag: str
    #: The hash of the surface.
    orth: int
    #: The hashes of `_ATTRIBUTES` or `_LEAN_ATTRIBUTES`, packed as one row of the array for `Doc.from_array`.
    attributes: bytes
    sub_tokens: list[list[DetailedToken]] | None


class Tokenizer(DummyTokenizer):
    """Gives the same tokens and attributes as spaCy's Japanese tokenizer.

    `split_mode` is Sudachi's: A, B or C. `lean` leaves out readings, inflections and GiNZA's sub-tokens. A word longer
    than `max_token_chars`, such as a long run of one script, is divided, because a Span can't end inside a token.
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
        #: Dictionary words by surface and Sudachi's word id. Like the vocab, it grows with each new word.
        self._cache: dict[tuple[str, int], _Word] = {}

    def __call__(self, text: str) -> Doc:
        """Return the text as a Doc with tags, parts of speech, lemmas and norms."""
        # A Doc can't hold half of a surrogate pair. Raise now, or it would be silently replaced.
        text.encode()
        chunks: list[Tokens] = []
        words, spaces = self._read_words(self._analyse(text, chunks))
        orths: list[Any] = [word.orth for word in words]
        doc = Doc(self.vocab, words=orths, spaces=spaces)
        packed = bytearray()
        for word in words:
            packed += word.attributes
        names: Any = _LEAN_ATTRIBUTES if self.lean else _ATTRIBUTES
        attributes: Any = np.frombuffer(packed, np.uint64).reshape(len(words), len(names))
        doc.from_array(names, attributes)
        universal_tags: Any = np.fromiter(_universal_tags(words), np.uint64, len(words))
        doc.from_array(["POS"], universal_tags)
        if not self.lean and self.split_mode != "A":
            doc.user_data["sub_tokens"] = [word.sub_tokens for word in words]
        ANALYSES[doc] = Analysis(text, join_chunks(chunks) if chunks else None)
        return doc

    def _analyse(self, text: str, chunks: list[Tokens]) -> Iterator[list[Morpheme]]:
        """Yield each chunk's morphemes. In the models' own split mode, also add its tokens to `chunks`, for them."""
        for offset, morphemes in sudachi.analyse(text, self.split_mode, _LEAN_FIELDS if self.lean else None):
            if self.split_mode == "C":
                chunks.append(chunk_tokens(offset, morphemes))
            yield morphemes

    def score(self, examples: Iterable[Example]) -> dict[str, Any]:
        """Return spaCy's scores for the examples' tokenisation."""
        return Scorer.score_tokenization(examples)

    def _read_words(self, chunks: Iterable[list[Morpheme]]) -> tuple[list[_Word], list[bool]]:
        """Return the Doc's tokens, and whether a space follows each."""
        words: list[_Word] = []
        followed_by_space: list[int] = []

        def add_whitespace(run: str) -> None:
            """As in spaCy, one space belongs to the word before it, and any other whitespace is a token."""
            if words and run.startswith(" "):
                followed_by_space.append(len(words) - 1)
                run = run[1:]
            if run:
                words.append(self._fragment(run, _SPACE_TAG))

        # Docs must not share sub-tokens, and strings added in a memory zone are freed when it ends.
        cache = self._cache if self.lean and not self.vocab.in_memory_zone else {}  # type: ignore[attr-defined]
        whitespace = ""
        for morphemes in chunks:
            for morpheme in morphemes:
                surface = morpheme.surface()
                if not surface.strip():
                    whitespace += surface
                    continue
                if whitespace:
                    add_whitespace(whitespace)
                    whitespace = ""
                key = surface, morpheme.word_id()
                word = cache.get(key)
                if word and len(surface) <= self.max_token_chars:
                    words.append(word)
                elif len(surface) > self.max_token_chars or _has_inner_break(morpheme):
                    tag = sudachi.parts_of_speech()[morpheme.part_of_speech_id()].tag
                    words += (self._fragment(piece, tag) for piece in _divide(surface, self.max_token_chars))
                else:
                    words.append(self._word(morpheme))
                    # Only a dictionary word has an id of its own. Unknown words and joined numerals share theirs.
                    if morpheme.dictionary_id() == 0:
                        cache[key] = words[-1]
        add_whitespace(whitespace)
        spaces = [False] * len(words)
        for i in followed_by_space:
            spaces[i] = True
        return words, spaces

    def _word(self, morpheme: Morpheme) -> _Word:
        surface = morpheme.surface()
        tag = sudachi.parts_of_speech()[morpheme.part_of_speech_id()].tag
        lemma = morpheme.dictionary_form() or surface
        features = "" if self.lean else _features(morpheme)
        attributes = self._pack(tag, lemma, morpheme.normalized_form(), features)
        sub_tokens = None if self.lean else _sub_tokens(morpheme, self.split_mode)
        return _Word(surface, tag, self.vocab.strings.add(surface), attributes, sub_tokens)

    def _fragment(self, surface: str, tag: str) -> _Word:
        """Make a token of whitespace or of part of a word. It is its own lemma and norm."""
        tag = _SPACE_TAG if surface.isspace() else tag
        return _Word(surface, tag, self.vocab.strings.add(surface), self._pack(tag, surface, surface, ""), None)

    def _pack(self, tag: str, lemma: str, norm: str, features: str) -> bytes:
        hashes = array("Q", map(self.vocab.strings.add, (tag, lemma, norm)))
        if not self.lean:
            hashes.append(self.vocab.morphology.add(features))
        return hashes.tobytes()


def _universal_tags(words: list[_Word]) -> Iterator[int]:
    """Map UniDic tags to universal ones by spaCy's rules, in which a word can also decide the next word's tag."""
    decided = None
    for word, following in zip_longest(words, islice(words, 1, None)):
        if decided:
            universal, decided = decided, None
        else:
            universal, decided = resolve_pos(word.surface, word.tag, following and following.tag)
        yield universal


def _has_inner_break(morpheme: Morpheme) -> bool:
    """Sudachi takes rare spaces, such as U+2028, for part of an unknown word, and lets a joiner tie 。 to 「."""
    surface = morpheme.surface()
    if surface != surface.strip():
        return True
    # A dictionary word, such as "New York", stays whole.
    return morpheme.is_oov() and bool(_INNER_BREAK.search(surface))


def _features(morpheme: Morpheme) -> str:
    """Return the inflection and the reading in the FEATS format of Universal Dependencies."""
    inflection = sudachi.parts_of_speech()[morpheme.part_of_speech_id()].inflection
    reading = morpheme.reading_form().replace("=", "_").replace("|", "_")
    features = {"Inflection": inflection, "Reading": reading}
    return "|".join(f"{name}={value}" for name, value in features.items() if value)


def _sub_tokens(morpheme: Morpheme, mode: str) -> list[list[DetailedToken]] | None:
    """Return a compound's parts in each split mode finer than `mode`, for GiNZA. A simple word gives None."""
    # Never pass add_single=True: SudachiPy 0.7 panics on it.
    if mode == "A" or len(shortest := morpheme.split("A", add_single=False)) < 2:
        return None
    splits = [shortest] if mode == "B" else [shortest, morpheme.split("B", add_single=False) or [morpheme]]
    return [[_detailed_token(part) for part in parts if len(part)] for parts in splits]


def _detailed_token(morpheme: Morpheme) -> DetailedToken:
    tag, inflection = sudachi.parts_of_speech()[morpheme.part_of_speech_id()]
    forms = morpheme.dictionary_form(), morpheme.normalized_form(), morpheme.reading_form()
    return DetailedToken(morpheme.surface(), tag, inflection, *forms, None)


def _divide(word: str, max_chars: int) -> Iterator[str]:
    """Divide a word at whitespace and into pieces of up to `max_chars`, keeping graphemes whole where they fit."""
    for run in re.findall(rf"\s+|\S*?{_JOINED_STOP.pattern}|\S+", word):
        piece = ""
        for grapheme in GRAPHEME.findall(run):
            for part in [grapheme] if len(grapheme) <= max_chars else grapheme:
                if len(piece) + len(part) > max_chars:
                    yield piece
                    piece = ""
                piece += part
        yield piece


@registry.tokenizers(NAME)
def configure_tokenizer(
    split_mode: str = "C", lean: bool = False, max_token_chars: int = MAX_TOKEN_CHARS
) -> Callable[[Language], Tokenizer]:
    """Return a function that makes a `Tokenizer` with these settings for a pipeline, and raises its length limit."""

    def make_tokenizer(nlp: Language) -> Tokenizer:
        nlp.max_length = max(nlp.max_length, MAX_DOCUMENT_CHARS)
        return Tokenizer(nlp.vocab, split_mode=split_mode, lean=lean, max_token_chars=max_token_chars)

    return make_tokenizer
