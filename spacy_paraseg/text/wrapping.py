"""Which lines were ended by a page's width, and not by the author."""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from .marks import COMMAS, NEVER_FIRST, is_finished, is_structure
from .tokens import Ints, tag_class, tokenize

Flags = NDArray[np.bool_]

MAX_WIDTH = 240
# Lines of one width differ by hanging punctuation, whole Latin words and proportional type.
_SLACK = 0.12
_MIN_TORN_SHARE = 0.3
_CONTEXT = 6
_DEPENDENT = tag_class("助詞", "助動詞")
_INNER_STOP = re.compile(r"[。．]|\. ")
_JAPANESE = re.compile(r"[\u3040-\u9fff\uff66-\uff9f]")


def find_full_lines(lines: Sequence[str], indents: Sequence[str]) -> Flags:
    """For each line but the last, whether it fills a width at which the text is wrapped.

    A width counts when enough of its lines are torn mid-phrase, which an author's lines are not. That tells wrapped
    prose from a poem or a list with even lines. Wrappers count either characters or columns, so both are tried.
    """
    open_ended = np.array([not is_finished(line) for line in lines[:-1]], bool)
    full = np.zeros_like(open_ended)
    if not open_ended.any():
        return full
    torn = np.array([o and _is_torn(a, b) for o, a, b in zip(open_ended, lines, lines[1:], strict=False)], bool)
    has_stop = np.array([bool(_INNER_STOP.search(line)) for line in lines[:-1]], bool)
    printed = [indent + line for indent, line in zip(indents, lines, strict=True)]
    columns = np.array([len(line.encode("cp932", "replace")) for line in printed])
    for widths in (columns, 2 * np.array([len(line) for line in printed])):
        full |= _fill_a_width(widths, open_ended, torn, has_stop)
    return full


def _fill_a_width(widths: Ints, open_ended: Flags, torn: Flags, has_stop: Flags) -> Flags:
    width, following = widths[:-1], widths[1:]
    slack = np.maximum(2, _SLACK * width)
    fits = (following <= width + slack) & (width <= MAX_WIDTH)
    # Text wrapped between words is never torn, but shows as even lines that stop in the middle, not at the end.
    even = open_ended & (width >= 30) & (abs(following - width) <= slack)
    ragged = even & np.r_[False, even[:-1]] & np.r_[open_ended[1:], False] & (has_stop | np.r_[False, has_stop[:-1]])
    proof = np.sort(width[fits & (torn | ragged)])
    if not len(proof):
        return np.zeros_like(fits)
    low, high = proof.searchsorted(width - slack), proof.searchsorted(width + slack, side="right")
    peers = np.sort(width)
    peer_count = peers.searchsorted(width + slack, side="right") - peers.searchsorted(width - slack)
    wrapped = fits & (high - low >= _MIN_TORN_SHARE * peer_count)
    # A finished line may end its paragraph, so it must reach the margin, and stand beside another full line.
    margin = proof[np.minimum((low + high) // 2, len(proof) - 1)]
    at_margin = wrapped & (width >= margin - 1)
    sure = wrapped & open_ended
    near = sure | at_margin
    return sure | at_margin & (np.r_[False, near[:-1]] | np.r_[near[1:], False])


def _is_torn(line: str, following: str) -> bool:
    """Whether the line break falls inside a word, or before a particle or closing punctuation."""
    if len(line) > MAX_WIDTH or line[-1] in COMMAS or is_structure(following):
        return False
    if following[0] in NEVER_FIRST:
        return True
    if not (_JAPANESE.match(line[-1]) and _JAPANESE.match(following)):
        return False
    before = line[-_CONTEXT:]
    tokens = tokenize(before + following[:_CONTEXT])
    index = tokens.ends.searchsorted(len(before), side="right")
    return bool(index < len(tokens) and (tokens.starts[index] < len(before) or _DEPENDENT[tokens.tags[index]]))
