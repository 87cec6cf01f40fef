"""JSON Lines and DocBin, which hold many documents to a file."""

import io
import json
import zlib
from bisect import bisect_right
from collections.abc import Iterator
from itertools import pairwise
from typing import IO, Any

from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from ..pipeline.attributes import PARAGRAPHS, TOPICS
from .document import Document, Section, one_line
from .markdown import read_markdown
from .texts import read_plain

_EXPECTED = 'expected JSON with "text", or with "sections" that each have a list of "paragraphs"'
_TEXT_READERS = {"text": read_plain, "markdown": read_markdown}


def read_jsonl(stream: IO[bytes], encoding: str | None) -> Iterator[Document]:
    with io.TextIOWrapper(stream, encoding or "utf-8") as lines:
        for number, line in enumerate(lines, 1):
            try:
                if line := line.lstrip("\ufeff").strip():
                    yield _record(json.loads(line))
            except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
                raise ValueError(f"line {number}: {_EXPECTED}") from error


def _record(record: Any) -> Document:
    if "sections" not in record:
        document = _TEXT_READERS[record.get("format") or "text"](record["text"])
        sections = [section._replace(label=_label(record)) for section in document.sections]
    else:
        sections = [Section(_paragraphs(section), _label(section) or _label(record)) for section in record["sections"]]
    document = Document([section for section in sections if section.paragraphs])
    # JSON can hold half of a surrogate pair, and a Doc can't.
    document.text.encode()
    return document


def _paragraphs(section: Any) -> list[str]:
    if not isinstance(section["paragraphs"], list):
        raise TypeError("paragraphs is not a list")
    return list(filter(None, map(one_line, section["paragraphs"])))


def _label(holder: Any) -> str:
    return "" if holder.get("genre") is None else str(holder["genre"])


def read_docbin(stream: IO[bytes]) -> Iterator[Document]:
    try:
        yield from map(read_doc, DocBin().from_bytes(stream.read()).get_docs(Vocab()))
    except (ValueError, KeyError, TypeError, zlib.error) as error:
        raise ValueError("not a DocBin that can be read") from error


def read_doc(doc: Doc) -> Document:
    """Its span groups give its paragraphs and topics. If it has neither, it is read as plain text."""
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
