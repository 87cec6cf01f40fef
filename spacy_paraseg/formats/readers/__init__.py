"""A reader for each format: from a document's content to the text to divide, and what its format shows of that."""

from collections.abc import Callable

from ...settings import FORMATS
from ...text.view import check_length
from .aozora import read_aozora
from .markdown import read_markdown
from .reading import Reading
from .transcripts.subtitles import read_srt, read_vtt
from .transcripts.whisper import read_whisper

_READERS: dict[str, Callable[[str], Reading]] = {
    "text": Reading,
    "markdown": read_markdown,
    "srt": read_srt,
    "vtt": read_vtt,
    "whisper": read_whisper,
    "aozora": read_aozora,
}


def read(content: str, format: str) -> Reading:
    if not isinstance(content, str):
        raise TypeError(f"text must be a str, not {type(content).__name__}")
    if format not in FORMATS:
        raise ValueError(f"format must be one of {', '.join(FORMATS)}, not {format!r}")
    check_length(content)
    return _READERS[format](content)
