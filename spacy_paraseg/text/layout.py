"""Which line breaks are the author's, and which are mere layout."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from itertools import pairwise
from typing import NamedTuple

from .marks import COMMAS, DIVIDER, LIST_ITEM, NEWLINES, SPEAKER, SPEECH_OPENERS, is_finished, is_structure
from .sentences import find_quotations, outside
from .wrapping import find_full_lines

# This many lines of one sentence each are a habit of typing, not paragraphs.
MIN_SENTENCE_RUN = 20
_MIN_SENTENCE_SHARE = 0.85
_MAX_HEADING_CHARS = 40

_LINE = re.compile(rf"[^{NEWLINES}]+")
_NEWLINE = re.compile(rf"\r\n|[{NEWLINES}]")
_PAGE_NUMBER = re.compile(r"[-–—－―]?\s*\d{1,4}(?:\s*/\s*\d{1,4})?\s*[-–—－―]?$")
_INNER_STOP = re.compile(r"[。｡]|．(?!\d)")
_INLINE_QUOTATION = re.compile(r"[「『][^」』]*(?:[」』][ぁ-ん、。，．（(]|$)")
_KATAKANA_PAIR = re.compile(r"[ァ-ー][・･][ァ-ー]")
_MID_SENTENCE = re.compile(rf"[{COMMAS}をがはにのとでても]$")


class Role(Enum):
    """What a line break does."""

    BREAK = "starts a paragraph"
    PAUSE = "ends a sentence that has no full stop"
    WRAP = "means nothing"


class Seam(NamedTuple):
    """The stretch between two lines, and what replaces it in the clean text."""

    start: int
    end: int
    role: Role
    glue: str


@dataclass(slots=True)
class _Line:
    text: str
    start: int
    indent: str
    after_blank: bool
    after_page_number: bool = False

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def find_seams(text: str, line_breaks: str) -> list[Seam]:
    """Judge the break between each two lines that are not blank."""
    lines = list(_lines(text))
    if len(lines) < 2:
        return []
    if line_breaks == "keep":
        return [Seam(above.end, below.start, Role.BREAK, "\n") for above, below in pairwise(lines)]
    lines, full = _without_page_numbers(lines)
    roles = _wraps(lines, full)
    if line_breaks == "ignore":
        _keep_only_structure(lines, roles)
    else:
        _join_sentence_runs(lines, roles)
    return [
        Seam(a.end, b.start, role, _glue(a.text, b.text, role))
        for (a, b), role in zip(pairwise(lines), roles, strict=True)
    ]


def _lines(text: str) -> Iterator[_Line]:
    end = 0
    for match in _LINE.finditer(text):
        if content := match[0].strip():
            indent = match[0][: match[0].index(content[0])]
            start = match.start() + len(indent)
            yield _Line(content, start, indent, after_blank=len(_NEWLINE.findall(text, end, start)) > 1)
            end = start + len(content)


def _without_page_numbers(lines: list[_Line]) -> tuple[list[_Line], list[bool]]:
    """Drop the page numbers that interrupt wrapped text, and say which remaining lines are full."""
    body = [i for i, line in enumerate(lines) if not (line.after_blank and _PAGE_NUMBER.match(line.text))]
    flags = find_full_lines([lines[i].text for i in body], [lines[i].indent for i in body])
    full, dropped = set(), set()
    for (above, below), is_full in zip(pairwise(body), flags, strict=True):
        if is_full and below - above <= 2:
            full.add(above)
            dropped.update(range(above + 1, below))
            lines[below].after_page_number = below - above == 2
    kept = [i for i in range(len(lines)) if i not in dropped]
    return [lines[i] for i in kept], [i in full for i in kept[:-1]]


def _wraps(lines: list[_Line], full: list[bool]) -> list[Role]:
    spacing = [b.after_blank for (a, b), f in zip(pairwise(lines), full, strict=True) if f and not is_finished(a.text)]
    double_spaced = 2 * sum(spacing) > len(spacing)
    margin = _margin(lines)
    roles = []
    for (above, below), is_full in zip(pairwise(lines), full, strict=True):
        if not is_full or DIVIDER.match(above.text):
            wrapped = False
        elif is_finished(above.text):
            spaced_as_usual = double_spaced or below.after_page_number or not below.after_blank
            wrapped = spaced_as_usual and not _is_indented(below, margin) and not _is_marked(below.text)
        else:
            hangs = below.indent in (above.indent, " ") or bool(LIST_ITEM.match(above.text))
            runs_on = _INLINE_QUOTATION.match(below.text) or _KATAKANA_PAIR.match(above.text[-1] + below.text)
            wrapped = (hangs or not _is_indented(below, margin)) and bool(runs_on or not _is_marked(below.text))
        roles.append(Role.WRAP if wrapped else Role.BREAK)
    return roles


def _join_sentence_runs(lines: list[_Line], roles: list[Role]) -> None:
    """Turn the breaks in long runs of one sentence or caption to a line into layout."""
    margin = _margin(lines)
    edges = [0, *(i for i in range(1, len(lines)) if lines[i].after_blank), len(lines)]
    for first, last in pairwise(edges):
        if last - first < MIN_SENTENCE_RUN or 2 * roles[first : last - 1].count(Role.WRAP) > last - first:
            continue
        run = [line.text for line in lines[first:last]]
        punctuated = 2 * sum(map(is_finished, run)) > len(run)
        if not punctuated and not _are_captions(run):
            continue
        single = [_is_one_sentence(line) for line in run]
        if sum(single) < _MIN_SENTENCE_SHARE * len(run):
            continue
        plain = [
            one and not is_structure(line) and (not punctuated or is_finished(line) or line[-1] in COMMAS)
            for line, one in zip(run, single, strict=True)
        ]
        for i, below in enumerate(lines[first + 1 : last]):
            if plain[i] and plain[i + 1] and not _is_indented(below, margin) and not _is_marked(below.text):
                roles[first + i] = _as_layout(run[i], roles[first + i])


def _keep_only_structure(lines: list[_Line], roles: list[Role]) -> None:
    """Turn every break into layout, but for those around headings, list items and scene dividers."""
    punctuated = any(is_finished(line.text) for line in lines)
    firsts = [0, *(i + 1 for i, role in enumerate(roles) if role is Role.BREAK), len(lines)]
    kept = [
        is_structure(lines[first].text) or punctuated and last - first == 1 and _is_bare_heading(lines[first].text)
        for first, last in pairwise(firsts)
    ]
    for first, (above, below) in zip(firsts[1:], pairwise(kept), strict=False):
        if not above and not below:
            roles[first - 1] = _as_layout(lines[first - 1].text, Role.BREAK)


def _as_layout(line: str, role: Role) -> Role:
    unfinished = not is_finished(line) and (role is Role.WRAP or _MID_SENTENCE.search(line[-1:]))
    return Role.WRAP if unfinished else Role.PAUSE


def _glue(above: str, below: str, role: Role) -> str:
    if role is Role.BREAK:
        return "\n"
    between_latin = above[-1].isascii() and below[0].isascii() and above[-1] not in "-/"
    return " " if between_latin or role is Role.PAUSE and not is_finished(above) else ""


def _margin(lines: list[_Line]) -> int:
    return min(len(line.indent) for line in lines)


def _is_indented(line: _Line, margin: int) -> bool:
    return len(line.indent) > margin or "\u3000" in line.indent


def _is_marked(line: str) -> bool:
    return line[0] in SPEECH_OPENERS or is_structure(line) or bool(SPEAKER.match(line))


def _is_one_sentence(line: str) -> bool:
    inner_stops = [stop.start() for stop in _INNER_STOP.finditer(line, 0, len(line) - 2)]
    return not inner_stops or not outside(inner_stops, find_quotations(line))


def _is_bare_heading(line: str) -> bool:
    is_short_phrase = len(line) <= _MAX_HEADING_CHARS and not is_finished(line) and _is_one_sentence(line)
    return is_short_phrase and line[-1] not in COMMAS and not SPEAKER.match(line)


def _are_captions(lines: list[str]) -> bool:
    """Spoken lines mostly end in hiragana, where a list's end in nouns, and they are longer than a poem's."""
    spoken = sum("ぁ" <= line[-1] <= "ん" or is_finished(line) for line in lines)
    return spoken >= 0.7 * len(lines) and sum(map(len, lines)) >= 10 * len(lines)
