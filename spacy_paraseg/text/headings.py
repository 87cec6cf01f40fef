"""Which of the author's paragraphs are headings, and which are the lines of a list."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from itertools import groupby

from .layout import is_bare_heading
from .marks import DIVIDER, HEADING, LIST_ITEM, is_finished

# More lines than this with no mark, and no text between them, are a list, a poem or a signature.
_MAX_BARE_LINES = 2
_MAX_LINE_CHARS = 60
_BULLETS = "・･•◦‣-*+＊－※>＞"
_SIGNATURE = "--"
_CLOSING = re.compile("(?:以上|敬具|草々|かしこ|[(（]?(?:了|完|終|おわり|つづく|続く)[)）]?)$")
_COUNTER = re.compile(r"[\d①-⑳一二三四五六七八九十]+|[A-Za-zア-コ]")


class Kind(Enum):
    PROSE = auto()
    #: A heading or a scene divider, which belongs with what follows it.
    HEADING = auto()
    #: A list item, or another short line that is not a sentence. It belongs with what it follows.
    ITEM = auto()


def _mark(text: str) -> str:
    """A line's bullet or number, the same for all the items of one list; or "" if it has none."""
    return _COUNTER.sub("1", mark[0].split()[0]) if (mark := LIST_ITEM.match(text)) else ""


def classify(paragraphs: Sequence[str], after_blank: Sequence[bool]) -> list[Kind]:
    marks = [_mark(text) for text in paragraphs]
    kinds, bare = [], []
    for i, (text, mark) in enumerate(zip(paragraphs, marks, strict=True)):
        is_phrase = is_bare_heading(text) and not _CLOSING.match(text) and not DIVIDER.match(text)
        # 1. はじめに is a heading where it stands alone, and an item beside 2.
        stands_alone = mark and mark[0] not in _BULLETS and marks[max(0, i - 1) : i + 2].count(mark) == 1
        if HEADING.match(text) or (DIVIDER.match(text) and text != _SIGNATURE) or (is_phrase and stands_alone):
            kinds.append(Kind.HEADING)
        else:
            is_item = mark or (len(text) <= _MAX_LINE_CHARS and not is_finished(text))
            kinds.append(Kind.ITEM if is_item else Kind.PROSE)
        bare.append(is_phrase and not mark and kinds[-1] is Kind.ITEM)
    for is_bare, group in groupby(range(len(paragraphs)), bare.__getitem__):
        if is_bare and (body := (run := list(group))[-1] + 1) < len(paragraphs):
            # Only the lines below the last blank one can be a heading, unless the run is that short anyway.
            first = run[0] if len(run) <= _MAX_BARE_LINES else max((i for i in run if after_blank[i]), default=run[0])
            leads = kinds[body] is not Kind.ITEM or marks[body]
            trails = first and kinds[first - 1] is Kind.ITEM and not after_blank[first] and not marks[first - 1]
            if body - first <= _MAX_BARE_LINES and leads and not trails:
                kinds[first:body] = [Kind.HEADING] * (body - first)
    # A heading needs something under it.
    for i in reversed(range(len(kinds))):
        if kinds[i] is not Kind.HEADING:
            break
        kinds[i] = Kind.ITEM
    return kinds
