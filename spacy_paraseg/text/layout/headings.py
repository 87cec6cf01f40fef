"""Which of the author's paragraphs are headings, and which are the lines of a list."""

import re
from collections.abc import Sequence
from itertools import groupby, takewhile

from ..hints import Kind
from ..marks import DIVIDER, HEADING, LIST_ITEM, is_finished
from .line_breaks import is_bare_heading

# More lines than this with no mark, and no text between them, are a list, a poem or a signature.
_MAX_BARE_LINES = 2
_MAX_LINE_CHARS = 60
_BULLETS = "・･•◦‣-*+＊－※>＞"
_SIGNATURE = "--"
_SIGN_OFF = re.compile("(?:以上|敬具|草々|かしこ|[(（]?(?:了|完|終|おわり|つづく|続く)[)）]?)$")
_COUNTER = re.compile(r"[\d①-⑳一二三四五六七八九十]+|[A-Za-zア-コ]")


def classify(paragraphs: Sequence[str], after_blank: Sequence[bool]) -> list[Kind]:
    """Each paragraph's kind, given the stripped paragraphs and whether each has a blank line above it."""
    marks = [_mark(text) for text in paragraphs]
    # 1. はじめに is a heading where it stands alone, and an item beside 2.
    kinds = [
        _kind(text, marks[i], marks[max(0, i - 1) : i + 2].count(marks[i]) == 1) for i, text in enumerate(paragraphs)
    ]
    bare = [
        kind is Kind.ITEM and not mark and _is_phrase(text)
        for kind, mark, text in zip(kinds, marks, paragraphs, strict=True)
    ]
    for is_bare, group in groupby(range(len(paragraphs)), bare.__getitem__):
        run = list(group)
        body = run[-1] + 1
        if is_bare and body < len(paragraphs):
            # Of a longer run, only the lines below its last blank one can be a heading.
            first = run[0] if len(run) <= _MAX_BARE_LINES else max((i for i in run if after_blank[i]), default=run[0])
            has_body = kinds[body] is not Kind.ITEM or marks[body]
            continues_list = first and kinds[first - 1] is Kind.ITEM and not after_blank[first] and not marks[first - 1]
            if body - first <= _MAX_BARE_LINES and has_body and not continues_list:
                kinds[first:body] = [Kind.HEADING] * (body - first)
    # A heading needs something under it.
    for i in takewhile(lambda i: kinds[i] is Kind.HEADING, reversed(range(len(kinds)))):
        kinds[i] = Kind.ITEM
    return kinds


def _mark(text: str) -> str:
    """A line's bullet or number, the same for all the items of one list; or "" if it has none."""
    return _COUNTER.sub("1", mark[0].split()[0]) if (mark := LIST_ITEM.match(text)) else ""


def _kind(text: str, mark: str, stands_alone: bool) -> Kind:
    """What a paragraph is, unless it is a heading with no mark."""
    if HEADING.match(text) or (DIVIDER.match(text) and text != _SIGNATURE):
        return Kind.HEADING
    if mark:
        return Kind.HEADING if stands_alone and mark[0] not in _BULLETS and _is_phrase(text) else Kind.ITEM
    return Kind.ITEM if len(text) <= _MAX_LINE_CHARS and not is_finished(text) else Kind.PROSE


def _is_phrase(text: str) -> bool:
    return is_bare_heading(text) and not _SIGN_OFF.match(text) and not DIVIDER.match(text)
