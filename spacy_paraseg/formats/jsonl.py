"""JSON Lines: one document on each line."""

import codecs
import io
import json
import re
from collections.abc import Collection, Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from ..settings import MAX_DOCUMENT_CHARS
from .registry import DOCUMENT_FORMATS, FORMATS

if TYPE_CHECKING:
    from ..decode.results import Division

# JSON may spell each character as an escape of six.
_MAX_LINE_CHARS = 7 * MAX_DOCUMENT_CHARS
_BLOCK_BYTES = 1 << 16
_ESCAPED_BYTE = re.compile("[\udc80-\udcff]")
_LINE = re.compile(r"[^\s\ufeff].*")
_encode = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode


class Line(NamedTuple):
    number: int
    text: str
    #: Why it can't be read.
    error: str | None = None


def read_lines(stream: io.BufferedIOBase, encoding: str | None) -> Iterator[list[Line]]:
    """Yield the lines that are not blank. Each list is what one read gave, so a pipe's lines come as they arrive."""
    encoding = encoding or "utf-8"
    # Bad bytes are let through here and refused below, where their line is known.
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)("surrogateescape"), translate=True)
    unfinished: list[str] = []
    number, unfinished_chars, is_last = 1, 0, False
    while not is_last:
        data = stream.read1(_BLOCK_BYTES)
        is_last = not data
        finished, line_end, rest = (decoder.decode(data, is_last) + "\n" * is_last).rpartition("\n")
        lines = []
        if line_end:
            if unfinished_chars > _MAX_LINE_CHARS:
                lines.append(Line(number, "", f"the line is over the limit of {_MAX_LINE_CHARS:,} characters"))
                finished = line_end + finished.partition("\n")[2] if "\n" in finished else ""
            block = "".join([*unfinished, finished])
            unfinished, unfinished_chars = [], 0
            lines += _lines_of(block, number, encoding)
            number += block.count("\n") + 1
        unfinished.append(rest)
        unfinished_chars += len(rest)
        if unfinished_chars > _MAX_LINE_CHARS:
            unfinished.clear()
        yield lines


def _lines_of(block: str, number: int, encoding: str) -> Iterator[Line]:
    counted = 0
    for match in _LINE.finditer(block):
        number += block.count("\n", counted, match.start())
        counted = match.end()
        if _ESCAPED_BYTE.search(text := match[0].rstrip()):
            yield Line(number, "", f"not {encoding} text; if it is in another encoding, give --encoding")
        else:
            yield Line(number, text)


def parse_json(text: str) -> Any:
    """Parse JSON. An error is a `ValueError` that gives its place."""
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        line = f"line {error.lineno}, " * (error.lineno > 1)
        raise ValueError(f"not JSON: {error.msg} ({line}column {error.colno})") from error
    except RecursionError as error:
        raise ValueError("the JSON is nested too deeply") from error


def read_record(line: str) -> dict[str, Any]:
    """Parse a line, which must be an object with a string in `text`."""
    record = parse_json(line)
    if not isinstance(record, dict) or not isinstance(record.get("text"), str):
        raise ValueError('expected an object with a string in "text"')
    return record


def format_of_record(record: dict[str, Any]) -> str:
    """Return the format of a record's `text`. Any other value in `format`, such as "pdf", is the user's own data."""
    name = record.get("format", "text")
    return name if name in DOCUMENT_FORMATS and not FORMATS[name].is_binary else "text"


def write_record(line: str, fields: Collection[str], default_id: int | str, division: Division) -> str:
    """Return an object's line with the division's fields added at its end. `fields` are the keys that it has."""
    timed = ("start_time", "end_time", "speaker") if division.view.hints.is_spoken else ()
    results: dict[str, Any] = {"text": division.view.clean.source} if FORMATS[division.format].extracts else {}
    for name, segments, keys in (
        ("paragraphs", division.paragraphs, ("text", "start", "end", "score", *timed)),
        ("topics", division.topics, ("start", "end", "state", "keywords", *timed)),
    ):
        if segments is not None:
            results[name] = [{key: getattr(segment, key) for key in keys} for segment in segments]
    added: dict[str, Any] = {} if "id" in fields else {"id": default_id}
    for name, result in results.items():
        while name in fields:
            name = f"paraseg_{name}"
        added[name] = result
    return line[:-1] + (", " if fields else "") + _encode(added)[1:] + "\n"
