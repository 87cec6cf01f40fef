"""A Japanese tokenizer for text of any length, safe under threads and processes."""

import re
from array import array
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice, zip_longest
from sys import intern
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

NAME = "spacy_paraseg.Tokenizer.v1"
MAX_TOKEN_CHARS = 40
_LEAN_FIELDS = ("pos", "normalized_form", "dictionary_form")
_SPACE_TAG = "空白"
_JOINED_STOP = re.compile(rf"[{STOPS}][\u200c\u200d\ufe00-\ufe0f\U000e0100-\U000e01ef]+")
_INNER_BREAK = re.compile(rf"\s|{_JOINED_STOP.pattern}")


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

    def __call__(self, text: str) -> Doc:
        """Return the text as a Doc with tags, parts of speech, lemmas and norms."""
        # A Doc can't hold half of a surrogate pair. Raise now, or it would be silently replaced.
        text.encode()
        builder = _DocBuilder(self.vocab)
        parts_of_speech = sudachi.parts_of_speech()
        chunks = sudachi.analyse(text, self.split_mode, _LEAN_FIELDS if self.lean else None)
        morphs: dict[int, int] = {}
        sub_tokens: dict[int, list[list[DetailedToken]] | None] = {}
        whitespace = ""
        for morpheme in chain.from_iterable(morphemes for _, morphemes in chunks):
            surface = morpheme.surface()
            if not (stripped := surface.strip()):
                whitespace += surface
                continue
            if whitespace:
                builder.add_whitespace(whitespace)
                whitespace = ""
            tag = parts_of_speech[morpheme.part_of_speech_id()].tag
            # Sudachi takes rare spaces, such as U+2028, for part of a word, and lets a joiner tie 。 to 「.
            is_odd = stripped != surface or (len(surface) > 2 and _INNER_BREAK.search(surface))
            if is_odd or len(surface) > self.max_token_chars:
                for piece in _divide(surface, self.max_token_chars):
                    builder.add(piece, _SPACE_TAG if piece.isspace() else tag, piece, piece)
                continue
            if not self.lean:
                morphs[len(builder.words)] = self.vocab.morphology.add(_features(morpheme))
                sub_tokens[len(builder.words)] = _sub_tokens(morpheme, self.split_mode)
            builder.add(surface, tag, morpheme.dictionary_form() or surface, morpheme.normalized_form())
        builder.add_whitespace(whitespace)
        doc = builder.build()
        if not self.lean:
            no_features = self.vocab.morphology.add("")
            column: Any = np.array([morphs.get(i, no_features) for i in range(len(doc))], np.uint64)
            doc.from_array(["MORPH"], column)
            if self.split_mode != "A":
                doc.user_data["sub_tokens"] = [sub_tokens.get(i) for i in range(len(doc))]
        return doc

    def score(self, examples: Iterable[Example]) -> dict[str, Any]:
        """Return spaCy's scores for the examples' tokenisation."""
        return Scorer.score_tokenization(examples)


class _DocBuilder:
    """Collects tokens in columns, since setting attributes on each Token is several times slower."""

    def __init__(self, vocab: Vocab) -> None:
        self.vocab = vocab
        self.words: list[str] = []
        self._tags: list[str] = []
        self._lemmas = array("Q")
        self._norms = array("Q")
        self._followed_by_space: list[int] = []
        self._add_string = vocab.strings.add

    def add(self, word: str, tag: str, lemma: str, norm: str) -> None:
        # Interning keeps one copy of each word of a long text.
        self.words.append(intern(word))
        self._tags.append(tag)
        self._lemmas.append(lemma_hash := self._add_string(lemma))
        self._norms.append(lemma_hash if norm == lemma else self._add_string(norm))

    def add_whitespace(self, whitespace: str) -> None:
        """As in spaCy, one space belongs to the word before it, and any other whitespace is a token."""
        if self.words and whitespace.startswith(" "):
            self._followed_by_space.append(len(self.words) - 1)
            whitespace = whitespace[1:]
        if whitespace:
            self.add(whitespace, _SPACE_TAG, whitespace, whitespace)

    def build(self) -> Doc:
        spaces = [False] * len(self.words)
        for i in self._followed_by_space:
            spaces[i] = True
        tag_hashes = {tag: self._add_string(tag) for tag in set(self._tags)}
        tags = np.fromiter(map(tag_hashes.get, self._tags), np.uint64)
        universal_tags = np.fromiter(_universal_tags(self.words, self._tags), np.uint64)
        columns: Any = np.array([tags, universal_tags, self._lemmas, self._norms], np.uint64)
        doc = Doc(self.vocab, words=self.words, spaces=spaces)
        return doc.from_array(["TAG", "POS", "LEMMA", "NORM"], columns.T)


def _universal_tags(words: list[str], tags: list[str]) -> Iterator[int]:
    """Map UniDic tags to universal ones by spaCy's rules, in which a word can also decide the next word's tag."""
    decided = None
    for word, tag, next_tag in zip_longest(words, tags, islice(tags, 1, None)):
        if decided:
            universal, decided = decided, None
        else:
            universal, decided = resolve_pos(word, tag, next_tag)
        yield universal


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
