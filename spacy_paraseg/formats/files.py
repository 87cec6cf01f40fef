"""Reading bytes as text, and writing a file whole or not at all."""

import os
import shutil
import tempfile
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO

from ..text.view import MAX_DOCUMENT_CHARS
from .encoding import decode
from .folders import is_gzipped

_MAX_DOCUMENT_BYTES = 4 * MAX_DOCUMENT_CHARS + 4


def read_text(stream: IO[bytes], encoding: str | None) -> str:
    return decode(read_bytes(stream), encoding)


def read_bytes(stream: IO[bytes]) -> bytes:
    data = stream.read(_MAX_DOCUMENT_BYTES + 1)
    if len(data) > _MAX_DOCUMENT_BYTES:
        raise ValueError(f"the text is over the limit of {MAX_DOCUMENT_CHARS:,} characters")
    return data


def write_whole(path: Path, chunks: Iterable[bytes]) -> None:
    """Replace a file only once all of its content is on disk, so that it may also be the input."""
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
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)


def _gzipped(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """With no date in its header, so the same content gives the same bytes."""
    compressor = zlib.compressobj(wbits=zlib.MAX_WBITS + 16)
    yield from map(compressor.compress, chunks)
    yield compressor.flush()
