"""JSON Lines and DocBin, which hold many documents to a file."""

import io
import zlib
from bisect import bisect_right
from collections.abc import Iterator
from itertools import chain, pairwise
from typing import Any

from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from ..formats.files import MAX_DOCUMENT_BYTES
from ..formats.jsonl import format_of_record, parse_json, read_lines
from ..pipeline.attributes import PARAGRAPHS, TOPICS
from ..text.view import check_length
from .document import Document, Section, one_line
from .texts import read_document, read_plain

_EXPECTED = 'expected JSON with "text", or with "sections" that each have a list of "paragraphs"'
_NOT_DOCBIN = "not a DocBin that can be read"
# Far more than a DocBin of real text does.
_MAX_EXPANSION = 100
_BLOCK_BYTES = 1 << 14


def read_jsonl(stream: io.BufferedIOBase, encoding: str | None) -> Iterator[Document]:
    """Yield the document on each line. A `ValueError` names the first bad line."""
    for number, text, problem in chain.from_iterable(read_lines(stream, encoding)):
        if problem:
            raise ValueError(f"line {number}: {problem}")
        try:
            yield _record(parse_json(text))
        except (KeyError, TypeError, AttributeError, UnicodeError) as error:
            raise ValueError(f"line {number}: {_EXPECTED}") from error
        except ValueError as error:
            raise ValueError(f"line {number}: {error}") from error


def _record(record: Any) -> Document:
    if "sections" not in record:
        document = read_document(record["text"], format_of_record(record))
        sections = [section._replace(label=_label(record)) for section in document.sections]
    else:
        sections = [Section(_paragraphs(section), _label(section) or _label(record)) for section in record["sections"]]
    document = Document([section for section in sections if section.paragraphs])
    # JSON can hold half of a surrogate pair, and a Doc can't.
    document.text.encode()
    check_length(document.text)
    return document


def _paragraphs(section: Any) -> list[str]:
    if not isinstance(section["paragraphs"], list):
        raise TypeError("paragraphs is not a list")
    return list(filter(None, map(one_line, section["paragraphs"])))


def _label(holder: Any) -> str:
    return "" if holder.get("genre") is None else str(holder["genre"])


def read_docbin(stream: io.BufferedIOBase) -> Iterator[Document]:
    """Yield each Doc as a document."""
    data = _read_compressed(stream)
    try:
        yield from map(read_doc, DocBin().from_bytes(data).get_docs(Vocab()))
    except (ValueError, KeyError, TypeError) as error:
        raise ValueError(_NOT_DOCBIN) from error


def _read_compressed(stream: io.BufferedIOBase) -> bytes:
    """A DocBin's bytes. spaCy expands them all at once, so their expanded size is first counted block by block."""
    data, expanded, decompressor = bytearray(), 0, zlib.decompressobj()
    while not decompressor.eof and (block := stream.read(_BLOCK_BYTES)):
        data += block
        try:
            expanded += len(decompressor.decompress(block))
        except zlib.error as error:
            raise ValueError(_NOT_DOCBIN) from error
        if expanded > max(MAX_DOCUMENT_BYTES, _MAX_EXPANSION * len(data)):
            raise ValueError(f"the DocBin expands more than {_MAX_EXPANSION} times, which is over the limit")
    return bytes(data)


def read_doc(doc: Doc) -> Document:
    """Return a Doc as a document: by its span groups of paragraphs and topics or, with neither, as plain text."""
    text = doc.text
    if not (doc.spans.get(PARAGRAPHS) or doc.spans.get(TOPICS)):
        return read_plain(text)
    labels = {0: ""} | dict(sorted((span.start_char, span.label_) for span in doc.spans.get(TOPICS, ())))
    topic_starts, sections = list(labels), [Section([], label) for label in labels.values()]
    starts = sorted({*labels, *(span.start_char for span in doc.spans.get(PARAGRAPHS, ()))})
    for start, end in pairwise([*starts, len(text)]):
        paragraphs = (
            [one_line(text[start:end])] if doc.spans.get(PARAGRAPHS) else read_plain(text[start:end]).paragraphs
        )
        sections[bisect_right(topic_starts, start) - 1].paragraphs.extend(filter(None, paragraphs))
    return Document([section for section in sections if section.paragraphs])
