"""Quotations and other bracketed spans, inside which no sentence starts."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import chain

from ..marks import CLOSERS, COMMAS, OPENERS, STOPS

Range = tuple[int, int]

# Marks further apart than this are taken for two strays: brackets, quotation marks, and marks that are no proper pair.
_MAX_ASIDE_CHARS, _MAX_QUOTATION_CHARS, _MAX_IMPROPER_CHARS = 500, 30_000, 2000
_QUOTATION_OPENERS = "「『“〝«‹《≪❝"

# Two marks of one family enclose a quotation even if they are no proper pair, as in ”…” or 「…』.
_DOUBLE_QUOTES, _SINGLE_QUOTES, _CORNER_BRACKETS = '"＂“”„‟″〝〞〟', "'＇‘’‚", "「」『』"
_FAMILY_OF = {mark: family for family in (_DOUBLE_QUOTES, _SINGLE_QUOTES, _CORNER_BRACKETS) for mark in family}
_SAME_AS = dict(zip("｢｣()[]", "「」（）［］", strict=True))
_OPENER_OF = {closer: _SAME_AS.get(opener, opener) for opener, closer in zip(OPENERS, CLOSERS, strict=True)}
_MARKS = re.escape(OPENERS + CLOSERS + _DOUBLE_QUOTES + _SINGLE_QUOTES) + r"\n"
# Most pairs are short and hold no other mark, and one match takes such a pair whole.
_INSIDE = rf"[^{_MARKS}]{{0,200}}+"
_MARK_OR_PAIR = re.compile(rf"[{_MARKS}](?:(?<=「){_INSIDE}」|(?<=『){_INSIDE}』|(?<=（){_INSIDE}）)?")

_APOSTROPHE = re.compile(r"(?<=[A-Za-z])['’][A-Za-z]")
# An inch mark, a mark before punctuation, or the apostrophe of ’90 and of girls’.
_CANNOT_OPEN = re.compile(rf"(?<=\d)[\"＂”″]|.[{STOPS}{COMMAS}]|['＇’][\d\s]|(?<=[A-Za-z\d])['＇’]|[」』｣]")
_CANNOT_CLOSE = re.compile(r"[「『｢]|['＇’]\d\d(?!\d)")


def find_quotations(text: str) -> list[Range]:
    """The outermost quoted or bracketed spans, in order. A mark with no partner on its line opens nothing."""
    spans: list[Range] = []
    opened: dict[str, list[int]] = {}
    unpaired: list[int] = []
    for match in _MARK_OR_PAIR.finditer(text):
        at, end = match.span()
        if end - at > 1:
            spans.append((at, end))
            continue
        mark = _SAME_AS.get(match[0], match[0])
        if mark == "\n":
            unpaired += chain(*opened.values())
            opened.clear()
        elif mark in "'’" and _APOSTROPHE.match(text, at):
            continue
        elif starts := opened.get(opener := _OPENER_OF.get(mark, "")):
            start = starts.pop()
            if at - start <= (_MAX_QUOTATION_CHARS if opener in _QUOTATION_OPENERS else _MAX_ASIDE_CHARS):
                _add(spans, start, end)
        elif mark in OPENERS:
            opened.setdefault(mark, []).append(at)
        else:
            unpaired.append(at)
    unpaired += chain(*opened.values())
    if len(unpaired) < 2:
        return spans
    merged: list[Range] = []
    for start, end in sorted([*spans, *_improper_pairs(text, outside(sorted(unpaired), spans))]):
        _add(merged, start, end)
    return merged


def outside(offsets: Iterable[int], spans: list[Range]) -> list[int]:
    """The offsets that are not strictly inside one of the ordered, disjoint spans."""
    if not spans:
        return list(offsets)
    ends = [end for _, end in spans]
    return [at for at in offsets if (i := bisect_right(ends, at)) == len(spans) or spans[i][0] >= at]


def _add(spans: list[Range], start: int, end: int) -> None:
    """Append a span, merged with the last ones if it overlaps them."""
    while spans and spans[-1][1] > start:
        last_start, last_end = spans.pop()
        start, end = min(start, last_start), max(end, last_end)
    spans.append((start, end))


def _improper_pairs(text: str, unpaired: list[int]) -> Iterator[Range]:
    """Pair each of the marks at these offsets with the next of its family on the same line."""
    opened: dict[str, int] = {}
    for at in unpaired:
        if not (family := _FAMILY_OF.get(_SAME_AS.get(text[at], text[at]))):
            continue
        start = opened.pop(family, None)
        is_near = start is not None and at - start <= _MAX_IMPROPER_CHARS and "\n" not in text[start:at]
        if start is not None and is_near and not _CANNOT_CLOSE.match(text, at):
            yield start, at + 1
        elif not _CANNOT_OPEN.match(text, at):
            opened[family] = at
