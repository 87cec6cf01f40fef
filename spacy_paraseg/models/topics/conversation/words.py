"""The words of a conversation that tell its subjects, and how much each counts."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from spacy.strings import get_string_id

from ....arrays import Floats, Hashes, Ints
from ....text.labels import outside_labels
from ....text.tokens.tags import tag_class
from ....text.tokens.tokens import Tokens
from ....text.view import View
from ...features.lexicon import Lexicon

# Verbs, adjectives, and nouns of time or quantity count for less than other nouns.
_NAMES_A_THING = tag_class("名詞") & ~tag_class("名詞-普通名詞-副詞可能", "名詞-普通名詞-助数詞")
_TAG_WEIGHTS = np.where(_NAMES_A_THING, 1.0, 0.6)
# A word's weight rises from 0 to 1 between these logarithms of its rank by frequency.
_LOG_RANKS = (3.5, 9.0)
# Nouns that speakers use whatever the subject, in Sudachi's normalised forms.
_SPOKEN_STOP_WORDS = (
    "感じ 自分 話 本当 普通 最初 最後 部分 意味 奴 人 気 身 風 辺 方 形 逆 訳 一緒 一気 基本 個人 相手 感覚 "
    "気持ち 印象 イメージ タイミング パターン レベル 御免 願い 御願い 皆 皆さん 因み 確か "
    "まじ 滅茶苦茶 大丈夫 了解 無し 有り 次 他 別"
)
_STOP_TERMS = np.array([get_string_id(word) for word in _SPOKEN_STOP_WORDS.split()], np.uint64)


class Words(NamedTuple):
    """The content words of a stretch of text."""

    #: For each occurrence: its offset, and its index in the vocabulary.
    offsets: Ints
    ids: Ints
    #: For each word of the vocabulary: how much it counts, from 0 to 1, and its vector, which is 0 if it is unknown.
    weights: Floats
    vectors: NDArray[np.float32]

    @classmethod
    def of(cls, tokens: Tokens, run: slice, lexicon: Lexicon) -> Words:
        """Those of a run of `content_tokens`."""
        terms, firsts, ids = np.unique(tokens.terms[run], return_index=True, return_inverse=True)
        rows, log_ranks = lexicon.look_up(terms)
        weights = np.interp(log_ranks, _LOG_RANKS, (0, 1)) ** 0.8 * _TAG_WEIGHTS[tokens.tags[run][firsts]]
        return cls(tokens.starts[run], ids, weights, lexicon.vectors_at(rows))


def content_tokens(view: View) -> Tokens:
    """The view's content words, without speakers' names and sound tags."""
    return view.tokens.where((view.tokens.terms != 0) & outside_labels(view, view.tokens.starts))


def keyword_weights(lexicon: Lexicon, terms: Hashes) -> Floats:
    """How much each term says about a subject in speech, which repeats common words far more than writing does."""
    return lexicon.term_weights(terms) ** 2 * np.where(np.isin(terms, _STOP_TERMS), 0.001, 1)
