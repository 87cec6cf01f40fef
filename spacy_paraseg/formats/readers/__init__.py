"""A reader for each format: from a document's content to the text to divide, and hints about its structure."""

from ...text.view import check_length
from ..registry import DOCUMENT_FORMATS, FORMATS
from .reading import Reading


def read(content: str | bytes, format: str) -> Reading:
    """Return the text and the hints of one document. `content` is bytes for a binary format, and otherwise a str."""
    if format not in DOCUMENT_FORMATS:
        raise ValueError(f"format must be one of {', '.join(DOCUMENT_FORMATS)}, not {format!r}")
    row = FORMATS[format]
    if not isinstance(content, bytes if row.is_binary else str):
        raise TypeError(f"text must be {'bytes' if row.is_binary else 'a str'}, not {type(content).__name__}")
    if isinstance(content, str):
        check_length(content)
    return row.read(content)
