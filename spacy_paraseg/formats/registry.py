"""The table of input formats. Splitting, training, explaining and the command all read it.

A reader is imported when it is first used, so the table loads no library, and a format's extra is needed only for it.
"""

import pkgutil
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from functools import cache
from pathlib import PurePath
from typing import TYPE_CHECKING, Any

from .encoding import decode

if TYPE_CHECKING:
    from .readers.reading import Reading


@dataclass(frozen=True)
class Format:
    """One row of the table."""

    #: The value of `format` in Python, and of `--from` in the command.
    name: str
    #: In lower case, with the dot.
    extensions: tuple[str, ...] = ()
    #: `module:function` below `readers/`, from one document to a `Reading`. None for a format that only corpora have.
    reader: str | None = None
    _: KW_ONLY
    #: Whether the reader extracts the words and drops the rest, so that offsets index its text and not the input.
    extracts: bool = False
    #: Whether it shows an author's paragraphs, so that training and evaluation read it.
    is_corpus: bool = False
    #: Whether the reader takes bytes. Otherwise it takes a str.
    is_binary: bool = False
    #: Whether valid files hold parts of UTF-8 characters, as whisper.cpp's tokens do. They become surrogate escapes.
    has_fragments: bool = False

    def decode(self, data: bytes, encoding: str | None = None, *, strict: bool = False) -> str | bytes:
        """Turn a file's bytes into what the reader takes. `encoding` and `strict` are as for `encoding.decode`."""
        return data if self.is_binary else decode(data, encoding, strict=strict, fragments=self.has_fragments)

    def read(self, content: str | bytes) -> Reading:
        """Return the text and the hints of one document, from its bytes or from a str that is already decoded."""
        return _import_reader(self.reader)(self.decode(content) if isinstance(content, bytes) else content)


_ROWS = (
    Format("text", (".txt", ".text"), "reading:Reading", is_corpus=True),
    Format("markdown", (".md", ".markdown"), "markdown:read_markdown", is_corpus=True),
    Format("srt", (".srt",), "transcripts.subtitles:read_srt", extracts=True),
    Format("vtt", (".vtt",), "transcripts.subtitles:read_vtt", extracts=True),
    Format("whisper", (".json",), "transcripts.whisper:read_whisper", extracts=True, has_fragments=True),
    Format("aozora", (), "aozora:read_aozora", extracts=True, is_corpus=True),
    Format("livedoor", is_corpus=True),
    Format("jsonl", (".jsonl", ".ndjson"), is_corpus=True),
    Format("docbin", (".spacy",), is_corpus=True, is_binary=True),
)
FORMATS = {row.name: row for row in _ROWS}
#: The names that `split` takes for one document, and those that training takes.
DOCUMENT_FORMATS = tuple(row.name for row in _ROWS if row.reader)
CORPUS_FORMATS = tuple(row.name for row in _ROWS if row.is_corpus)


def extensions_of(names: tuple[str, ...]) -> dict[str, str]:
    """Map each extension of the named formats to its format's name."""
    return {extension: name for name in names for extension in FORMATS[name].extensions}


def extension(path: PurePath) -> str:
    """Return a file's extension in lower case, before any .gz."""
    return PurePath(path.name.lower().removesuffix(".gz")).suffix


@cache
def _import_reader(name: str) -> Callable[[Any], Reading]:
    return pkgutil.resolve_name(f"{__package__}.readers.{name}")
