"""Writes tables of figures as JSON, or as Markdown that is aligned for a terminal too."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from wcwidth import wcswidth

from .writers.markdown import escape


@dataclass(frozen=True)
class Table:
    """A titled table of results."""

    title: str
    #: Each column's name, and the format of its numbers. A column of text has "".
    columns: dict[str, str]
    #: Each maps column names to values. A missing value is an empty cell.
    rows: list[dict[str, Any]]
    #: Markdown to show between the title and the table.
    note: str = ""


def write_tables(tables: Iterable[Table]) -> str:
    """The tables as Markdown, each under its title. A column with no values is left out."""
    blocks = (block for table in tables for block in (f"## {table.title}", table.note, _markdown_table(table)) if block)
    return "\n\n".join(blocks) + "\n"


def write_json(records: Iterable[Any]) -> str:
    """The dataclass instances as a JSON array."""
    return json.dumps(list(map(asdict, records)), ensure_ascii=False, indent=2, allow_nan=False) + "\n"


def aligned(cells: Sequence[Any], left: bool = False) -> list[str]:
    """A column's strings, padded to the same width in a terminal. They are right-aligned unless `left` is set."""
    width = max(map(wcswidth, cells))
    spaces = (" " * (width - wcswidth(cell)) for cell in cells)
    return [cell + space if left else space + cell for cell, space in zip(cells, spaces, strict=True)]


def printable(text: str) -> str:
    """The text with a space for each line break, control character or other unprintable one."""
    return "".join(letter if letter.isprintable() else " " for letter in text)


def _markdown_table(table: Table) -> str:
    columns = []
    for name, style in table.columns.items():
        if any(cells := [_cell(row.get(name), style) for row in table.rows]):
            head, *body = aligned([name, *cells], left=not style)
            columns.append([head, "-" * max(1, wcswidth(head) - 1) + (":" if style else "-"), *body])
    return "\n".join(f"| {' | '.join(cells)} |" for cells in zip(*columns, strict=True)) or "None."


def _cell(value: Any, style: str) -> str:
    return "" if value is None else format(value, style) if style else escape(printable(str(value)))
