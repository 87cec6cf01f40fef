"""Which line breaks are the author's, and which are only layout."""

import re
from enum import Enum
from itertools import pairwise
from statistics import mode
from typing import NamedTuple

from ..marks import COMMAS, SPEAKER, SPEECH_CLOSERS, SPEECH_OPENERS, is_finished, is_structure
from ..sentences.quotations import find_quotations, outside
from .lines import Line, read_lines
from .wrapping import find_wraps

# This many lines of one sentence each are a style of typing, not paragraphs.
MIN_SENTENCE_RUN = 20
MIN_SENTENCE_SHARE = 0.85
_MIN_JOINABLE_SHARE = 0.2
_MAX_HEADING_CHARS = 40

_INNER_STOP = re.compile(r"[。｡]|．(?!\d)")
_MID_SENTENCE_ENDINGS = COMMAS + "をがはにのとでても"
_SPOKEN = re.compile(r"[でま](?:す|した|せん)|けど|よね|えー|あのー")
_LATIN_WORD_END = re.compile(r"(?:[!-,.0-~]|\s[-/])$")


class Role(Enum):
    """What a line break does."""

    BREAK = "starts a paragraph"
    PAUSE = "is layout, and ends a sentence"
    WRAP = "means nothing"
    BLOCK = "stays, inside a block such as a table"


class LineBreak(NamedTuple):
    """The span between two lines, and the separator that replaces it in the clean text."""

    start: int
    end: int
    role: Role
    separator: str
    #: False for a break that markup forces inside one of the author's paragraphs.
    is_sure: bool = True


def find_line_breaks(text: str, line_breaks: str) -> list[LineBreak]:
    """Classify the break between each two lines that are not blank. `line_breaks` is `auto`, `keep` or `ignore`."""
    if len(text.strip().splitlines()) < 2:
        return []
    lines = read_lines(text)
    # Most texts have too few lines to be captions, and no unfinished line that could be wrapped.
    is_plain = len(lines) < MIN_SENTENCE_RUN and all(line.is_finished for line in lines[:-1])
    if line_breaks == "keep" or (line_breaks == "auto" and is_plain):
        return [LineBreak(above.end, below.start, Role.BREAK, "\n") for above, below in pairwise(lines)]
    end = lines[-1].end
    lines, wraps = find_wraps(lines)
    roles = [Role.WRAP if wrapped else Role.BREAK for wrapped in wraps]
    if line_breaks == "ignore":
        _keep_only_structure(lines, roles)
    else:
        _join_sentence_runs(lines, roles)
    wrapped = [line for line, is_wrapped in zip(lines, wraps, strict=False) if is_wrapped]
    width = (mode(line.chars for line in wrapped), mode(line.columns for line in wrapped)) if wrapped else (0, 0)
    breaks = [
        LineBreak(above.end, below.start, role, _separator(text, above, below, role, width))
        for (above, below), role in zip(pairwise(lines), roles, strict=True)
    ]
    # The last page's number has no line below it, so its break runs to the end of the text.
    return breaks if lines[-1].end == end else [*breaks, LineBreak(lines[-1].end, end, Role.WRAP, "")]


def _join_sentence_runs(lines: list[Line], roles: list[Role]) -> None:
    """Turn the breaks in long runs of one sentence or caption to a line into layout."""
    edges = [0, *(i for i in range(1, len(lines)) if lines[i].after_blank), len(lines)]
    for first, last in pairwise(edges):
        run = lines[first:last]
        if len(run) < MIN_SENTENCE_RUN or 2 * roles[first : last - 1].count(Role.WRAP) > len(run):
            continue
        punctuated = 2 * sum(line.is_finished for line in run) > len(run)
        single = [is_one_sentence(line.text) for line in run]
        if sum(single) < MIN_SENTENCE_SHARE * len(run) or not (punctuated or _are_captions(run)):
            continue
        plain = [one and not _stands_alone(line, punctuated) for line, one in zip(run, single, strict=True)]
        joinable = [
            i
            for i, below in enumerate(run[1:])
            if plain[i] and plain[i + 1] and not (below.is_indented or below.is_marked)
        ]
        # In a story whose lines are nearly all indented or spoken, the few others are paragraphs too.
        if len(joinable) < _MIN_JOINABLE_SHARE * len(run):
            continue
        for i in joinable:
            roles[first + i] = as_layout(run[i], roles[first + i])


def _keep_only_structure(lines: list[Line], roles: list[Role]) -> None:
    """Turn every break into layout, but for those around headings, list items and scene dividers."""
    punctuated = any(line.is_finished for line in lines)
    firsts = [0, *(i + 1 for i, role in enumerate(roles) if role is Role.BREAK), len(lines)]
    kept = [
        is_structure(lines[first].text) or (punctuated and last - first == 1 and is_bare_heading(lines[first].text))
        for first, last in pairwise(firsts)
    ]
    for first, (above, below) in zip(firsts[1:], pairwise(kept), strict=False):
        if not above and not below:
            roles[first - 1] = as_layout(lines[first - 1], Role.BREAK)


def as_layout(line: Line, role: Role) -> Role:
    """The role of the break after a line once it counts as layout: a wrap in mid-sentence, and otherwise a pause."""
    unfinished = not line.is_finished and (role is Role.WRAP or line.text[-1] in _MID_SENTENCE_ENDINGS)
    return Role.WRAP if unfinished else Role.PAUSE


def _separator(text: str, above: Line, below: Line, role: Role, width: tuple[int, int]) -> str:
    if role is Role.BREAK:
        return "\n"
    if role is Role.PAUSE and not above.is_finished:
        return " "
    if text[above.end] == " " or below.indent == " ":
        return " " if above.text[-1].isascii() or below.text[0].isascii() else ""
    if not (_LATIN_WORD_END.search(above.text[-2:]) and below.text[0].isascii()):
        return ""
    # Japanese that is wrapped by count splits Latin words at the margin.
    at_margin = role is Role.WRAP and (above.chars == width[0] or above.columns == width[1])
    starts_word = above.text.isascii() or (above.text[-1].islower() and below.text[0].isupper())
    return "" if at_margin and not starts_word else " "


def _stands_alone(line: Line, punctuated: bool) -> bool:
    """Whether a line is a list item, dialogue, or a heading: one with no full stop among lines that have them."""
    first, last = line.text[0], line.text[-1]
    if is_structure(line.text) or (first in SPEECH_OPENERS and last in SPEECH_CLOSERS):
        return True
    return punctuated and not line.is_finished and last not in COMMAS


def is_one_sentence(line: str) -> bool:
    """Whether a line has no full stop before its end, other than in a quotation."""
    inner_stops = [stop.start() for stop in _INNER_STOP.finditer(line, 0, len(line) - 2)]
    return not inner_stops or not outside(inner_stops, find_quotations(line))


def is_bare_heading(line: str) -> bool:
    """Whether a stripped line could be a heading with no mark: a short phrase that is not a sentence."""
    is_short_phrase = len(line) <= _MAX_HEADING_CHARS and not is_finished(line) and is_one_sentence(line)
    return is_short_phrase and line[-1] not in COMMAS and not SPEAKER.match(line)


def _are_captions(lines: list[Line]) -> bool:
    """Whether the lines read as speech or as whole sentences, unlike those of a list or a poem."""
    spoken = sum(bool(_SPOKEN.search(line.text)) for line in lines)
    whole = sum(line.text[-1] in "たるだいうすん" and len(line.text) >= 10 for line in lines)
    return spoken >= 0.25 * len(lines) or whole >= 0.7 * len(lines)
