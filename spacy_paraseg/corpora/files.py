"""Finding a corpus's files, in folders and archives, and reading each by its format."""

import codecs
import gzip
import os
import re
import tarfile
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path, PurePath
from typing import IO

from ..formats.files import read_text
from ..formats.folders import files_below, is_gzipped, is_hidden
from ..formats.readers.aozora import is_aozora
from ..formats.registry import CORPUS_FORMATS, extension, extensions_of
from ..models.progress import logger
from .document import Document
from .markdown import read_markdown
from .records import read_docbin, read_jsonl
from .texts import is_article, read_article, read_plain, read_work

Paths = str | os.PathLike[str] | Sequence[str | os.PathLike[str]]

_FORMATS = extensions_of(CORPUS_FORMATS)
_ARCHIVES = (".zip", ".tar", ".tar.gz", ".tgz")
_NOT_CORPUS = re.compile(r"(?i)(?:licen[cs]e|readme|changes)\.txt$")
_SPLIT = re.compile(r"(?i)(train|dev|test)\.(?:jsonl|ndjson|spacy)")


def read_documents(paths: Paths, format: str | None = None, encoding: str | None = None) -> Iterator[Document]:
    """Yield each document that has prose. A `ValueError` names the file."""
    try:
        codecs.lookup(encoding or "utf-8")
    except LookupError:
        raise ValueError(f"unknown encoding {encoding!r}") from None
    for file in find_files(paths, format):
        with _naming(file):
            splits: dict[str, PurePath] = {}
            for name, stream in _members(file):
                _note_split(name, splits)
                with _naming(None if name is file else name):
                    yield from (document for document in _read(name, stream, format, encoding) if document.sections)


def find_files(paths: Paths, format: str | None = None) -> list[Path]:
    """Each file once, in an order that is the same on every machine."""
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
    visible = [file for file in files_below(path) if not _NOT_CORPUS.match(file.name)]
    files = [file for file in visible if _format_of(file) or _is_archive(file)]
    if not files:
        raise ValueError(f"{path}: the folder has no file to read; those end in {', '.join([*_FORMATS, *_ARCHIVES])}")
    if others := sorted(set(visible) - set(files)):
        _mention(f"{path}: files of other kinds are not read: {len(others):,}, such as {others[0].name}")
    splits: dict[str, PurePath] = {}
    with _naming(path):
        for file in files:
            _note_split(file.relative_to(path), splits)
    return files


def _note_split(name: PurePath, splits: dict[str, PurePath]) -> None:
    if split := _SPLIT.match(name.name):
        splits[split[1].lower()] = name
    if len(splits) > 1:
        names = " and ".join(map(str, splits.values()))
        raise ValueError(f"it has the splits {names}, which must not be mixed; name the file that you mean")


@lru_cache
def _mention(message: str) -> None:
    """Once, though a run looks through its folders several times."""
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
            yield from ((PurePath(name), folder.open(name)) for name in names)
    else:
        with tarfile.open(file) as tape:
            wanted = (member for member in tape if member.isfile() and _is_wanted(PurePath(member.name)))
            yield from ((PurePath(member.name), s) for member in wanted if (s := tape.extractfile(member)))


def _read(name: PurePath, stream: IO[bytes], format: str | None, encoding: str | None) -> Iterator[Document]:
    content: IO[bytes] = gzip.open(stream) if is_gzipped(name) else stream  # type: ignore[assignment]  # noqa: SIM115
    kind = format or _format_of(name)
    if kind == "jsonl":
        return read_jsonl(content, encoding)
    if kind == "docbin":
        return read_docbin(content)
    text = read_text(content, encoding)
    if not format and kind != "markdown":
        kind = "livedoor" if is_article(text) else "aozora" if is_aozora(text) else "text"
    if kind == "livedoor":
        return iter([read_article(text, genre=re.sub(r"-\d+$", "", name.stem))])
    return iter([{"markdown": read_markdown, "aozora": read_work}.get(kind or "", read_plain)(text)])


@contextmanager
def _naming(name: PurePath | None) -> Iterator[None]:
    prefix = f"{name}: " if name else ""
    try:
        yield
    except (tarfile.TarError, zipfile.BadZipFile, gzip.BadGzipFile, zlib.error, EOFError, RuntimeError) as error:
        raise ValueError(f"{prefix}the archive is damaged or locked ({str(error).splitlines()[0]})") from error
    except UnicodeDecodeError as error:
        raise ValueError(f"{prefix}not {error.encoding} text; if it is in another encoding, give --encoding") from error
    except ValueError as error:
        raise ValueError(f"{prefix}{error}") from error
