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
# A width counts if this many of its lines, and this share of them, end in mid-phrase.
_MIN_SPLITS, _MIN_SPLIT_SHARE = 3, 0.3
_PROSE_LINES = 4
_CONTEXT, _MAX_WORD_CHARS = 6, 8
_NEARBY = 8
_INNER_STOP = re.compile(r"[。．]|\. ")
_LATIN_PROSE = re.compile(r"[A-Za-z ,.']{30}")
_LATIN_LETTER = re.compile(r"[A-Za-z]$")
# What a typesetter moves down whole: a character or Latin word, with the brackets and punctuation around it.
_UNBREAKABLE = re.compile(rf"[{re.escape(OPENERS)}]*(?:[!-~]+|.)[{re.escape(NEVER_FIRST)}％・…―]*")


class _Features(NamedTuple):
    """Each array has an entry for each line but the last."""

    unfinished: Flags
    #: Whether the break after it splits a word or a phrase.
    splits_phrase: Flags
    #: Whether it has a full stop inside it.
    has_stop: Flags
    #: Whether a sentence ends on it or just below.
    in_prose: Flags
    before_blank: Flags


def find_full_lines(lines: Sequence[Line]) -> Flags:
    """For each line but the last, whether it fills a width at which the text is wrapped.

    A width counts when enough of its lines end in mid-phrase, which an author's lines do not. That tells wrapped
    prose from a poem or a list with even lines. Wrappers count characters or columns, and typesetters
    measure what is printed, so all three are tried.
    """
    unfinished = np.array([not line.is_finished for line in lines[:-1]], bool)
    if not unfinished.any():
        return unfinished
    # These have a row for each way to measure. A line can be full only if the next one is not much longer.
    all_widths = np.array([(line.columns, 2 * line.chars, line.printed_columns) for line in lines]).T
    widths, following = all_widths[:, :-1], all_widths[:, 1:]
    slack = np.maximum(2, widths * [_LATIN_SLACK if line.text.isascii() else _SLACK for line in lines[:-1]])
    possible = (following <= widths + slack) & (widths >= MIN_WIDTH) & (widths <= MAX_WIDTH)
    candidates = unfinished & possible.any(axis=0)
    if not candidates.any():
        return candidates

    splits = np.zeros_like(unfinished)
    for i, (above, below) in enumerate(pairwise(lines)):
        splits[i] = candidates[i] and splits_phrase(above.printed, below.printed)
    has_stop = np.array([bool(_INNER_STOP.search(line.text)) for line in lines[:-1]])
    ends_sentence = np.append(has_stop | ~unfinished, lines[-1].is_finished)
    features = _Features(
        unfinished=unfinished,
        splits_phrase=splits,
        has_stop=has_stop,
        in_prose=np.convolve(ends_sentence, np.ones(_PROSE_LINES))[_PROSE_LINES - 1 : -1] > 0,
        before_blank=np.array([line.after_blank for line in lines[1:]]),
    )
    full = [_full_by_measure(all_widths[row], slack[row], possible[row], features) for row in range(len(widths))]
    # A finished line is full only by the measure in which the unfinished lines are most even.
    evenness = (np.diff(widths[:, unfinished]) == 0).sum(axis=1)
    return np.where(unfinished, np.any(full, axis=0), full[evenness.argmax()])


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
        margin = near[len(near) * 2 // 3] if len(near) >= _MIN_SPLITS else 0
        if widths[i] > (1 + _LATIN_SLACK) * margin:
            room.append(1.0)
            continue
        word = _UNBREAKABLE.match(below.printed)
        room.append(1 - (widths[i] + min(count_columns(word[0] if word else ""), margin / 2)) / margin)
    return room


def _full_by_measure(widths: Ints, slack: Floats, possible: Flags, features: _Features) -> Flags:
    """For each line but the last, whether it is full, given every line's width by one measure."""
    unfinished, splits, has_stop, in_prose, before_blank = features
    width, following = widths[:-1], widths[1:]
    # Japanese that is wrapped between phrases splits none, but shows as even lines with full stops in the middle.
    even = unfinished & (width >= _WIDE) & (abs(following - width) <= slack)
    ragged = even & _above(even) & _below(unfinished) & (has_stop | _above(has_stop))
    wrapped_widths = np.sort(width[possible & (splits | ragged)])
    if not len(wrapped_widths):
        return np.zeros_like(possible)
    low = wrapped_widths.searchsorted(width - slack)
    high = wrapped_widths.searchsorted(width + slack, side="right")
    ordered = np.sort(width)
    similar = ordered.searchsorted(width + slack, side="right") - ordered.searchsorted(width - slack)
    # One split can be chance, as in a list or under a heading, so alone it counts only in what reads as prose.
    needed = np.where(in_prose & ((width >= _WIDE) | (~before_blank & (similar > 1))), 1, _MIN_SPLITS)
    wrapped = possible & (high - low >= np.maximum(needed, _MIN_SPLIT_SHARE * similar))
    # A finished line may end its paragraph, so it must reach the margin, and stand beside another full line.
    margin = wrapped_widths[np.minimum((low + high) // 2, len(wrapped_widths) - 1)]
    at_margin = wrapped & (width >= margin - 1)
    sure = wrapped & unfinished
    likely = sure | at_margin
    return sure | (at_margin & (_above(likely) | _below(likely)))


def _above(flags: Flags) -> Flags:
    return np.concatenate([[False], flags[:-1]])


def _below(flags: Flags) -> Flags:
    return np.concatenate([flags[1:], [False]])


def splits_phrase(line: str, following: str) -> bool:
    """Whether the break between two lines is inside a word or an English sentence, or before a particle or a mark."""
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
    for start, end in zip(tokens.starts.tolist(), tokens.ends.tolist(), strict=True):
        # Two loanwords side by side read as one long unknown word.
        if start < len(before) < end <= start + _MAX_WORD_CHARS:
            return True
    return not can_start(joined, tokens, len(before))
