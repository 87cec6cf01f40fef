"""Which lines were ended by a page's width, and not by the author."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ...arrays import Flags, Floats, Ints
from ..marks import COMMAS, JAPANESE, NEVER_FIRST, OPENERS, is_structure
from ..sentences.rules import can_start
from ..tokens.tokens import tokenize
from .lines import Line, count_columns

# Widths are in columns, of which a Japanese character takes two.
MIN_WIDTH, MAX_WIDTH = 14, 240
# Lines of one width differ by hanging punctuation and proportional type, and more where whole words move down.
_SLACK, _LATIN_SLACK = 0.12, 0.2
_WIDE = 30
_MIN_TEARS, _MIN_TORN_SHARE = 3, 0.3
_PROSE_LINES = 4
_CONTEXT, _MAX_WORD_CHARS = 6, 8
_NEARBY = 8
_INNER_STOP = re.compile(r"[。．]|\. ")
_LATIN_PROSE = re.compile(r"[A-Za-z ,.']{30}")
_LATIN_LETTER = re.compile(r"[A-Za-z]$")
# What a typesetter moves down whole: a character or Latin word, with the brackets and punctuation that cling to it.
_UNBREAKABLE = re.compile(rf"[{re.escape(OPENERS)}]*(?:[!-~]+|.)[{re.escape(NEVER_FIRST)}％・…―]*")


class _Signs(NamedTuple):
    """For each line but the last."""

    open_ended: Flags
    torn: Flags
    has_stop: Flags
    #: Whether a sentence ends on it or just below.
    in_prose: Flags
    before_blank: Flags
    slack: Floats


def find_full_lines(lines: Sequence[Line]) -> Flags:
    """For each line but the last, whether it fills a width at which the text is wrapped.

    A width counts when enough of its lines are torn mid-phrase, which an author's lines are not. That tells wrapped
    prose from a poem or a list with even lines. Wrappers count characters or columns, and typesetters
    measure what is printed, so all three are tried.
    """
    open_ended = np.array([not line.is_finished for line in lines[:-1]], bool)
    if not open_ended.any():
        return open_ended
    printed = [line.printed for line in lines]
    torn = np.array(
        [not above.is_finished and is_torn(*pair) for above, pair in zip(lines, pairwise(printed), strict=False)]
    )
    has_stop = np.array([bool(_INNER_STOP.search(line.text)) for line in lines[:-1]])
    ends_sentence = np.r_[has_stop, False] | [line.is_finished for line in lines]
    signs = _Signs(
        open_ended=open_ended,
        torn=torn,
        has_stop=has_stop,
        in_prose=np.convolve(ends_sentence, np.ones(_PROSE_LINES))[_PROSE_LINES - 1 : -1] > 0,
        before_blank=np.array([line.after_blank for line in lines[1:]]),
        slack=np.array([_LATIN_SLACK if line.text.isascii() else _SLACK for line in lines[:-1]]),
    )
    measures = np.array([(line.columns, 2 * line.chars, line.printed_columns) for line in lines]).T
    fills = [_fill_a_width(widths, signs) for widths in measures]
    # A finished line is full only by the measure in which the unfinished lines are most even.
    evenness = [np.sum(np.diff(widths[:-1][open_ended]) == 0) for widths in measures]
    return np.where(open_ended, np.any(fills, axis=0), fills[int(np.argmax(evenness))])


def find_room(lines: Sequence[Line], full: Sequence[bool]) -> list[float]:
    """For each line but the last, the share of the width that would be left if it took the next line's first word.

    The width is that of the full lines nearby. With none, the room is 1.
    """
    widths = [line.printed_columns for line in lines]
    sure = [i for i, is_full in enumerate(full) if is_full and not lines[i].is_finished]
    room = []
    for i, below in enumerate(lines[1:]):
        near = sorted(widths[j] for j in sure[bisect_left(sure, i - _NEARBY) : bisect_right(sure, i + _NEARBY)])
        # More lines fall short of the margin than hang over it.
        margin = near[len(near) * 2 // 3] if len(near) >= _MIN_TEARS else 0
        if widths[i] > (1 + _LATIN_SLACK) * margin:
            room.append(1.0)
            continue
        word = _UNBREAKABLE.match(below.printed)
        room.append(1 - (widths[i] + min(count_columns(word[0] if word else ""), margin / 2)) / margin)
    return room


def _fill_a_width(widths: Ints, signs: _Signs) -> Flags:
    open_ended, torn, has_stop, in_prose, before_blank, slack_share = signs
    width, following = widths[:-1], widths[1:]
    slack = np.maximum(2, slack_share * width)
    fits = (following <= width + slack) & (width >= MIN_WIDTH) & (width <= MAX_WIDTH)
    # Japanese wrapped between phrases is never torn, but shows as even lines that stop in the middle, not at the end.
    even = open_ended & (width >= _WIDE) & (abs(following - width) <= slack)
    ragged = even & np.r_[False, even[:-1]] & np.r_[open_ended[1:], False] & (has_stop | np.r_[False, has_stop[:-1]])
    proof = np.sort(width[fits & (torn | ragged)])
    if not len(proof):
        return np.zeros_like(fits)
    low, high = proof.searchsorted(width - slack), proof.searchsorted(width + slack, side="right")
    peers = np.sort(width)
    peer_count = peers.searchsorted(width + slack, side="right") - peers.searchsorted(width - slack)
    # One tear can be chance, as in a list or under a heading, so alone it counts only in what reads as prose.
    needed = np.where(in_prose & ((width >= _WIDE) | (~before_blank & (peer_count > 1))), 1, _MIN_TEARS)
    wrapped = fits & (high - low >= np.maximum(needed, _MIN_TORN_SHARE * peer_count))
    # A finished line may end its paragraph, so it must reach the margin, and stand beside another full line.
    margin = proof[np.minimum((low + high) // 2, len(proof) - 1)]
    at_margin = wrapped & (width >= margin - 1)
    sure = wrapped & open_ended
    near = sure | at_margin
    return sure | at_margin & (np.r_[False, near[:-1]] | np.r_[near[1:], False])


def is_torn(line: str, following: str) -> bool:
    """Whether the line break falls inside a word or an English sentence, or before a particle or punctuation."""
    if not MIN_WIDTH / 2 - 1 <= len(line) <= MAX_WIDTH or line[-1] in COMMAS or is_structure(following):
        return False
    if following[0] in NEVER_FIRST:
        return True
    if not (JAPANESE.match(line[-1]) and JAPANESE.match(following)):
        ending = _LATIN_PROSE if line.isascii() else _LATIN_LETTER
        return following[0].islower() and bool(ending.search(line[-30:]))
    before = line[-_CONTEXT:]
    joined = before + following[:_CONTEXT]
    tokens = tokenize(joined, with_terms=False)
    inside_word = (tokens.starts < len(before)) & (tokens.ends > len(before))
    # Two loanwords side by side read as one long unknown word.
    inside_word &= tokens.ends - tokens.starts <= _MAX_WORD_CHARS
    return bool(inside_word.any()) or not can_start(joined, tokens, len(before))
