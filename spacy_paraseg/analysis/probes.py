"""Probes: texts that are built word by word, some of them unknown words, to see how any model responds."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, count, pairwise
from typing import NamedTuple

import numpy as np
from spacy.util import minibatch

from ..arrays import Floats
from ..models.base import GapModel
from ..models.thesis.annotations import AnnotatedView
from ..models.topics.scores import TopicScores
from ..text.tokens.tags import TAG_IDS
from ..text.tokens.tokens import Tokens
from ..text.view import View, make_view

_PRIVATE_USE = range(0xE000, 0xF900)
_NOUN = TAG_IDS["名詞-普通名詞-一般"]
_BATCH_SIZE = 64


class Word(NamedTuple):
    text: str
    tag: int
    #: As in `Tokens`. It finds the word's vector, and 0 has none.
    term: int = 0


Sentence = Sequence[Word]


def words_of(view: View, sentences: slice) -> list[list[Word]]:
    """The words of each of these sentences."""
    tokens, text = view.tokens, view.clean.text
    edges = tokens.starts.searchsorted(view.edges(sentences)).tolist()
    own = slice(edges[0], edges[-1])
    columns = (column[own].tolist() for column in (tokens.starts, tokens.ends, tokens.tags, tokens.terms))
    words = [Word(text[start:end], tag, term) for start, end, tag, term in zip(*columns, strict=True)]
    return [words[first - edges[0] : stop - edges[0]] for first, stop in pairwise(edges)]


def sentences_of(text: str) -> list[list[Word]]:
    """The words of each sentence of a text."""
    view = make_view(text)
    return words_of(view, slice(0, len(view.starts)))


def unknown_word(chars: int = 2) -> Word:
    """A noun that no model knows. In a probe, each is a different one."""
    return Word("\0" * chars, _NOUN)


def score_probes(model: GapModel, probes: Iterable[Sequence[Sentence]], gap: int) -> Floats:
    """The log-odds of a break before sentence `gap` of each probe."""
    batches = minibatch(map(_view, probes), _BATCH_SIZE)
    return np.array([log_odds(scores)[gap] for batch in batches for scores in model.score(batch)])


def log_odds(scores: Floats | TopicScores) -> Floats:
    return scores.log_odds if isinstance(scores, TopicScores) else scores


def _view(sentences: Sequence[Sentence]) -> View:
    """A view with exactly these sentences and tokens. An empty sentence gets an unknown word."""
    fillers, sentences = _fillers(), [sentence or [unknown_word()] for sentence in sentences]
    words = [word for sentence in sentences for word in sentence]
    texts = [next(fillers) * len(text) if text[0] == "\0" else "".join(text.split()) for text, _, _ in words]
    edges, tags = np.cumsum([0, *map(len, texts)]), np.array([word.tag for word in words])
    terms = np.array([word.term for word in words], np.uint64)
    view = make_view(
        "".join(texts),
        tokens=Tokens(edges[:-1], edges[1:], tags, terms),
        sentence_starts=edges[list(accumulate(map(len, sentences[:-1])))].tolist(),
    )
    # A model that reads a parse, or the gold breaks around a gap, finds no relation and no break.
    return AnnotatedView(**vars(view), dependencies={}, breaks=np.zeros(len(view.starts), bool))


def _fillers() -> Iterator[str]:
    """Private-use characters, to spell each unknown word differently."""
    return (chr(_PRIVATE_USE[number % len(_PRIVATE_USE)]) for number in count())
