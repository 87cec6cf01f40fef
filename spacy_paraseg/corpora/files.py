"""Finding a corpus's files, in folders and archives, and reading each by its format."""

import codecs
import gzip
import io
import lzma
import os
import re
import tarfile
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path, PurePath
from typing import IO

from ..formats.files import MAX_DOCUMENT_BYTES, TOO_LONG, decompressed, read_bytes
from ..formats.folders import files_below, is_hidden
from ..formats.manifest import Manifests
from ..formats.readers.aozora import is_aozora
from ..formats.registry import CORPUS_FORMATS, FORMATS, extension, extensions_of
from ..models.progress import logger
from ..text.view import check_length
from .document import Document
from .records import read_docbin, read_jsonl
from .texts import is_article, read_article, read_document

Paths = str | os.PathLike[str] | Sequence[str | os.PathLike[str]]

_FORMATS = extensions_of(CORPUS_FORMATS)
_ARCHIVES = (".zip", ".tar", ".tar.gz", ".tgz")
_ARCHIVE_ERRORS = (
    tarfile.TarError,
    zipfile.BadZipFile,
    gzip.BadGzipFile,
    zlib.error,
    lzma.LZMAError,
    EOFError,
    RuntimeError,
)
_NOT_CORPUS = re.compile(r"(?i)(?:licen[cs]e|readme|changes)\.txt$")
_SPLIT = re.compile(r"(?i)(train|dev|test)\.(?:jsonl|ndjson|spacy)")


def read_documents(paths: Paths, format: str | None = None, encoding: str | None = None) -> Iterator[Document]:
    """Yield each document that has prose, from files, folders and archives. A `ValueError` names the file at fault.

    By default each file's `format` comes from its name and content, and its `encoding` is detected.
    """
    try:
        codecs.lookup(encoding or "utf-8")
    except LookupError:
        raise ValueError(f"unknown encoding {encoding!r}") from None
    for file in find_files(paths, format):
        with _naming(file):
            splits: dict[str, PurePath] = {}
            for name, stream in _members(file):
                _check_one_split(name, splits)
                with _naming(None if name is file else name), decompressed(name, stream) as content:
                    yield from (document for document in _read(name, content, format, encoding) if document.sections)


def find_files(paths: Paths, format: str | None = None) -> list[Path]:
    """Return each file of a corpus once, in the same order on every machine. Earlier outputs are left out."""
    if format not in (None, *CORPUS_FORMATS):
        raise ValueError(f"format must be one of {', '.join(CORPUS_FORMATS)}, not {format!r}")
    given = [paths] if isinstance(paths, str | os.PathLike) else paths
    return list({file.resolve(): file for path in given for file in _files_at(Path(path), format)}.values())


def _files_at(path: Path, format: str | None) -> list[Path]:
    path.stat()
    if not path.is_dir():
        if path.suffix and not (format or _format_of(path) or _is_archive(path)):
            raise ValueError(f"{path}: {path.suffix} files are not supported; if it is of a known format, name that")
        return [path]
    manifests = Manifests()
    below = [file for file in files_below(path) if not _NOT_CORPUS.match(file.name)]
    visible = [file for file in below if not manifests.is_output(file, path)]
    if below and not visible:
        raise ValueError(f"{path}: it holds only earlier outputs, such as {below[0]}; to read them, name them")
    files = [file for file in visible if _format_of(file) or _is_archive(file)]
    if not files:
        raise ValueError(f"{path}: the folder has no file to read; those end in {', '.join([*_FORMATS, *_ARCHIVES])}")
    if others := sorted(set(visible) - set(files)):
        _warn_once(f"{path}: files of other kinds are not read: {len(others):,}, such as {others[0].name}")
    splits: dict[str, PurePath] = {}
    with _naming(path):
        for file in files:
            _check_one_split(file.relative_to(path), splits)
    return files


def _check_one_split(name: PurePath, splits: dict[str, PurePath]) -> None:
    """Add a file to the `splits` seen so far, and refuse a mix of train, dev and test."""
    if split := _SPLIT.match(name.name):
        splits[split[1].lower()] = name
    if len(splits) > 1:
        names = " and ".join(map(str, splits.values()))
        raise ValueError(f"it has the splits {names}, which must not be mixed; name the file that you mean")


@lru_cache
def _warn_once(message: str) -> None:
    """A run searches its folders several times."""
    logger.warning(message)


def _is_wanted(name: PurePath) -> bool:
    return bool(_format_of(name)) and not is_hidden(name) and not _NOT_CORPUS.match(name.name)


def _is_archive(path: Path) -> bool:
    return path.name.lower().endswith(_ARCHIVES)


def _format_of(name: PurePath) -> str | None:
    return _FORMATS.get(extension(name))


def _members(file: Path) -> Iterator[tuple[PurePath, IO[bytes]]]:
    """The file itself or, with nothing written to disk, the files in an archive."""
    if not _is_archive(file):
        with file.open("rb") as stream:
            yield file, stream
    elif file.suffix.lower() == ".zip":
        with zipfile.ZipFile(file) as folder:
            names = sorted(name for name in folder.namelist() if _is_wanted(PurePath(name)))
            for member in map(folder.getinfo, names):
                # zipfile expands bzip2 and LZMA with no bound, however little is read.
                is_streamed = member.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
                if member.file_size > MAX_DOCUMENT_BYTES and not is_streamed:
                    raise ValueError(f"{member.filename}: {TOO_LONG}")
                yield PurePath(member.filename), folder.open(member)
    else:
        with tarfile.open(file) as tape:
            wanted = (member for member in tape if member.isfile() and _is_wanted(PurePath(member.name)))
            yield from ((PurePath(member.name), s) for member in wanted if (s := tape.extractfile(member)))


def _read(name: PurePath, stream: io.BufferedIOBase, format: str | None, encoding: str | None) -> Iterable[Document]:
    kind = format or _format_of(name) or "text"
    if kind == "jsonl":
        return read_jsonl(stream, encoding)
    if kind == "docbin":
        return read_docbin(stream)
    content = FORMATS[kind].decode(read_bytes(stream), encoding)
    if isinstance(content, str):
        check_length(content)
        # These two share the extension of plain text.
        if kind == "text" and not format:
            kind = "livedoor" if is_article(content) else "aozora" if is_aozora(content) else "text"
        if kind == "livedoor":
            return [read_article(content, genre=re.sub(r"-\d+$", "", name.stem))]
    return [read_document(content, kind)]


@contextmanager
def _naming(name: PurePath | None) -> Iterator[None]:
    """Turn an error in reading into a `ValueError` that starts with the file's name."""
    prefix = f"{name}: " if name else ""
    try:
        yield
    except _ARCHIVE_ERRORS as error:
        raise ValueError(f"{prefix}the archive is damaged or locked ({str(error).splitlines()[0]})") from error
    except UnicodeDecodeError as error:
        raise ValueError(f"{prefix}not {error.encoding} text; if it is in another encoding, give --encoding") from error
    except ValueError as error:
        raise ValueError(f"{prefix}{error}") from error
