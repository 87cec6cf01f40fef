"""From the bytes of one input to the bytes of its output."""

import io
import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from typing import BinaryIO

from ..decode.results import Division
from . import jsonl
from .files import read_text
from .writers import write

_ESCAPED_BYTE = re.compile("[\udc80-\udcff]")


@dataclass(frozen=True)
class Conversion:
    """How inputs are read, divided and written. Output is UTF-8."""

    divide: Callable[[str, str], Division]
    to: str
    style: str | None
    encoding: str | None

    def run(self, stream: BinaryIO, name: str, source_format: str) -> Iterator[bytes]:
        """Yield the output for each document. A `ValueError` names the place."""
        place = name
        try:
            if source_format != "jsonl":
                yield self._write(read_text(stream, self.encoding), source_format, "{}", (), name)
                return
            # Bad bytes are let through here and refused below, where their line is known.
            with io.TextIOWrapper(stream, self.encoding or "utf-8", errors="surrogateescape") as lines:
                for number, line in enumerate(lines, 1):
                    place = f"{name}, line {number}"
                    if _ESCAPED_BYTE.search(line):
                        raise ValueError(f"not {lines.encoding} text; if it is in another encoding, give --encoding")
                    if line := line.lstrip("\ufeff").strip():
                        record = jsonl.read_record(line)
                        yield self._write(record["text"], record.get("format") or "text", line, record, number)
        except ValueError as error:
            raise ValueError(f"{place}: {error}") from error

    def _write(self, text: str, source_format: str, line: str, fields: Collection[str], default_id: int | str) -> bytes:
        division = self.divide(text, source_format)
        if self.to == "jsonl":
            output = jsonl.write_record(line, fields, default_id, division)
        else:
            output = write(division, self.to, self.style)
        # JSON can hold half of a surrogate pair, which goes back out as the same escape.
        return output.encode("utf-8", "backslashreplace")
