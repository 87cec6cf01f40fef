"""Converting a batch of records. A job holds only plain values, so any process or machine can run it.

What needs spaCy is imported late, so that a process that only hands batches to workers starts and stops quickly.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from importlib.metadata import version
from typing import TYPE_CHECKING, Any, NamedTuple

from ..formats import jsonl
from ..formats.registry import FORMATS
from .records import Record

if TYPE_CHECKING:
    from ..decode.results import Division
    from ..splitter import Splitter


class Outcome(NamedTuple):
    #: In UTF-8. None for an error or a marker.
    output: bytes | None = None
    error: str | None = None


class _Document(NamedTuple):
    content: str | bytes
    format: str
    #: The JSON object that a JSON Lines output extends, and its keys.
    line: str = "{}"
    keys: Collection[str] = ()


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
        self._splitter()

    def run(self, records: Sequence[Record]) -> list[Outcome]:
        """Return an outcome for each record. A bad record gets an error, and costs the others nothing."""
        outcomes = [Outcome(None, record.error) for record in records]
        documents = {}
        for index, record in enumerate(records):
            try:
                if record.content is not None:
                    documents[index] = self._parse(record, record.content)
            except ValueError as error:
                outcomes[index] = Outcome(None, str(error))
        converted = self._convert(self._splitter(), [(records[index], d) for index, d in documents.items()])
        for index, outcome in zip(documents, converted, strict=True):
            outcomes[index] = outcome
        return outcomes

    def _splitter(self) -> Splitter:
        """The model is cached, so each process loads it once."""
        from ..splitter import Splitter

        return Splitter(**self.options)

    def _parse(self, record: Record, content: str | bytes) -> _Document:
        if isinstance(content, bytes):
            row = FORMATS[record.source.format]
            return _Document(row.decode(content, self.encoding, strict=record.is_in_place), row.name)
        fields = jsonl.read_record(content)
        return _Document(fields["text"], jsonl.format_of_record(fields), content, fields)

    def _convert(self, splitter: Splitter, batch: list[tuple[Record, _Document]]) -> list[Outcome]:
        """If the batch fails, its documents are tried one by one to find which is at fault."""
        try:
            divisions = splitter.divide_many((document.content, document.format) for _, document in batch)
            return [self._write(*pair, division) for pair, division in zip(batch, divisions, strict=True)]
        except Exception as error:  # One document must not cost a run of hours.
            if len(batch) == 1:
                return [Outcome(None, str(error) if isinstance(error, ValueError) else f"failed with {error!r}")]
        return [outcome for pair in batch for outcome in self._convert(splitter, [pair])]

    def _write(self, record: Record, document: _Document, division: Division) -> Outcome:
        if self.to == "jsonl":
            text = jsonl.write_record(document.line, document.keys, record.line or record.source.name, division)
        else:
            from ..formats.writers import write

            text = write(division, self.to, self.style)
        # JSON can hold half of a surrogate pair, which goes back out as the same escape.
        return Outcome(text.encode("utf-8", "backslashreplace"))
