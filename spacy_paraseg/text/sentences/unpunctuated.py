"""The stretches whose sentences have no full stops, and the places in them where one might end."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from scipy.special import expit

from ...arrays import Flags, Floats, Ints
from ..marks import COMMAS, HIRAGANA, NEVER_FIRST, POLITE_ENDING, STOPS, TRAILER, is_finished
from ..tokens.tags import PUNCTUATION, tag_class
from ..tokens.tokens import Tokens

# A text with fewer full stops than one in this many characters is not punctuated.
_SPARSE_STOP_CHARS = 200
# In punctuated text, a stretch is suspect if it is this long, or runs on with no mark, or runs on after です or ます.
_LONG_CHARS, _UNMARKED_CHARS, _SHORT_CHARS = 400, 120, 40
_UNMARKED = re.compile(rf"(?<![^{STOPS}{COMMAS}])[^{STOPS}{COMMAS}]{{{_SHORT_CHARS},}}")
_RUNS_ON = re.compile(rf"{POLITE_ENDING}(?:[ \u3000]|[ァ-ヺ一-鿿あえこそま])")
# Log-odds against an end, which fade as the stretch grows, since a heading or one long sentence has none to find.
_DOUBT_IF_PUNCTUATED = (_SHORT_CHARS, 200), (-3.0, -2.5)
_DOUBT_OTHERWISE = (10, 30), (-2.5, 0.0)
# Until a text shows its habit, this share of its sentence ends is taken to be at an edge, and this of other places.
_EDGES_AT_ENDS, _EDGES_ELSEWHERE, _HABIT_PLACES = 0.6, 0.15, 3
# An edge just after です or ます gains this much more. The model knows them from speeches, where they often run on.
_POLITE_END, _AT_POLITE_EDGE = re.compile(rf"{POLITE_ENDING}[\s、，]?$"), 2.0
_BAR = -0.5

_FINAL = tag_class("助動詞", "助詞-終助詞")
_ENDS = _FINAL | tag_class("動詞", "形容詞", "感動詞", "形状詞-一般", "助詞-接続助詞", "助詞-副助詞", "補助記号-括弧閉")
_LEANS = tag_class("助詞", "助動詞", "接尾辞", "形状詞-助動詞語幹", "補助記号-括弧閉", "補助記号-一般")
_HELPER = tag_class("動詞-非自立可能", "形容詞-非自立可能")
_OPENS = tag_class("接続詞", "感動詞")
_NOUN, _POINTS = tag_class("名詞", "接尾辞-名詞的"), tag_class("代名詞", "連体詞", "副詞")
# With no stop before them, Sudachi takes these connectives for particles.
_DISGUISED = re.compile(
    "(?<=[すたんねよかう])(?:で|とい[うい]|と申し|とこ|まし|かつ)"
    "|です(?:から|ので)|でも|では|だ(?:から|けど|って|とす|が)|なので|なぜ|じゃあ|しかし|にもかか|のみなら|とにかく"
)
# A speaker often ends on ということ, or on the と of a quotation.
_TRAILING_OFF = re.compile("こと|(?<=[るたいだうかすん])と")


@dataclass(frozen=True)
class Clauses:
    """The stretches, divided wherever a sentence might end."""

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
        bounds = np.array(stretches, np.int64).ravel()
        place = bounds.searchsorted(tokens.starts, side="right")
        # An emoji or （笑） stands where a mark would, and stays with the words before it.
        trailers = [edge for span in stretches for found in TRAILER.finditer(text, *span) for edge in found.span()]
        kept = (
            (place % 2 == 1)
            & ~PUNCTUATION[tokens.tags]
            & (np.searchsorted(trailers, tokens.starts, side="right") % 2 == 0)
        )
        words = tokens.where(kept)
        is_first = np.diff(place[kept], prepend=-1) > 0
        at_edge = (words.starts > np.roll(words.ends, 1)) | np.isin(words.starts, list(edges))
        before, after = np.roll(words.tags, 1), words.tags
        disguised, trailing = (
            np.isin(words.starts, [found.span()[side] for span in stretches for found in pattern.finditer(text, *span)])
            for pattern, side in ((_DISGUISED, 0), (_TRAILING_OFF, 1))
        )
        may_end = at_edge | (_ENDS[before] | trailing) & (_FINAL[before] | ~_HELPER[after])
        may_start = may_end & ~_LEANS[after] | disguised & (at_edge | _ENDS[before])
        may_start |= _OPENS[after] | _NOUN[before] & _POINTS[after]
        letters = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<U1")[words.starts]
        # The model has seen too few Latin words to know when one ends a sentence.
        after_latin = (np.roll(letters, 1) < "\u0250") & ~_OPENS[after]
        # A drawn-out cry, such as ああああ, is many words to Sudachi.
        is_stutter = (letters == np.roll(letters, 1)) & (before == after) & ~at_edge
        may_start &= ~is_stutter & ~after_latin & ~np.isin(letters, list(NEVER_FIRST))
        chosen = is_first | may_start
        return cls(
            words, words.starts[chosen], is_first[chosen], at_edge[chosen], np.diff(bounds)[place[kept][chosen] - 1]
        )

    def choose(self, text: str, log_odds: Floats, pauses: Floats) -> list[int]:
        """The starts of the clauses that open a sentence, given a model's log-odds and those from any pauses."""
        doubts = np.interp(self.stretch_chars, *(_DOUBT_IF_PUNCTUATED if is_punctuated(text) else _DOUBT_OTHERWISE))
        totals = log_odds + self._weigh_edges(log_odds) + pauses
        is_polite = [bool(_POLITE_END.search(text, max(0, at - 8), at)) for at in self.starts[self.at_edge].tolist()]
        totals[self.at_edge] += _AT_POLITE_EDGE * np.array(is_polite)
        totals[self.is_first] = -np.inf
        # Once one end in a stretch is beyond doubt, it is known to hold several sentences.
        stretch = self.is_first.cumsum()
        is_several = np.bincount(stretch, totals + doubts > _BAR)[stretch] > 0
        return self.starts[(totals > _BAR) & is_several].tolist()

    def _weigh_edges(self, log_odds: Floats) -> Floats:
        """What an edge, or the lack of one, says of each place, by how this text's edges go with the likely ends."""
        inner = ~self.is_first
        likely, at_edge = expit(log_odds[inner]), self.at_edge[inner]
        if not at_edge.any():
            return np.zeros(len(log_odds))
        at_ends, elsewhere = (
            (weights[at_edge].sum() + share * _HABIT_PLACES) / (weights.sum() + _HABIT_PLACES)
            for weights, share in ((likely, _EDGES_AT_ENDS), (1 - likely, _EDGES_ELSEWHERE))
        )
        return np.where(self.at_edge, np.log(at_ends / elsewhere), np.log((1 - at_ends) / (1 - elsewhere)))


def is_punctuated(text: str) -> bool:
    return _SPARSE_STOP_CHARS * (sum(map(text.count, "。．｡")) + text.count(". ")) > len(text)


def find_stretches(text: str, starts: Sequence[int], edges: Sequence[int]) -> list[tuple[int, int]]:
    """Those of the sentences found by rule that may be several. `edges` is in order."""
    bounds = [*starts, len(text)]
    if is_punctuated(text):
        runs = (run for run in _UNMARKED.finditer(text) if _runs_on(run[0]))
        spans = [*(run.span() for run in runs), *((at - 1, at + 1) for at in edges if _RUNS_ON.match(text, at - 2))]
        touched = {i for start, end in spans for i in range(bisect_right(starts, start) - 1, bisect_left(starts, end))}
        suspect = [span for i, span in enumerate(pairwise(bounds)) if i in touched or span[1] - span[0] > _LONG_CHARS]
    else:
        suspect = list(pairwise(bounds))
    return [(start, end) for start, end in suspect if HIRAGANA.search(text, start, end)]


def _runs_on(run: str) -> bool:
    # A product's name or an address is long for another reason.
    return len(run) - len(run.encode("ascii", "ignore")) >= _UNMARKED_CHARS or bool(_RUNS_ON.search(run))


def unmarked_ends(text: str, starts: Iterable[int]) -> Ints:
    """Where the sentence before each of these offsets ends, if it has no mark."""
    ends = []
    for at in starts:
        tail = text[max(0, at - 40) : at]
        if (sentence := tail.rstrip()) and not is_finished(sentence) and sentence[-1] not in COMMAS:
            ends.append(at - len(tail) + len(sentence))
    return np.unique(np.array(ends, np.int64))
