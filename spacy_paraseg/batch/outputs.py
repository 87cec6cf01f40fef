"""Writing the outcomes, and reporting the documents that failed."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby

from ..formats.files import STANDARD, standard_output, write_whole
from ..formats.manifest import Manifests
from .inputs import Input
from .job import Outcome
from .records import Record
from .targets import Target

_BETWEEN_DOCUMENTS = {"text": b"\n\n", "markdown": b"\n---\n\n"}


class _IncompleteError(Exception):
    """Abandons a file's draft, so that the target stays as it was."""


@dataclass
class Outputs:
    """Writes a run's documents in the format `to`, and counts them. `warn` is given a line for each error."""

    to: str
    warn: Callable[[str], None]
    written: int = 0
    failed: int = 0

    def write_standard_output(self, results: Iterable[tuple[Record, Outcome]]) -> None:
        stream = standard_output()
        for chunk in self._chunks(results, None):
            if chunk:
                stream.write(chunk)
            else:
                stream.flush()
        stream.flush()

    def write_files(self, results: Iterable[tuple[Record, Outcome]], targets: Mapping[Input, Target]) -> None:
        manifests = Manifests()
        sources = {target: source for source, target in targets.items()}
        for target, group in groupby(results, lambda result: targets[result[0].source]):
            source, failed, chunks = sources[target], self.failed, self._chunks(group, target)
            with suppress(_IncompleteError):
                if target.manifest_folder and not target.is_in_place:
                    manifests.write(target.path, chunks, target.manifest_folder, source.path.parent)
                else:
                    write_whole(target.path, chunks)
                if self.failed > failed and target.path.is_file() and source.path != STANDARD:
                    # An output that lacks a record is dated as its input, so that --skip-done does it again.
                    modified = source.path.stat().st_mtime_ns
                    os.utime(target.path, ns=(modified, modified))

    def _chunks(self, results: Iterable[tuple[Record, Outcome]], target: Target | None) -> Iterator[bytes]:
        """The bytes of one output. A marker gives an empty chunk, which is a good time to flush."""
        separator = _page_head() if self.to == "html" else b""
        written_before, failed_before, would_lose_input = self.written, self.failed, False
        for record, (output, error) in results:
            if error:
                self.failed += 1
                self.warn(f"{record.place}: {error}")
                is_truncated = record.source.format == "jsonl" and record.line is None
                would_lose_input |= is_truncated or bool(target and record.source.is_same_file(target.path))
            elif output is None:
                yield b""
            else:
                self.written += 1
                yield separator + output
                separator = _BETWEEN_DOCUMENTS.get(self.to, b"")
        is_empty = self.written == written_before
        if target and self.failed > failed_before and (would_lose_input or is_empty):
            if not is_empty:
                self.warn(f"{target.path}: not written, since part of its input would be lost")
            raise _IncompleteError


def _page_head() -> bytes:
    # The writers import spaCy, which this process may not otherwise need.
    from ..formats.writers.html import HEAD

    return HEAD.encode()
