"""An input as a stream of documents, which are not decoded or parsed until a worker has them."""

import gzip
import io
import re
import sys
import zlib
from collections.abc import Iterator
from functools import partial
from typing import IO, Any, NamedTuple

from ..formats.files import read_bytes
from ..formats.folders import is_gzipped
from ..text.view import MAX_DOCUMENT_CHARS
from .inputs import STDIN, Input

# JSON may spell each character as an escape of six.
_MAX_LINE_CHARS = 7 * MAX_DOCUMENT_CHARS
_ESCAPED_BYTE = re.compile("[\udc80-\udcff]")


class Record(NamedTuple):
    source: Input
    #: A whole file, or a line of JSON Lines with its number.
    content: bytes | str
    line: int | None
    #: How many of the input's bytes it stands for.
    size: int
    #: Why it could not be read. With no `line`, the whole input is at fault.
    fault: str | None = None

    @property
    def place(self) -> str:
        return f"{self.source.name}, line {self.line}" if self.line else self.source.name


def read_records(source: Input, encoding: str | None) -> Iterator[Record]:
    """At least one, though it may be blank."""
    try:
        with sys.stdin.buffer if source.path == STDIN else source.path.open("rb") as file:
            stream: Any = gzip.open(file) if is_gzipped(source.path) else file  # noqa: SIM115
            if source.format == "jsonl":
                # Bad bytes are let through here and refused later, where their line is known.
                with io.TextIOWrapper(stream, encoding or "utf-8", errors="surrogateescape") as lines:
                    yield from _lines(source, file, lines)
            else:
                yield Record(source, data := read_bytes(stream), None, file.tell() if file.seekable() else len(data))
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        yield Record(source, "", None, 0, f"the gzip file is damaged ({error})")
    except (OSError, ValueError) as error:
        yield Record(source, "", None, 0, getattr(error, "strerror", None) or str(error))


def _lines(source: Input, file: IO[bytes], lines: io.TextIOWrapper) -> Iterator[Record]:
    yield Record(source, "", None, 0)
    read_line, is_file, done = partial(lines.readline, _MAX_LINE_CHARS), file.seekable(), 0
    for number, line in enumerate(iter(read_line, ""), 1):
        fault = None
        if len(line) == _MAX_LINE_CHARS:
            fault = f"the line is over the limit of {_MAX_LINE_CHARS:,} characters"
            while line and not line.endswith("\n"):
                line = read_line()
        elif _ESCAPED_BYTE.search(line):
            fault = f"not {lines.encoding} text; if it is in another encoding, give --encoding"
        size = file.tell() - done if is_file else len(line.encode(errors="replace"))
        done += size
        yield Record(source, "" if fault else line.lstrip("\ufeff").strip(), number, size, fault)
