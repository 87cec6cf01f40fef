"""Which lines are a page's furniture: its number, and its running header or footer."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import chain, takewhile
from typing import NamedTuple

from .lines import Line, count_columns
from .widths import splits_phrase

_DASHED = r"[-–—－―] ?\d{1,4} ?[-–—－―]"
_LABELLED = (
    r"\d{1,4}(?: ?[/／] ?\d{1,4})? ?(?:ページ|頁)|\d{1,4} ?[/／] ?\d{1,4}"
    r"|(?i:page|p\.|ページ) ?\d{1,4}(?: ?(?:/|of) ?\d{1,4})?"
)
# A title may share the line. These numbers are labelled, or stand well apart from it, unlike that of 図 1.
_PAGE_NUMBER = re.compile(
    rf"^(?:{_DASHED}|{_LABELLED}|\d{{1,4}}(?=\s{{3}}|$))|(?:{_DASHED}|{_LABELLED}|(?<=\s{{3}})\d{{1,4}})$"
)
# A story's sections are numbered in these ways too.
_AMBIGUOUS = re.compile(rf"{_DASHED}|\d+")
_DIGITS = re.compile(r"\d+")
_MAX_CHARS, _MAX_DIGITS = 200, 4
# A series of titles with any other number is furniture if this share of it stands where pages end.
_AT_PAGE_END_SHARE = 0.4
# A line is full if it has this share of the width of the longest nearby.
_FULL_SHARE = 0.85
# How many lines from a page's edge or number its titles can stand.
_REACH = 2
_STEPS = (-2, -1, 1, 2)


class _Form(NamedTuple):
    """What a page's number line has in common with the next page's."""

    label: str
    title: str
    is_ascii: bool


def find_furniture(lines: Sequence[Line]) -> dict[int, bool]:
    """The indices of the lines that look like furniture, each with whether that is sure."""
    page_breaks = [i + 1 for i, line in enumerate(lines) if line.ends_page]
    numbers = _find_numbers(lines, has_page_breaks=bool(page_breaks)) | _find_numbered_titles(lines, page_breaks)
    if not numbers and not page_breaks:
        return {}
    # Titles are looked for from each of these lines, in the direction away from the page break or number.
    edges = [(0, 1), (len(lines) - 1, -1), *((i, 1) for i in page_breaks), *((i - 1, -1) for i in page_breaks)]
    edges += [(i + step, step) for i in numbers for step in (-1, 1) if numbers[i] or not page_breaks]
    return _find_titles(lines, numbers, [range(at, at + step * _REACH, step) for at, step in edges]) | numbers


def _find_numbers(lines: Sequence[Line], *, has_page_breaks: bool) -> dict[int, bool]:
    forms, values = {}, {}
    for i, line in enumerate(lines):
        if _may_be_furniture(line) and (label := _PAGE_NUMBER.search(line.text)):
            title, digits = "".join(line.text.replace(label[0], "", 1).split()), _DIGITS.findall(label[0])[0]
            forms[i], values[i] = _Form(label[0].replace(digits, "#", 1), title, digits.isascii()), int(digits)
    series = {(forms[i], values[i]) for i in forms}
    at_page_break, confirmed = {}, set()
    for i, form in forms.items():
        text, around = lines[i].text, lines[i : i + 2]
        at_break = any(line.ends_page for line in lines[max(i - 1, 0) : i + 1])
        # Figures close together are a table's.
        if not at_break and any(forms.get(i + step) == form for step in _STEPS):
            continue
        # Facing pages may differ in form, so a series may go up in twos.
        if any((form, values[i] + step) in series for step in _STEPS):
            at_page_break[i] = at_break
            if not (form.title or _AMBIGUOUS.fullmatch(text)) or (
                not has_page_breaks and _interrupts_sentence(lines, i)
            ):
                confirmed.add(form)
        elif not form.title and (at_break or not text.isdigit() or any(line.after_blank for line in around)):
            at_page_break[i] = at_break
    return {i: at_break or forms[i] in confirmed for i, at_break in at_page_break.items()}


def _find_numbered_titles(lines: Sequence[Line], page_breaks: list[int]) -> dict[int, bool]:
    """Titles that recur with a rising number anywhere in them, and stand at page ends, unlike 手順 1 and 手順 2."""
    lines_by_title: dict[str, dict[int, int]] = defaultdict(dict)
    for i, line in enumerate(lines):
        for number in _DIGITS.finditer(line.text) if _may_be_furniture(line) else ():
            title = "".join((line.text[: number.start()] + line.text[number.end() :]).split())
            if title and len(number[0]) <= _MAX_DIGITS:
                lines_by_title[title][i] = int(number[0])
    beside_page_breaks = {i + step for i in page_breaks for step in (-1, 0)}
    found: dict[int, bool] = {}
    for numbers in lines_by_title.values():
        if len(numbers) < 2:
            continue
        values = set(numbers.values())
        series = [i for i, value in numbers.items() if any(value + step in values for step in _STEPS)]
        # Numbered lines close together are a list's or a table's, unless most stand apart: a page may have one line.
        apart = [i for i in series if not any(i + step in numbers for step in _STEPS)]
        if 2 * len(apart) < len(series):
            series = apart
        at_page_breaks = len(beside_page_breaks.intersection(apart))
        interrupting = sum(_follows_a_wrapped_line(lines, i) for i in apart)
        enough = _AT_PAGE_END_SHARE * len(apart)
        if interrupting >= enough or at_page_breaks >= max(enough, _AT_PAGE_END_SHARE * len(page_breaks), 2):
            found |= dict.fromkeys(series, True)
    return found


def _follows_a_wrapped_line(lines: Sequence[Line], i: int) -> bool:
    """Whether the line above is unfinished, and is about as long as the longest nearby."""
    if i == 0 or lines[i - 1].is_finished:
        return False
    full = _FULL_SHARE * max(line.printed_columns for line in lines[max(i - 4, 0) : i + 4] if line is not lines[i])
    return lines[i - 1].printed_columns >= full and not lines[i - 1].is_marked


def _find_titles(lines: Sequence[Line], numbers: dict[int, bool], edges: list[range]) -> dict[int, bool]:
    labels = {i: _title(line) for i, line in enumerate(lines) if _may_be_furniture(line) and i not in numbers}
    anywhere = Counter(labels.values())
    # A title over the second column is read in mid-page, where it shows only by what it interrupts.
    mid_page = (i for i, title in labels.items() if anywhere[title] > 1 and _interrupts_phrase(lines, i, numbers))
    at_edges = Counter(labels[i] for i in set(chain(*edges, mid_page)) if i in labels)
    # A speaker's name or a refrain also comes to a page's edge, but more often stands elsewhere.
    recurring = {title for title, count in at_edges.items() if count > max(1, anywhere[title] / 3)}

    def is_title(i: int) -> bool:
        return i in labels and (labels[i] in recurring or _interrupts_phrase(lines, i, numbers))

    found, seen = {}, set()
    for i in sorted({i for edge in edges for i in takewhile(is_title, edge)}):
        # Where a title first stands, or stands twice, it can be the heading that later pages repeat.
        is_repeat = labels[i] in seen and labels[i] not in (labels.get(i - 1), labels.get(i - 2))
        found[i] = labels[i] in recurring and (is_repeat or i + 1 in numbers)
        seen.add(labels[i])
    return {i: False for i, title in labels.items() if title in recurring} | found


def _may_be_furniture(line: Line) -> bool:
    return not line.is_finished and len(line.text) <= _MAX_CHARS


def _title(line: Line) -> str:
    return "".join(line.text.split())


def _interrupts_sentence(lines: Sequence[Line], i: int) -> bool:
    return i > 0 and not lines[i - 1].is_finished and any(mark in lines[i - 1].text for mark in "、。，．")


def _interrupts_phrase(lines: Sequence[Line], i: int, numbers: dict[int, bool]) -> bool:
    """Whether a short line stands between two lines that a phrase runs across."""
    a, b = i - 1 - (i - 1 in numbers), i + 1 + (i + 1 in numbers)
    if a < 0 or b >= len(lines) or lines[a].is_finished:
        return False
    above = lines[a].printed
    is_short = 4 * count_columns(_title(lines[i])) < 3 * count_columns(above)
    return is_short and splits_phrase(above, lines[b].printed) and not splits_phrase(above, lines[i].printed)
