"""Which line breaks come from wrapping text at a width, across blank lines and page breaks too."""

import re
from itertools import pairwise, takewhile
from typing import NamedTuple

from ..marks import CLOSERS, DIVIDER, LIST_ITEM, NEVER_FIRST, SPEAKER, SPEECH_CLOSERS, SPEECH_OPENERS, is_structure
from .lines import Line
from .pages import find_furniture
from .widths import find_full_lines, find_room

# A quotation inside a sentence, or a figure and its unit with a word processor's gap between them, as in 5 月.
_INLINE_START = re.compile(r"[「『][^」』]*(?:[」』].|$)|\d+ [年月日時分秒万億円人名件回割倍位個歳点章節条]")
_SPLIT_NUMBER = re.compile(r"\d\d|[一二三四五六七八九十]{2}")
# A convention counts if this many paragraphs, and this share of them, follow it.
_MIN_PARAGRAPHS, _MIN_SHARE = 2, 0.7
# Proportional type makes a full line's count of columns vary by this share.
_ROOM = 0.04
_MAX_FURNITURE = 4


class _Conventions(NamedTuple):
    """How a wrapped text sets its lines."""

    double_spaced: bool
    #: Whether a paragraph starts with an indent, which `pdftotext -layout` writes as one space.
    indents: bool
    #: Whether there is a blank line between paragraphs, and none inside them.
    spaces_paragraphs: bool
    #: Whether the extractor dropped that indent, which leaves each first line a character short.
    hides_indents: bool


def find_wraps(lines: list[Line]) -> tuple[list[Line], list[bool]]:
    """The lines without the pages' numbers and running titles, and whether each one wraps into the next."""
    furniture = find_furniture(lines)
    body = [i for i in range(len(lines)) if i not in furniture]
    prose = [lines[i] for i in body]
    full = find_full_lines(prose).tolist()
    if not any(full):
        return lines, [False] * (len(lines) - 1)
    # The last line counts as not full, so that every line has an entry.
    room, full = [*find_room(prose, full), 1.0], [*full, False]
    narrow = [full[n] and not line.is_finished and room[n] >= 0 for n, line in enumerate(prose)]
    conventions = _find_conventions(prose, full, narrow)
    wrapping, skipped = set(), set(takewhile(furniture.get, reversed(range(len(lines)))))
    in_list = wrapped = False
    for n, (a, b) in enumerate(pairwise(body)):
        above, below, between = lines[a], lines[b], range(a + 1, b)
        if not wrapped:
            in_list = bool(LIST_ITEM.match(above.text) or SPEAKER.match(above.text))
        spaced_as_usual = conventions.double_spaced or bool(between) or not below.after_blank
        if len(between) > _MAX_FURNITURE or DIVIDER.match(above.text):
            wrapped = False
        elif above.is_finished and not _only_seems_finished(above, below):
            # Where a new paragraph would show itself, a line that shows nothing needs less evidence to run on.
            would_show = conventions.indents or (conventions.spaces_paragraphs and not between)
            is_full = full[n] or (would_show and room[n] < _ROOM)
            is_indented = below.is_indented and (below.indent != " " or conventions.indents)
            opens = (
                below.is_marked
                or is_indented
                or (conventions.hides_indents and narrow[n + 1] and below.chars != above.chars)
            )
            wrapped = is_full and spaced_as_usual and not opens and all(furniture[i] for i in between)
        else:
            is_full = full[n] or (room[n] < _ROOM and (spaced_as_usual or wrapped))
            is_aligned = not below.is_indented or below.indent in (above.indent, " ") or in_list
            wrapped = (
                is_full and is_aligned and (not below.is_marked or _runs_on(above, below, full[n + 1] and not in_list))
            )
        if wrapped:
            wrapping.add(a)
        skipped.update(i for i in between if wrapped or furniture[i])
    kept = [i for i in range(len(lines)) if i not in skipped]
    return [lines[i] for i in kept], [i in wrapping for i in kept[:-1]]


def _find_conventions(lines: list[Line], full: list[bool], narrow: list[bool]) -> _Conventions:
    inner = [n for n in range(1, len(lines)) if full[n - 1] and not lines[n - 1].is_finished]
    firsts = [
        n for n in range(1, len(lines)) if not full[n - 1] and lines[n - 1].is_finished and not lines[n].is_marked
    ]
    spaced = [line.after_blank for line in lines]

    def marks_paragraphs(sign: list[bool], firsts: list[int]) -> bool:
        """Whether most of these first lines have the sign, and few lines inside paragraphs do."""
        is_usual = sum(sign[n] for n in firsts) >= max(_MIN_PARAGRAPHS, _MIN_SHARE * len(firsts))
        return is_usual and sum(sign[n] for n in inner) <= (1 - _MIN_SHARE) * len(inner)

    return _Conventions(
        double_spaced=2 * sum(spaced[n] for n in inner) > len(inner),
        indents=marks_paragraphs([line.is_indented for line in lines], firsts),
        spaces_paragraphs=marks_paragraphs(spaced, firsts),
        hides_indents=marks_paragraphs(narrow, [n for n in firsts if not lines[n].is_finished]),
    )


def _only_seems_finished(above: Line, below: Line) -> bool:
    """Whether a line only seems finished, as in 「指針」⏎（2018年） or （以下「法」という。）⏎違反."""
    if below.text[0] in CLOSERS or above.text.endswith("という。）"):
        return True
    ends_in_term = above.text[-1] in SPEECH_CLOSERS and above.text[0] not in SPEECH_OPENERS
    return ends_in_term and below.text[0] in NEVER_FIRST + "（(とのをがはにでやだ"


def _runs_on(above: Line, below: Line, in_running_prose: bool) -> bool:
    """Whether a line only seems to start with a mark, which is a term's bracket or the ・ of 研究・開発."""
    if _INLINE_START.match(below.text) or _SPLIT_NUMBER.match(above.text[-1] + below.text[0]):
        return True
    # The ） of 6）, or the ： of 座長：, belongs to a bracket that the line above left open.
    if sum(map(above.text.count, "（(")) > sum(map(above.text.count, "）)")):
        return True
    return in_running_prose and (below.text[0] in "・･" or not is_structure(below.text))
