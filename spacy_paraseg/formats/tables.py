"""Tables of figures, as Markdown that a terminal shows well too, and as JSON."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from wcwidth import wcswidth

from .writers.markdown import escape


@dataclass(frozen=True)
class Table:
    title: str
    #: Each column's name, and the format of its numbers. A column of text has "".
    columns: dict[str, str]
    #: Each has values under some of the columns' names.
    rows: list[dict[str, Any]]
    #: Markdown, as the title is.
    note: str = ""


def write_tables(tables: Iterable[Table]) -> str:
    """A column that no row has is left out."""
    blocks = (block for table in tables for block in (f"## {table.title}", table.note, _grid(table)) if block)
    return "\n\n".join(blocks) + "\n"


def write_json(records: Iterable[Any]) -> str:
    """A list of dataclasses."""
    return json.dumps(list(map(asdict, records)), ensure_ascii=False, indent=2, allow_nan=False) + "\n"


def aligned(cells: Sequence[Any], left: bool = False) -> list[str]:
    width = max(map(wcswidth, cells))
    spaces = (" " * (width - wcswidth(cell)) for cell in cells)
    return [cell + space if left else space + cell for cell, space in zip(cells, spaces, strict=True)]


def printable(text: str) -> str:
    """One line, with nothing in it that a terminal would take for a command."""
    return "".join(letter if letter.isprintable() else " " for letter in text)


def _grid(table: Table) -> str:
    columns = []
    for name, style in table.columns.items():
        if any(cells := [_cell(row.get(name), style) for row in table.rows]):
            head, *body = aligned([name, *cells], left=not style)
            columns.append([head, "-" * max(1, wcswidth(head) - 1) + (":" if style else "-"), *body])
    return "\n".join(f"| {' | '.join(cells)} |" for cells in zip(*columns, strict=True)) or "None."


def _cell(value: Any, style: str) -> str:
    return "" if value is None else format(value, style) if style else escape(printable(str(value)))
