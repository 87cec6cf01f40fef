"""From the bytes of one input to the bytes of its output."""

import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, BinaryIO

from ..decode import Segment
from ..text.view import MAX_DOCUMENT_CHARS, View
from . import jsonl
from .files import decode_text
from .plain import write_text

_MAX_DOCUMENT_BYTES = 4 * MAX_DOCUMENT_CHARS + 4


@dataclass(frozen=True)
class Conversion:
    """How inputs are read, divided and written. Output is UTF-8."""

    divide: Callable[[str, str], tuple[View, list[Segment]]]
    to: str
    style: str | None
    encoding: str | None

    def run(self, stream: BinaryIO, name: str, source_format: str) -> Iterator[bytes]:
        """Yield the output for each document. A `ValueError` names the place."""
        if source_format == "jsonl":
            yield from self._records(stream, name)
            return
        with _naming(name):
            data = stream.read(_MAX_DOCUMENT_BYTES + 1)
            if len(data) > _MAX_DOCUMENT_BYTES:
                raise ValueError(f"the text is over the limit of {MAX_DOCUMENT_CHARS:,} characters")
            output = self._write({"id": name}, decode_text(data, self.encoding), source_format)
        yield output

    def _records(self, stream: BinaryIO, name: str) -> Iterator[bytes]:
        # Bad bytes are let through here and refused below, where their line is known.
        with io.TextIOWrapper(stream, self.encoding or "utf-8", errors="surrogateescape") as lines:
            for number, line in enumerate(lines, 1):
                with _naming(f"{name}, line {number}"):
                    try:
                        line.encode()
                    except UnicodeEncodeError:
                        raise ValueError(
                            f"not {lines.encoding} text; if it is in another encoding, give --encoding"
                        ) from None
                    if line := line.lstrip("\ufeff").strip():
                        record = jsonl.read_record(line)
                        yield self._write({"id": number} | record, record["text"], record.get("format") or "text")

    def _write(self, fields: dict[str, Any], text: str, source_format: str) -> bytes:
        view, segments = self.divide(text, source_format)
        output = (
            jsonl.write_record(fields, segments) if self.to == "jsonl" else write_text(view.clean, segments, self.style)
        )
        # JSON can hold half of a surrogate pair, which goes back out as the same escape.
        return output.encode("utf-8", "backslashreplace")


@contextmanager
def _naming(place: str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise ValueError(f"{place}: {error}") from error
