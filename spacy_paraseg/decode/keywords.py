"""Keywords: the nouns that distinguish a topic from its neighbours."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby, islice, pairwise
from typing import NamedTuple

import numpy as np
from spacy.lang.en.stop_words import STOP_WORDS

from ..arrays import Floats, Hashes, Ints
from ..text.labels import outside_labels
from ..text.marks import LOOP_REPEATS
from ..text.tokens.tags import tag_class
from ..text.tokens.tokens import Tokens
from ..text.view import View

KEYWORDS = 5
_NOUN = tag_class("名詞-普通名詞-一般", "名詞-普通名詞-サ変", "名詞-普通名詞-形状詞可能", "名詞-固有名詞")
# Nouns such as こと and もの name nothing, and nor does a lone letter or a number.
_UNINFORMATIVE = re.compile(
    r"[ぁ-ん]{1,2}|ところ|つもり|ふたり|みなさん|[^\u3400-\ud7ff\U00020000-\U0003ffff]|[\W\d_]+"
)
_SUFFIX = tag_class("接尾辞-名詞的-一般", "接尾辞-名詞的-サ変")
# By tag id: whether a token can be the left, or the right, of two adjacent tokens in a compound noun.
_COMPOUND_LEFT: list[bool] = (_NOUN | _SUFFIX | tag_class("接頭辞")).tolist()
_COMPOUND_RIGHT: list[bool] = (_NOUN | _SUFFIX).tolist()
_HONORIFIC = re.compile("(?<=..)(?:さん|くん|ちゃん|たち|氏|等)$")
_MAX_CHARS, _MAX_COMPOUND_CHARS, _MAX_CANDIDATES = 30, 12, 100
_TOPIC_BITS = 25


class _Candidates(NamedTuple):
    """Each topic's distinct nouns, ordered by topic and then from the best."""

    #: The index of the token at which the noun first occurs in the topic.
    tokens: Ints
    topics: Ints
    #: How often it occurs in the topic.
    counts: Ints


def find_keywords(view: View, starts: Ints, term_weights: Callable[[Hashes], Floats] | None) -> list[list[str]]:
    """Return up to `KEYWORDS` keywords for each topic, best first.

    `starts` are the topics' offsets in the clean text. `term_weights` says how informative terms are in the language
    at large. Without it, a longer word counts as more informative.
    """
    text, tokens = view.clean.text, view.tokens
    nouns = _NOUN.take(tokens.tags).nonzero()[0]
    nouns = nouns[outside_labels(view, tokens.starts[nouns])]
    candidates = _rank(tokens, _without_loops(view, nouns), starts, term_weights)
    firsts = candidates.topics.searchsorted(np.arange(len(starts) + 1)).tolist()
    keywords = []
    for (first, stop), (start, end) in zip(pairwise(firsts), pairwise([*starts.tolist(), len(text)]), strict=True):
        ranked = zip(candidates.tokens.data[first:stop], candidates.counts.data[first:stop], strict=True)
        keywords.append(_first_distinct(_spellings(view, ranked, text[start:end])))
    return keywords


def _without_loops(view: View, nouns: Ints) -> Ints:
    """Drop the tokens in a sentence that is repeated in a row, as a recogniser does when it hears nothing."""
    sentences = [sentence.rstrip("。 \n") for sentence in view.sentences(slice(0, len(view.starts)))]
    if len(set(sentences)) == len(sentences):
        return nouns
    run_lengths = np.array([len(list(run)) for _, run in groupby(sentences)])
    is_looped = np.repeat(run_lengths >= LOOP_REPEATS, run_lengths)
    return nouns[~is_looped[view.starts.searchsorted(view.tokens.starts[nouns], side="right") - 1]]


def _rank(tokens: Tokens, nouns: Ints, starts: Ints, term_weights: Callable[[Hashes], Floats] | None) -> _Candidates:
    """Score each noun in each topic by a TF-IDF that favours early nouns and those that adjacent topics lack."""
    topics = starts[1:].searchsorted(tokens.starts[nouns], side="right")
    if len(starts) > 1:
        # A noun that max_chars has cut in two is in neither topic.
        is_whole = topics == starts[1:].searchsorted(tokens.ends[nouns])
        nouns, topics = nouns[is_whole], topics[is_whole]
    # Pack (term, topic) into one sort key.
    keys = (tokens.terms[nouns] >> _TOPIC_BITS + 1 << _TOPIC_BITS).view(np.int64) | topics
    keys, firsts, counts = _unique(keys)
    noun_topics = topics[firsts]
    # A topic names its subject early.
    scores = counts * (1 + 5 / (5 + firsts - topics.searchsorted(noun_topics)))
    nouns = nouns[firsts]
    if term_weights:
        scores *= term_weights(tokens.terms[nouns])
    else:
        scores *= np.minimum(tokens.ends[nouns] - tokens.starts[nouns], 3) ** 0.5
    if len(starts) > 1:
        # Consecutive keys are one term in adjacent topics.
        is_adjacent = keys[1:] - keys[:-1] == 1
        nearby_counts = counts.copy()
        nearby_counts[1:] += is_adjacent * counts[:-1]
        nearby_counts[:-1] += is_adjacent * counts[1:]
        terms = keys >> _TOPIC_BITS
        topic_frequency = (terms.searchsorted(terms, side="right") - terms.searchsorted(terms)) / len(starts)
        scores *= (counts / nearby_counts) ** 1.5 * np.sqrt(1 - np.log(topic_frequency))
    order = np.lexsort((nouns, -scores, noun_topics))
    return _Candidates(nouns[order], noun_topics[order], counts[order])


def _unique(keys: Ints) -> tuple[Ints, Ints, Ints]:
    """`np.unique` with first indices and counts, without its overhead on short arrays."""
    order = keys.argsort(kind="stable")
    keys = keys[order]
    is_edge = np.ones(len(keys) + 1, bool)
    is_edge[1:-1] = keys[1:] != keys[:-1]
    edges = is_edge.nonzero()[0]
    return keys[edges[:-1]], order[edges[:-1]], edges[1:] - edges[:-1]


def _spellings(view: View, ranked: Iterable[tuple[int, int]], topic_text: str) -> Iterator[str]:
    """For each token index and count, yield the noun, or its compound such as 図書館 if the topic mostly has that."""
    # Memory views give plain numbers faster than arrays do.
    text, starts, ends, tags = view.clean.text, view.tokens.starts.data, view.tokens.ends.data, view.tokens.tags.data

    def joins_next(token: int) -> bool:
        return _COMPOUND_RIGHT[tags[token + 1]] and _COMPOUND_LEFT[tags[token]] and ends[token] == starts[token + 1]

    for token, count in ranked:
        first = last = token
        while first and token - first < _MAX_COMPOUND_CHARS and joins_next(first - 1):
            first -= 1
        while last + 1 < len(tags) and last - token < _MAX_COMPOUND_CHARS and joins_next(last):
            last += 1
        word = text[starts[token] : ends[token]]
        if first < last and ends[last] - starts[first] <= _MAX_COMPOUND_CHARS:
            compound = _HONORIFIC.sub("", text[starts[first] : ends[last]])
            word = compound if 2 * topic_text.count(compound) > count else word
        yield word


def _first_distinct(words: Iterable[str]) -> list[str]:
    """The first `KEYWORDS` informative words that are not part of an earlier one."""
    chosen: list[str] = []
    for word in filter(_is_informative, islice(words, _MAX_CANDIDATES)):
        if word not in "\n".join(chosen):
            chosen.append(word)
            if len(chosen) == KEYWORDS:
                break
    return chosen


def _is_informative(word: str) -> bool:
    if len(word) > _MAX_CHARS or not word.isprintable() or _UNINFORMATIVE.fullmatch(word):
        return False
    # Sudachi takes every English word for a noun.
    return word.lower() not in STOP_WORDS
