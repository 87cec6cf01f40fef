"""Where a sentence can be cut when it is too long to stay whole."""

import re
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from ..arrays import Ints
from .layout.line_breaks import Role
from .marks import COMMAS, GRAPHEME, NEVER_FIRST, OPENERS, POLITE_ENDING
from .sentences import rules
from .tokens.tags import PARTICLE, tag_class
from .view import View

_COMMA = re.compile(rf"(?<!\d)[{COMMAS}]|[{COMMAS}](?!\d)")
_STRANDS_PUNCTUATION = re.compile(rf"[{re.escape(NEVER_FIRST)}]|(?<=[{re.escape(OPENERS)}]).")
_POLITE_ENDING = re.compile(POLITE_ENDING)
_BOUND = tag_class("助詞", "助動詞", "接尾辞", "動詞-非自立可能", "補助記号-一般")


class Cut(IntEnum):
    """Kinds of place, from the best to the worst."""

    #: In a block, such as a table.
    LINE_END = 0
    FULL_STOP = 1
    COMMA = 2
    PREDICATE = 3
    PHRASE = 4
    WORD = 5
    GRAPHEME = 6
    BEFORE_PUNCTUATION = 7
    INSIDE_GRAPHEME = 8


def rank_cuts(view: View, ranges: list[tuple[int, int]], edges: Ints | None) -> list[Ints]:
    """For each range of the source, an array with the `Cut` before each character, or -1 where none may fall.

    None falls at whitespace or, if `edges` is given, anywhere but at those source offsets.
    """
    text, tokens, source = view.clean.text, view.tokens, view.clean.source
    kinds = np.full(len(source) + 1, Cut.GRAPHEME, np.int8)
    phrases = tokens.starts[~_BOUND[tokens.tags]]
    after_polite = [rules.skip_space(text, ending.end()) for ending in _POLITE_ENDING.finditer(text)]
    for kind, offsets in (
        (Cut.WORD, tokens.starts),
        (Cut.PHRASE, np.intersect1d(phrases, tokens.starts[1:][PARTICLE[tokens.tags[:-1]]])),
        (Cut.PREDICATE, np.intersect1d(phrases, after_polite)),
        (Cut.COMMA, [rules.skip_space(text, comma.end()) for comma in _COMMA.finditer(text)]),
        (Cut.FULL_STOP, rules.starts_after_stops(text, tokens, quotations=[])),
    ):
        kinds[view.clean.to_source(np.array(offsets, np.int64))] = kind
    for start, end in view.hints.protected:
        kinds[start + 1 : end] = np.maximum(kinds[start + 1 : end], Cut.WORD)
    stranding = [place.start() for place in _STRANDS_PUNCTUATION.finditer(text)]
    kinds[view.clean.to_source(np.array(stranding, np.int64))] = Cut.BEFORE_PUNCTUATION
    for start, end in ranges:
        _demote(source[start:end], kinds[start:end])
    kinds[view.clean.to_source(np.array(view.clean.line_starts(Role.BLOCK), np.int64))] = Cut.LINE_END
    if edges is not None:
        kinds[np.isin(np.arange(len(kinds)), edges, invert=True)] = -1
    return [kinds[start:end].astype(np.int64) for start, end in ranges]


def _demote(text: str, kinds: NDArray[np.int8]) -> None:
    """Lower the rank of the cuts that split a grapheme, and rule out those at whitespace."""
    characters = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<U1")
    inside = np.ones(len(text), bool)
    inside[[grapheme.start() for grapheme in GRAPHEME.finditer(text)]] = False
    kinds[inside] = Cut.INSIDE_GRAPHEME
    kinds[np.char.isspace(characters)] = -1
