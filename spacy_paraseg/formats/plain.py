"""Plain text out, in the habit of the text that came in."""

import re
from collections import Counter
from itertools import pairwise

from ..decode import Segment
from ..text.clean import CleanText
from ..text.marks import NEWLINES, SPEECH_OPENERS, is_finished, is_structure

INDENT = "\u3000"
_LINE_END = re.compile(r"\r\n|\n|\r")
_NEWLINE = re.compile(f"[{NEWLINES}]")


def write_text(text: CleanText, segments: list[Segment], style: str | None = None) -> str:
    """Join wrapped lines and add the new breaks. The author's spacing stays if it has a habit and `style` is None."""
    if not segments:
        return text.source
    line_ends = Counter(_LINE_END.findall(text.source))
    newline = max(line_ends, key=line_ends.__getitem__, default="\n")
    lead = text.source[: segments[0].start]
    spacing = [text.source[above.end : below.start] for above, below in pairwise(segments)]
    after_prose = [space for space, above in zip(spacing, segments, strict=False) if _is_prose(above)]
    blank, indent = _habit(lead, spacing, after_prose) if style is None else (style == "blank", style == "indent")
    restyle = style is not None or not (blank or indent)
    paragraph_break = newline * (1 if indent and not blank else 2)

    def margin(segment: Segment) -> str:
        return INDENT if indent and segment.text[0] not in SPEECH_OPENERS + "（" else ""

    if restyle and _is_prose(segments[0]):
        lead = lead.rstrip(" \t" + INDENT) + margin(segments[0])
    pieces = [lead, text.unwrap(segments[0].start, segments[0].end)]
    for (above, below), space in zip(pairwise(segments), spacing, strict=True):
        was_one_paragraph = not text.has_break_before(below.start)
        if was_one_paragraph or (restyle and _is_prose(above) and _is_prose(below)):
            space = paragraph_break + margin(below)
        elif restyle and _is_prose(below):
            space = space.rstrip(" \t" + INDENT) + margin(below)
        pieces += [space, text.unwrap(below.start, below.end)]
    tail = text.source[segments[-1].end :]
    return "".join(pieces) + (tail if _NEWLINE.search(tail) else tail + newline)


def _habit(lead: str, spacing: list[str], after_prose: list[str]) -> tuple[bool, bool]:
    """Whether the text sets paragraphs apart with blank lines, and whether it indents them."""
    if not lead.endswith(INDENT) and not any(map(_is_indented, spacing)):
        return any(map(_has_blank_line, spacing)), False
    # The blank line under a heading says nothing of the paragraphs.
    blanks = [_has_blank_line(space) for space in after_prose if _is_indented(space)]
    return 2 * sum(blanks) > len(blanks), True


def _is_indented(space: str) -> bool:
    return space.endswith(INDENT) and bool(_NEWLINE.search(space))


def _has_blank_line(space: str) -> bool:
    return len(_LINE_END.findall(space)) > 1


def _is_prose(segment: Segment) -> bool:
    return is_finished(segment.text) and not is_structure(segment.text)
