"""Classifies the line breaks of a text whose markup shows its blocks."""

from itertools import pairwise

from ..hints import Hints, Kind
from ..sentences.quotations import outside
from .line_breaks import LineBreak, Role, as_layout
from .lines import Line, read_lines


def find_block_line_breaks(text: str, hints: Hints, line_breaks: str) -> list[LineBreak]:
    """The break between each two lines that are not blank, given the text's blocks and the `line_breaks` setting."""
    lines, breaks = read_lines(text), []
    unprotected = set(outside([at for line in lines for at in (line.start, line.end - 1)], list(hints.protected)))
    for above, below in pairwise(lines):
        first, second = hints.block_at(above.start), hints.block_at(below.start)
        if first.kind is not Kind.PROSE or second.kind is not Kind.PROSE:
            role = Role.BLOCK if first is second else Role.BREAK
        elif line_breaks == "ignore" or (
            line_breaks == "auto" and first is second and not _is_deliberate(text, above, below)
        ):
            role = as_layout(above, Role.WRAP if first is second else Role.BREAK)
        elif first is second and unprotected.isdisjoint([above.end - 1, below.start]):
            # A link or an emphasis runs across this line break.
            role = Role.BLOCK
        else:
            role = Role.BREAK
        is_sure = below.start in unprotected and (first is second or not second.is_in_paragraph)
        breaks.append(LineBreak(above.end, below.start, role, _separator(above, below, role), is_sure))
    return breaks


def _is_deliberate(text: str, above: Line, below: Line) -> bool:
    """Whether a line break in prose is a hard one, or the next line starts as a new paragraph does."""
    space = text[above.end : below.start]
    is_hard = above.text.endswith(("\\", "<br>", "<br/>", "<br />")) or "  \n" in space or "  \r" in space
    return is_hard or "\u3000" in below.indent or (above.is_finished and below.is_marked)


def _separator(above: Line, below: Line, role: Role) -> str:
    if role in (Role.BREAK, Role.BLOCK):
        return "\n"
    is_latin = above.text[-1].isascii() and below.text[0].isascii()
    return " " if is_latin or (role is Role.PAUSE and not above.is_finished) else ""
