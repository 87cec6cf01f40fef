"""The stretches whose sentences have no full stops, and the candidate sentence boundaries in them."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import regex
from scipy.special import expit

from ...arrays import Flags, Floats, Ints
from ..marks import COMMAS, HIRAGANA, NEVER_FIRST, POLITE_ENDING, STOPS, TRAILER, is_finished
from ..tokens.tags import PUNCTUATION, tag_class
from ..tokens.tokens import Tokens

# A text with fewer full stops than one in this many characters is not punctuated.
_SPARSE_STOP_CHARS = 200
# In punctuated text, a stretch may be several sentences if it is this long, or runs on for so long with no mark,
# or runs on after です or ます.
_LONG_CHARS, _UNMARKED_CHARS, _SHORT_CHARS = 400, 120, 40
_UNMARKED = re.compile(rf"[{STOPS}{COMMAS}]([^{STOPS}{COMMAS}]{{{_SHORT_CHARS},}}+)")
_RUNS_ON = re.compile(rf"{POLITE_ENDING}(?:[ \u3000]|[ァ-ヺ一-鿿あえこそま])")
# Log-odds against a boundary at two lengths of its stretch. A heading or one long sentence has none to find.
_PENALTY_IF_PUNCTUATED = (_SHORT_CHARS, 200), (-3.0, -2.5)
_PENALTY_OTHERWISE = (10, 30), (-2.5, 0.0)
# Priors for the share of sentence boundaries, and of other candidates, that are at an edge; and their pseudo-count.
_EDGE_PRIOR_AT_BOUNDARY, _EDGE_PRIOR_ELSEWHERE, _EDGE_PRIOR_COUNT = 0.6, 0.15, 3
# An edge just after です or ます gains these log-odds. The model knows them from speeches, where they often run on.
_POLITE_EDGE_BONUS = 2.0
_POLITE_END = re.compile(rf"{POLITE_ENDING}[\s、，]?$")
# The log-odds above which a candidate is a boundary.
_THRESHOLD = -0.5

_FINAL = tag_class("助動詞", "助詞-終助詞")
_CAN_END = _FINAL | tag_class(
    "動詞", "形容詞", "感動詞", "形状詞-一般", "助詞-接続助詞", "助詞-副助詞", "補助記号-括弧閉"
)
_BOUND = tag_class("助詞", "助動詞", "接尾辞", "形状詞-助動詞語幹", "補助記号-括弧閉", "補助記号-一般")
_AUXILIARY = tag_class("動詞-非自立可能", "形容詞-非自立可能")
_OPENER = tag_class("接続詞", "感動詞")
_NOUN = tag_class("名詞", "接尾辞-名詞的")
_PRONOUN_OR_MODIFIER = tag_class("代名詞", "連体詞", "副詞")
# With no stop before them, Sudachi takes these connectives for particles.
_MISTAGGED_CONNECTIVE = re.compile(
    "(?<=[すたんねよかう])(?:で|とい[うい]|と申し|とこ|まし|かつ)"
    "|です(?:から|ので)|でも|では|だ(?:から|けど|って|とす|が)|なので|なぜ|じゃあ|しかし|にもかか|のみなら|とにかく"
)
# A speaker often ends on ということ, or on the と of a quotation.
_SPOKEN_ENDING = re.compile("こと|(?<=[るたいだうかすん])と")


@dataclass(frozen=True)
class Clauses:
    """The stretches, divided wherever a sentence might end. Each array has an entry for each clause."""

    #: Their words, without any marks.
    tokens: Tokens
    starts: Ints
    #: Whether each is the first of its stretch.
    is_first: Flags
    #: Whether it starts at a space, a comma or another edge.
    at_edge: Flags
    #: The length of its stretch.
    stretch_chars: Ints

    @classmethod
    def of(cls, text: str, tokens: Tokens, stretches: Sequence[tuple[int, int]], edges: Iterable[int] = ()) -> Clauses:
        """Divide the ordered `stretches` of a text. `edges` are offsets with evidence, such as captions' starts."""
        bounds = np.array(stretches, np.int64).ravel()
        # An offset is inside a span if an odd number of the spans' bounds lie at or before it.
        bounds_passed = bounds.searchsorted(tokens.starts, side="right")
        # An emoji or （笑） stands where a mark would, and stays with the words before it.
        trailer_bounds = [at for trailer in _matches(TRAILER, text, stretches) for at in trailer]
        in_trailer = np.searchsorted(trailer_bounds, tokens.starts, side="right") % 2 == 1
        is_word = (bounds_passed % 2 == 1) & ~PUNCTUATION[tokens.tags] & ~in_trailer
        words = tokens.where(is_word)
        is_first = np.diff(bounds_passed[is_word], prepend=-1) > 0
        at_edge = (words.starts > np.roll(words.ends, 1)) | np.isin(words.starts, list(edges))
        chosen = is_first | _may_start_sentence(text, words, stretches, at_edge)
        stretch_chars = np.diff(bounds)[bounds_passed[is_word][chosen] - 1]
        return cls(words, words.starts[chosen], is_first[chosen], at_edge[chosen], stretch_chars)

    def choose(self, text: str, log_odds: Floats, pauses: Floats) -> list[int]:
        """The starts of the clauses that open a sentence, given log-odds for each from a model and from any pauses."""
        totals = log_odds + self._edge_log_likelihood_ratios(log_odds) + pauses
        is_polite = [bool(_POLITE_END.search(text, max(0, at - 8), at)) for at in self.starts[self.at_edge].tolist()]
        totals[self.at_edge] += _POLITE_EDGE_BONUS * np.array(is_polite)
        totals[self.is_first] = -np.inf
        # One boundary that passes even with the penalty shows that its stretch holds several sentences.
        lengths, penalties = _PENALTY_IF_PUNCTUATED if is_punctuated(text) else _PENALTY_OTHERWISE
        is_sure = totals + np.interp(self.stretch_chars, lengths, penalties) > _THRESHOLD
        stretch = self.is_first.cumsum()
        has_several = np.bincount(stretch, is_sure)[stretch] > 0
        return self.starts[(totals > _THRESHOLD) & has_several].tolist()

    def _edge_log_likelihood_ratios(self, log_odds: Floats) -> Floats:
        """The evidence from an edge or its absence, estimated from how this text's edges go with likely boundaries."""
        inner = ~self.is_first
        probabilities, at_edge = expit(log_odds[inner]), self.at_edge[inner]
        if not at_edge.any():
            return np.zeros(len(log_odds))

        def edge_rate(weights: Floats, prior: float) -> float:
            return float((weights[at_edge].sum() + prior * _EDGE_PRIOR_COUNT) / (weights.sum() + _EDGE_PRIOR_COUNT))

        at_boundary = edge_rate(probabilities, _EDGE_PRIOR_AT_BOUNDARY)
        elsewhere = edge_rate(1 - probabilities, _EDGE_PRIOR_ELSEWHERE)
        return np.where(self.at_edge, np.log(at_boundary / elsewhere), np.log((1 - at_boundary) / (1 - elsewhere)))


def _may_start_sentence(text: str, words: Tokens, stretches: Sequence[tuple[int, int]], at_edge: Flags) -> Flags:
    """For each word, whether it and the word before allow a sentence boundary between them."""
    before, after = np.roll(words.tags, 1), words.tags
    is_connective = np.isin(words.starts, [start for start, _ in _matches(_MISTAGGED_CONNECTIVE, text, stretches)])
    after_ending = np.isin(words.starts, [end for _, end in _matches(_SPOKEN_ENDING, text, stretches)])
    may_end = at_edge | ((_CAN_END[before] | after_ending) & (_FINAL[before] | ~_AUXILIARY[after]))
    may_start = may_end & ~_BOUND[after]
    may_start |= is_connective & (at_edge | _CAN_END[before])
    may_start |= _OPENER[after] | (_NOUN[before] & _PRONOUN_OR_MODIFIER[after])

    letters = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<U1")[words.starts]
    # The model has seen too few Latin words to know when one ends a sentence.
    after_latin = (np.roll(letters, 1) < "\u0250") & ~_OPENER[after]
    # A drawn-out cry, such as ああああ, is many words to Sudachi.
    is_repeat = (letters == np.roll(letters, 1)) & (before == after) & ~at_edge
    return may_start & ~is_repeat & ~after_latin & ~np.isin(letters, list(NEVER_FIRST))


def _matches(
    pattern: re.Pattern[str] | regex.Pattern[str], text: str, stretches: Sequence[tuple[int, int]]
) -> list[tuple[int, int]]:
    return [match.span() for start, end in stretches for match in pattern.finditer(text, start, end)]


def is_punctuated(text: str) -> bool:
    """Whether a text has as many full stops as ordinary writing does."""
    needed = len(text) / _SPARSE_STOP_CHARS
    return text.count("。") > needed or sum(map(text.count, ("。", "．", "｡", ". "))) > needed


def find_stretches(text: str, starts: Sequence[int], edges: Sequence[int]) -> list[tuple[int, int]]:
    """The spans of those sentences, given by their `starts`, that may be several. `edges` are captions' starts."""
    sentences = list(pairwise([*starts, len(text)]))
    if is_punctuated(text):
        # A pattern that starts with a mark is much faster than a lookbehind, so the text is given one.
        runs = [(run.start(), run.end() - 1) for run in _UNMARKED.finditer("。" + text) if _runs_on(run[1])]
        runs += [(at - 1, at + 1) for at in edges if _RUNS_ON.match(text, at - 2)]
        touched: set[int] = set()
        for start, end in runs:
            touched.update(range(bisect_right(starts, start) - 1, bisect_left(starts, end)))
        sentences = [
            (start, end) for i, (start, end) in enumerate(sentences) if end - start > _LONG_CHARS or i in touched
        ]
    return [(start, end) for start, end in sentences if HIRAGANA.search(text, start, end)]


def _runs_on(run: str) -> bool:
    # A product's name or an address is long for another reason.
    is_long = len(run) >= _UNMARKED_CHARS and len(run) - len(run.encode("ascii", "ignore")) >= _UNMARKED_CHARS
    return is_long or bool(_RUNS_ON.search(run))


def unmarked_ends(text: str, starts: Iterable[int]) -> Ints:
    """The ordered offsets at which the sentences before these `starts` end, for those with no final mark."""
    ends = []
    for at in starts:
        tail = text[max(0, at - 40) : at]
        if (sentence := tail.rstrip()) and not is_finished(sentence) and sentence[-1] not in COMMAS:
            ends.append(at - len(tail) + len(sentence))
    return np.unique(np.array(ends, np.int64))
