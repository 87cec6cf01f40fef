"""Reading a file within the size limit, and writing a file whole or not at all."""

import gzip
import io
import os
import shutil
import sys
import tempfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path, PurePath
from typing import IO, Any

from ..settings import MAX_DOCUMENT_CHARS
from .encoding import decode

#: The name of standard input and standard output.
STANDARD = Path("-")
MAX_DOCUMENT_BYTES = 4 * MAX_DOCUMENT_CHARS + 4
TOO_LONG = f"the text is over the limit of {MAX_DOCUMENT_CHARS:,} characters"


def is_gzipped(name: PurePath) -> bool:
    return name.suffix.lower() == ".gz"


def open_input(path: Path) -> IO[bytes]:
    """Open a file, or standard input for `-`."""
    if path != STANDARD:
        return path.open("rb")
    if sys.stdin is None:
        raise OSError("standard input is closed")
    return sys.stdin.buffer


def standard_output() -> IO[bytes]:
    if sys.stdout is None:
        raise OSError("standard output is closed")
    return sys.stdout.buffer


def is_standard_output(path: Path) -> bool:
    """Whether the path is `-`, or the file that standard output is redirected to."""
    return path == STANDARD or (sys.stdout is not None and path.exists() and os.path.samestat(path.stat(), os.fstat(1)))


@contextmanager
def decompressed(name: PurePath, stream: Any) -> Iterator[io.BufferedIOBase]:
    """Yield the stream, through gzip if its name ends in .gz. Damaged compression raises a `ValueError`."""
    if not is_gzipped(name):
        yield stream
        return
    try:
        with gzip.open(stream) as content:
            yield content
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise ValueError(f"the gzip file is damaged ({error})") from error


def read_bytes(stream: io.BufferedIOBase) -> bytes:
    """Read one document. No more than the limit is ever held, however far a compressed file expands."""
    data = stream.read(MAX_DOCUMENT_BYTES + 1)
    if len(data) > MAX_DOCUMENT_BYTES:
        raise ValueError(TOO_LONG)
    return data


def read_text(stream: io.BufferedIOBase, encoding: str | None) -> str:
    return decode(read_bytes(stream), encoding)


def write_whole(path: Path, chunks: Iterable[bytes], before_replacing: Callable[[Path], None] | None = None) -> None:
    """Write a file, through gzip if its name ends in .gz. It is replaced only once all of `chunks` is on disk.

    `before_replacing` is called with the finished draft.
    """
    chunks = _gzipped(chunks) if is_gzipped(path) else chunks
    if path.exists() and not path.is_file():
        # A pipe or a device can only be written to.
        with path.open("wb") as stream:
            stream.writelines(chunks)
        return
    target = path.resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    # The content waits in a file with no name, so a run that is killed meanwhile leaves nothing behind.
    with tempfile.TemporaryFile(dir=target.parent) as waiting:
        waiting.writelines(chunks)
        waiting.seek(0)
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".paraseg-") as folder:
            draft = Path(folder, target.name)
            with draft.open("wb") as file:
                shutil.copyfileobj(waiting, file)
                file.flush()
                os.fsync(file.fileno())
            if before_replacing:
                before_replacing(draft)
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)


def _gzipped(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """The header has no date, so the same content gives the same bytes."""
    compressor = zlib.compressobj(wbits=zlib.MAX_WBITS + 16)
    yield from map(compressor.compress, chunks)
    yield compressor.flush()
