"""What is done to each record. A job holds only plain values, so any process or machine can take it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from importlib.metadata import version
from typing import Any, NamedTuple

from ..api import Splitter
from ..formats import jsonl
from ..formats.registry import FORMATS
from ..formats.writers import write
from .records import Record


class Outcome(NamedTuple):
    #: In UTF-8.
    output: bytes
    fault: str | None = None


@dataclass(frozen=True)
class Job:
    #: The arguments of `Splitter`.
    options: dict[str, Any]
    to: str
    style: str | None
    encoding: str | None
    release: str = field(default_factory=lambda: version("spacy-paraseg"))

    def check(self) -> None:
        """Raise now what would fail every record."""
        if (own := version("spacy-paraseg")) != self.release:
            raise ValueError(f"a worker has spacy-paraseg {own}, and this machine has {self.release}")
        Splitter(**self.options)

    def run(self, records: Sequence[Record]) -> list[Outcome]:
        """The model is loaded once in each process."""
        splitter = Splitter(**self.options)
        return [self.convert(splitter, record) for record in records]

    def convert(self, splitter: Splitter, record: Record) -> Outcome:
        if record.fault or record.content == "":
            return Outcome(b"", record.fault)
        try:
            # JSON can hold half of a surrogate pair, which goes back out as the same escape.
            return Outcome(self._write(splitter, record).encode("utf-8", "backslashreplace"))
        except ValueError as error:
            return Outcome(b"", str(error))
        except Exception as error:  # One document must not cost a run of hours.
            return Outcome(b"", f"failed with {error!r}")

    def _write(self, splitter: Splitter, record: Record) -> str:
        divide = partial(splitter.divide, with_gaps=self.to != "jsonl")
        if isinstance(record.content, bytes):
            line, fields = "{}", {}
            division = divide(FORMATS[record.source.format].decode(record.content, self.encoding), record.source.format)
        else:
            line, fields = record.content, jsonl.read_record(record.content)
            division = divide(fields["text"], fields.get("format") or "text")
        if self.to == "jsonl":
            return jsonl.write_record(line, fields, record.line or record.source.name, division)
        return write(division, self.to, self.style)
