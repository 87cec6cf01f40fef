"""Writing the outcomes, and reporting the documents that failed."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from ..formats.files import write_whole
from ..formats.writers.html import HEAD
from .inputs import STDIN, Input
from .job import Outcome
from .records import Record

_OPENING = {"html": HEAD.encode()}
_BETWEEN_DOCUMENTS = {"text": b"\n\n", "markdown": b"\n---\n\n"}


class _NotWholeError(Exception):
    """Leaves the target as it was."""


@dataclass
class Outputs:
    to: str
    tell: Callable[[str], None]
    #: Whether someone may be waiting for each document. Flushing wakes the reader, which costs a large job dearly.
    is_live: bool
    written: int = 0
    failed: int = 0

    def write(self, results: Iterable[tuple[Record, Outcome]], targets: Mapping[Input, Path] | None) -> None:
        """With no targets, write to standard output."""
        if targets is None:
            for document in self._documents(results, None):
                sys.stdout.buffer.write(document)
                if self.is_live:
                    sys.stdout.buffer.flush()
            sys.stdout.buffer.flush()
            return
        sources = {target: source for source, target in targets.items()}
        for target, own in groupby(results, lambda result: targets[result[0].source]):
            with suppress(_NotWholeError):
                failed = self.failed
                write_whole(target, self._documents(own, target))
                if self.failed > failed and target.is_file():
                    self._backdate(target, sources[target])

    @staticmethod
    def _backdate(target: Path, source: Input) -> None:
        """An output that lacks a record must not pass for done, so it is made no newer than its input."""
        if source.path != STDIN:
            os.utime(target, ns=(time := source.path.stat().st_mtime_ns, time))

    def _documents(self, results: Iterable[tuple[Record, Outcome]], target: Path | None) -> Iterator[bytes]:
        between, written, failed, would_lose = _OPENING.get(self.to, b""), self.written, self.failed, False
        for record, (output, fault) in results:
            if fault:
                self.failed += 1
                self.tell(f"{record.place}: {fault}")
                would_lose |= target is not None and _is_lost(record, target)
            elif record.content != "":
                self.written += 1
                yield between + output
                between = _BETWEEN_DOCUMENTS.get(self.to, b"")
        if target and self.failed > failed and (would_lose or self.written == written):
            if self.written > written:
                self.tell(f"{target}: not written, since part of its input would be lost")
            raise _NotWholeError


def _is_lost(record: Record, target: Path) -> bool:
    """Whether the target would pass for whole though its input broke off, or would replace the record's only copy."""
    is_cut_short = record.source.format == "jsonl" and record.line is None
    return is_cut_short or record.source.is_at(target)
