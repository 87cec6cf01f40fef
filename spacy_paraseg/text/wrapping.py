"""Which line breaks come from wrapping text at a width, across blank lines and page turns too."""

import re
from itertools import pairwise

from .lines import Line
from .marks import DIVIDER, LIST_ITEM
from .widths import find_full_lines

_PAGE_NUMBER = re.compile(r"[-–—－―]?\s*\d{1,4}(?:\s*/\s*\d{1,4})?\s*[-–—－―]?$")
_INLINE_QUOTATION = re.compile(r"[「『][^」』]*(?:[」』][ぁ-ん、。，．（(]|$)")
_TORN_NUMBER = re.compile(r"\d\d|[一二三四五六七八九十]{2}")


def find_wraps(lines: list[Line]) -> tuple[list[Line], list[bool]]:
    """The lines without the page numbers that interrupt a paragraph, and whether each one wraps into the next."""
    set_apart = [line.after_blank or below.after_blank for line, below in pairwise([*lines, lines[-1]])]
    body = [i for i, line in enumerate(lines) if not (set_apart[i] and _PAGE_NUMBER.match(line.text))]
    full = find_full_lines([lines[i] for i in body]).tolist()
    pairs = list(zip(pairwise(body), pairwise([*full, False]), strict=False))
    spacing = [lines[b].after_blank for (a, b), (is_full, _) in pairs if is_full and not lines[a].is_finished]
    double_spaced = 2 * sum(spacing) > len(spacing)
    wraps_into: dict[int, int] = {}
    in_list = wrapped = False
    for (a, b), (is_full, next_is_full) in pairs:
        above, below, page_numbers = lines[a], lines[b], b - a - 1
        in_list = (in_list and wrapped) or bool(LIST_ITEM.match(above.text))
        if not is_full or page_numbers > 1 or DIVIDER.match(above.text):
            wrapped = False
        elif above.is_finished:
            spaced_as_usual = double_spaced or page_numbers == 1 or not below.after_blank
            wrapped = spaced_as_usual and not below.is_marked and (not below.is_indented or below.indent == " ")
        else:
            hangs = not below.is_indented or below.indent in (above.indent, " ") or in_list
            wrapped = hangs and (not below.is_marked or _runs_on(above, below, next_is_full and not in_list))
        if wrapped:
            wraps_into[a] = b
    skipped = {i for a, b in wraps_into.items() for i in range(a + 1, b)}
    kept = [i for i in range(len(lines)) if i not in skipped]
    return [lines[i] for i in kept], [i in wraps_into for i in kept[:-1]]


def _runs_on(above: Line, below: Line, in_running_prose: bool) -> bool:
    """In mid-sentence, what looks like a line's mark can be a term in brackets, or the ・ of 研究・開発."""
    if _INLINE_QUOTATION.match(below.text) or _TORN_NUMBER.match(above.text[-1] + below.text[0]):
        return True
    return in_running_prose and below.text[0] in "・･"
