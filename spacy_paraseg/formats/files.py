"""Reading bytes as text, and writing a file whole or not at all."""

import os
import re
import shutil
import tempfile
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO

import charset_normalizer

from ..text.view import MAX_DOCUMENT_CHARS
from .folders import is_gzipped

_MAX_DOCUMENT_BYTES = 4 * MAX_DOCUMENT_CHARS + 4
_JAPANESE = re.compile("[\u3000-\u30ff\u4e00-\u9fff\uff01-\uff9f]")
# Binary files have NULs, and ISO-2022-JP has this escape. Both would pass for ASCII.
_NOT_TEXT = re.compile("\0|\x1b\\$[B@]")


def read_text(stream: IO[bytes], encoding: str | None) -> str:
    return decode(read_bytes(stream), encoding)


def read_bytes(stream: IO[bytes]) -> bytes:
    data = stream.read(_MAX_DOCUMENT_BYTES + 1)
    if len(data) > _MAX_DOCUMENT_BYTES:
        raise ValueError(f"the text is over the limit of {MAX_DOCUMENT_CHARS:,} characters")
    return data


def decode(data: bytes, encoding: str | None) -> str:
    """The text without its byte order mark. Line ends stay as they are."""
    if encoding:
        return data.decode(encoding).removeprefix("\ufeff")
    # UTF-8, whole or damaged, is often valid Shift_JIS too, and would come out garbled.
    as_utf8 = data.decode("utf-8", "ignore")
    bad_bytes = len(data) - len(as_utf8.encode())
    is_utf8 = not bad_bytes or bad_bytes <= sum(1 for _ in _JAPANESE.finditer(as_utf8))
    encodings = ["utf_8"] if is_utf8 else ["utf_16", "cp932", "euc_jp"]
    best = charset_normalizer.from_bytes(data, cp_isolation=encodings, threshold=1.0, preemptive_behaviour=False).best()
    if best is None and is_utf8:
        raise ValueError("not text that can be read whole: it is UTF-8 with a damaged byte")
    if best is None or _NOT_TEXT.search(text := str(best)):
        raise ValueError("not text in UTF-8, UTF-16, Shift_JIS or EUC-JP; for another encoding, give --encoding")
    return text.removeprefix("\ufeff")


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
