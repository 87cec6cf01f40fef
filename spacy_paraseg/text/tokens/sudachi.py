"""Run Sudachi on text of any length, from any thread."""

import re
import threading
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from sudachipy import Dictionary, Morpheme, Tokenizer
from sudachipy.errors import SudachiError

# Sudachi takes 49,149 bytes at most, and is slow on long runs of one script.
CHUNK_CHARS = 2000
# Where a chunk may end, from the best place to the worst.
_CHUNK_ENDS = [re.compile(rf"(?s).*{end}") for end in ("[。．｡\n](?=\\w)", "[、，\\s]", "[をはがの]")]
_SURROGATE = re.compile("[\ud800-\udfff]")
# A Sudachi tokenizer can't be shared between threads.
_thread_local = threading.local()


class PartOfSpeech(NamedTuple):
    """A UniDic part of speech, spelled as in spaCy."""

    tag: str
    inflection: str


@cache
def _dictionary() -> Dictionary:
    return Dictionary()


@cache
def parts_of_speech() -> list[PartOfSpeech]:
    """Return the dictionary's parts of speech, indexed by `Morpheme.part_of_speech_id()`."""
    table: list[PartOfSpeech] = []
    while fields := _dictionary().pos_of(len(table)):
        tag = "-".join(field for field in fields[:4] if field != "*")
        inflection = ";".join(field for field in fields[4:] if field != "*")
        table.append(PartOfSpeech(tag, inflection))
    return table


def analyse(text: str, mode: str = "C", fields: tuple[str, ...] | None = None) -> Iterator[tuple[int, list[Morpheme]]]:
    """Analyse a text in chunks, and yield each chunk's offset and morphemes. An empty text is one empty chunk.

    `mode` is Sudachi's split mode. `fields` names the dictionary fields to load, or is None for all of them.
    """
    tokenizer = _tokenizer(mode, fields)
    start = 0
    while True:
        end, morphemes = _analyse_chunk(tokenizer, text, start, CHUNK_CHARS)
        yield start, morphemes
        if end == len(text):
            return
        start = end


def _tokenizer(mode: str, fields: tuple[str, ...] | None) -> Tokenizer:
    """Return this thread's tokenizer for these settings."""
    tokenizers = vars(_thread_local).setdefault("tokenizers", {})
    if (mode, fields) not in tokenizers:
        # SudachiPy 0.7 renamed `create` to `tokenizer`.
        create = getattr(_dictionary(), "tokenizer", None) or _dictionary().create
        tokenizers[mode, fields] = create(mode, fields=set(fields) if fields else None)
    return tokenizers[mode, fields]


def _analyse_chunk(tokenizer: Tokenizer, text: str, start: int, max_chars: int) -> tuple[int, list[Morpheme]]:
    """Analyse up to `max_chars` characters from `start`. Return where the chunk ends, and its morphemes."""
    chunk = text[start : start + max_chars]
    if start + max_chars < len(text):
        matches = (pattern.match(chunk, max_chars // 2) for pattern in _CHUNK_ENDS)
        chunk = chunk[: next((match.end() for match in matches if match), max_chars)]
    try:
        return start + len(chunk), list(tokenizer.tokenize(_SURROGATE.sub("\ufffd", chunk)))
    except SudachiError:
        if max_chars == 1:
            raise
        # Normalising can take a chunk over the limit: U+FDFA becomes 18 letters.
        return _analyse_chunk(tokenizer, text, start, max_chars // 2)
