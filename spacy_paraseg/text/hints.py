"""What a reader or a parser knows beyond the text."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from operator import attrgetter
from typing import NamedTuple


class Kind(Enum):
    PROSE = auto()
    #: A heading or a scene divider, which belongs with what follows it.
    HEADING = auto()
    #: A list item, a table, or another short line that is not a sentence. It belongs with what it follows.
    ITEM = auto()


class Block(NamedTuple):
    #: It runs from here to the next block.
    start: int
    kind: Kind
    #: Whether it starts inside one of the author's paragraphs, as a formula with no blank line above it does.
    is_in_paragraph: bool = False


@dataclass(frozen=True)
class Hints:
    """Offsets index the text as given."""

    #: The text's blocks, where its markup shows them. Only prose is divided.
    blocks: Sequence[Block] = ()
    #: Whether it is speech, in which each line is a speaker's turn and no one has made paragraphs.
    is_spoken: bool = False
    #: Spans that only `max_chars` may divide, such as a link.
    protected: Sequence[tuple[int, int]] = ()
    #: Sentence starts that the rules may miss.
    starts: Sequence[int] = ()
    #: Places where a sentence with no full stop may well end, such as a caption's edge.
    edges: Sequence[int] = ()
    #: Log-odds for a break at an offset, if a sentence starts there, such as from a pause.
    evidence: Mapping[int, float] = field(default_factory=dict)

    def block_at(self, offset: int) -> Block:
        """A text with no blocks is one of prose."""
        return block_at(self.blocks, offset) if self.blocks else Block(0, Kind.PROSE)


def block_at(blocks: Sequence[Block], offset: int) -> Block:
    return blocks[bisect_right(blocks, offset, key=attrgetter("start")) - 1]
