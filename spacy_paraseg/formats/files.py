"""Reading bytes as text, and writing a file whole or not at all."""

import os
import shutil
import tempfile
from collections.abc import Iterable
from pathlib import Path

import charset_normalizer

_JAPANESE_ENCODINGS = ["utf_8", "utf_16", "cp932", "euc_jp"]


def decode_text(data: bytes, encoding: str | None) -> str:
    """Decode a text file, without its byte order mark. Line ends stay as they are."""
    if encoding:
        return data.decode(encoding).removeprefix("\ufeff")
    best = charset_normalizer.from_bytes(
        data, cp_isolation=_JAPANESE_ENCODINGS, threshold=1.0, preemptive_behaviour=False
    ).best()
    if best is None or "\0" in (text := str(best)):
        raise ValueError(
            "not text in UTF-8, UTF-16, Shift_JIS or EUC-JP; if it is in another encoding, give --encoding"
        )
    return text.removeprefix("\ufeff")


def write_whole(path: Path, chunks: Iterable[bytes]) -> None:
    """Replace a file only once all of its content is on disk, so that it may also be the input."""
    if path.exists() and not path.is_file():
        # A pipe or a device can only be written to.
        with path.open("wb") as stream:
            stream.writelines(chunks)
        return
    target = path.resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".paraseg-") as folder:
        draft = Path(folder, target.name)
        with draft.open("wb") as file:
            file.writelines(chunks)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
