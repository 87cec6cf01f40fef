"""The nouns that tell a topic from its neighbours."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby, islice, pairwise

import numpy as np
from numpy.typing import NDArray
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
_EMPTY = re.compile(r"[ぁ-ん]{1,2}|ところ|つもり|ふたり|みなさん|[^\u3400-\ud7ff\U00020000-\U0003ffff]|[\W\d_]+")
_SUFFIX = tag_class("接尾辞-名詞的-一般", "接尾辞-名詞的-サ変")
_OPENS, _CLOSES = _NOUN | _SUFFIX | tag_class("接頭辞"), _NOUN | _SUFFIX
_HONORIFIC = re.compile("(?<=..)(?:さん|くん|ちゃん|たち|氏|等)$")
_MAX_CHARS, _MAX_COMPOUND_CHARS, _MAX_CANDIDATES = 30, 12, 100
_TOPIC_BITS = 25


def find_keywords(view: View, starts: Ints, telling_power: Callable[[Hashes], Floats] | None) -> list[list[str]]:
    """For the topics that start at these clean offsets. `telling_power` is that of `TopicScores`."""
    text, tokens = view.clean.text, view.tokens
    nouns = _NOUN[tokens.tags].nonzero()[0]
    nouns = nouns[outside_labels(view, tokens.starts[nouns])]
    if (looped := _find_loops(view)).any():
        nouns = nouns[~looped[view.starts.searchsorted(tokens.starts[nouns], side="right") - 1]]
    nouns, topics, counts = _rank(tokens, nouns, starts, telling_power)
    joined = _OPENS[tokens.tags[:-1]] & _CLOSES[tokens.tags[1:]] & (tokens.ends[:-1] == tokens.starts[1:])
    compounds = np.concatenate([[True], ~joined, [True]]).nonzero()[0]
    after = compounds.searchsorted(nouns, side="right")
    firsts, lasts = compounds[after - 1], compounds[after] - 1
    rows = np.array([counts, tokens.starts[nouns], tokens.ends[nouns], tokens.starts[firsts], tokens.ends[lasts]]).T

    def spelt(ranked: Ints, topic: str) -> Iterator[str]:
        """Each noun, or the compound such as 図書館 that it first stands in, if its topic mostly has it so."""
        for count, start, end, first, last in map(np.ndarray.tolist, ranked):
            if end - start < last - first <= _MAX_COMPOUND_CHARS:
                compound = _HONORIFIC.sub("", text[first:last])
                yield compound if 2 * topic.count(compound) > count else text[start:end]
            else:
                yield text[start:end]

    ranges = pairwise(topics.searchsorted(np.arange(len(starts) + 1)).tolist())
    bounds = pairwise([*starts.tolist(), len(text)])
    return [_first_few(spelt(rows[i:j], text[start:end])) for (i, j), (start, end) in zip(ranges, bounds, strict=True)]


def _find_loops(view: View) -> NDArray[np.bool_]:
    """Whether each sentence is one of three or more alike in a row, as a recogniser writes when it hears nothing."""
    sentences = (sentence.rstrip("。 \n") for sentence in view.sentences(slice(0, len(view.starts))))
    runs = np.array([len(list(run)) for _, run in groupby(sentences)])
    return np.repeat(runs >= LOOP_REPEATS, runs)


def _rank(
    tokens: Tokens, nouns: Ints, starts: Ints, telling_power: Callable[[Hashes], Floats] | None
) -> tuple[Ints, ...]:
    """Each topic's different nouns, best first: the token where each first stands, its topic, and its count there."""
    topics = starts.searchsorted(tokens.starts[nouns], side="right") - 1
    # A noun that max_chars has cut in two is in neither topic.
    whole = topics == starts.searchsorted(tokens.ends[nouns]) - 1
    nouns, topics = nouns[whole], topics[whole]
    # A term's low bits give way to its topic, so that one sort orders by both.
    cells = (tokens.terms[nouns] >> _TOPIC_BITS + 1 << _TOPIC_BITS).astype(np.int64) | topics
    cells, firsts, counts = np.unique(cells, return_index=True, return_counts=True)
    # A topic names its subject early.
    merits = counts * (1 + 5 / (5 + firsts - topics.searchsorted(topics[firsts])))
    nouns, topics = nouns[firsts], topics[firsts]
    if telling_power:
        merits *= telling_power(tokens.terms[nouns])
    else:
        merits *= np.minimum(tokens.ends[nouns] - tokens.starts[nouns], 3) ** 0.5
    if len(starts) > 1:
        adjacent, nearby, terms = cells[1:] - cells[:-1] == 1, counts.copy(), cells >> _TOPIC_BITS
        nearby[1:] += adjacent * counts[:-1]
        nearby[:-1] += adjacent * counts[1:]
        spread = (terms.searchsorted(terms, side="right") - terms.searchsorted(terms)) / len(starts)
        merits *= (counts / nearby) ** 1.5 * np.sqrt(1 - np.log(spread))
    order = np.lexsort((nouns, -merits, topics))
    return nouns[order], topics[order], counts[order]


def _first_few(words: Iterable[str]) -> list[str]:
    chosen: list[str] = []
    for word in filter(_names_something, islice(words, _MAX_CANDIDATES)):
        if not any(word in earlier for earlier in chosen):
            chosen.append(word)
            if len(chosen) == KEYWORDS:
                break
    return chosen


def _names_something(word: str) -> bool:
    # Sudachi takes every English word for a noun.
    return (
        len(word) <= _MAX_CHARS and word.isprintable() and not _EMPTY.fullmatch(word) and word.lower() not in STOP_WORDS
    )
