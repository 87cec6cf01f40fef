"""An input as a stream of records, which are not parsed until a worker has them."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..batching import batch_by_size
from ..formats.files import STANDARD, decompressed, open_input, read_bytes
from ..formats.jsonl import read_lines
from .inputs import Input

# A batch takes about a tenth of a second. A record's fixed cost is that of so many characters.
_BATCH_CHARS, _RECORD_CHARS = 50_000, 150


class Record(NamedTuple):
    """A document, an error, or with neither a marker of progress through the input."""

    source: Input
    #: A whole file, or a line of JSON Lines.
    content: bytes | str | None = None
    line: int | None = None
    #: Why it could not be read. With no `line`, the error is the whole input's.
    error: str | None = None
    #: Whether its output replaces its input, so that a guess of the encoding must be confirmed.
    is_in_place: bool = False
    #: For a marker: the bytes of the file that were read since the last one.
    bytes_read: int = 0
    #: For a marker: whether the input is a pipe or a terminal, whose next record may be long in coming.
    may_block: bool = False

    @property
    def place(self) -> str:
        return f"{self.source.name}, line {self.line}" if self.line else self.source.name


def read_records(source: Input, encoding: str | None, is_in_place: bool = False) -> Iterator[Record]:
    """Yield an input's records, with a marker before the first and after each read."""
    yield Record(source, may_block=source.path == STANDARD or not source.path.is_file())
    try:
        with open_input(source.path) as file, decompressed(source.path, file) as stream:
            if source.format == "jsonl":
                reads: Iterable[list[Record]] = (
                    [Record(source, None if error else text, number, error) for number, text, error in lines]
                    for lines in read_lines(stream, encoding)
                )
            else:
                reads = [[Record(source, read_bytes(stream), is_in_place=is_in_place)]]
            is_live, done = file.isatty() or not file.seekable(), 0
            for records in reads:
                yield from records
                position = 0 if is_live else file.tell()
                yield Record(source, bytes_read=position - done, may_block=is_live)
                done = position
    except (OSError, ValueError) as error:
        yield Record(source, error=getattr(error, "strerror", None) or str(error))


def in_batches(records: Iterable[Record]) -> Iterator[list[Record]]:
    """Group records into batches of about equal work. A batch never waits for a pipe or a terminal to fill it."""
    return batch_by_size(records, _size, _BATCH_CHARS)


def _size(record: Record) -> int:
    return _BATCH_CHARS if record.may_block else len(record.content or "") + _RECORD_CHARS
