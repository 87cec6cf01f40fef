"""The line breaks of a text whose markup shows its blocks, so that nothing is left to guess."""

from collections.abc import Sequence
from itertools import pairwise

from ..hints import Block, Kind, block_at
from .line_breaks import Role, Seam, as_layout
from .lines import Line, read_lines


def find_block_seams(text: str, blocks: Sequence[Block], line_breaks: str) -> list[Seam]:
    seams = []
    for above, below in pairwise(read_lines(text)):
        first, second = block_at(blocks, above.start), block_at(blocks, below.start)
        if first.kind is not Kind.PROSE or second.kind is not Kind.PROSE:
            role = Role.BLOCK if first is second else Role.BREAK
        elif line_breaks == "ignore" or (
            line_breaks == "auto" and first is second and not _is_meant(text, above, below)
        ):
            role = as_layout(above, Role.WRAP if first is second else Role.BREAK)
        else:
            role = Role.BREAK
        seams.append(Seam(above.end, below.start, role, _glue(above, below, role)))
    return seams


def _is_meant(text: str, above: Line, below: Line) -> bool:
    """A line break in a block of prose is layout, unless it is a hard one or the next line starts afresh."""
    is_hard = above.text.endswith(("\\", "<br>")) or text.startswith("  ", above.end)
    return is_hard or "\u3000" in below.indent or (above.is_finished and below.is_marked)


def _glue(above: Line, below: Line, role: Role) -> str:
    if role in (Role.BREAK, Role.BLOCK):
        return "\n"
    is_latin = above.text[-1].isascii() and below.text[0].isascii()
    return " " if is_latin or (role is Role.PAUSE and not above.is_finished) else ""
