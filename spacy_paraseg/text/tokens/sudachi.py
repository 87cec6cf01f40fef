"""Sudachi on text of any length, from any thread."""

import re
import threading
from collections.abc import Iterator
from functools import cache

from sudachipy import Dictionary, Morpheme, Tokenizer
from sudachipy.errors import SudachiError

# Sudachi takes 49,149 bytes at most, and is slow on long runs of one script.
CHUNK_CHARS = 2000
_CHUNK_ENDS = [re.compile(rf"(?s).*{end}") for end in ("[。．｡\n](?=\\w)", "[、，\\s]", "[をはがの]")]
_SURROGATE = re.compile("[\ud800-\udfff]")
# Without the normalised form, Sudachi joins numerals differently.
_LEAN_FIELDS = frozenset({"surface", "pos", "normalized_form", "dictionary_form"})
_this_thread = threading.local()


@cache
def _dictionary() -> Dictionary:
    return Dictionary()


@cache
def parts_of_speech() -> list[tuple[str, str]]:
    """The tag and the inflection, as spaCy spells them, for each of Sudachi's part-of-speech ids."""
    table: list[tuple[str, str]] = []
    while fields := _dictionary().pos_of(len(table)):
        table.append(("-".join(f for f in fields[:4] if f != "*"), ";".join(f for f in fields[4:] if f != "*")))
    return table


def analyse(text: str, mode: str = "C", *, lean: bool = True) -> Iterator[tuple[int, list[Morpheme]]]:
    """Yield each chunk's offset and morphemes. Lean morphemes have no reading and can't be split."""
    tokenizers = vars(_this_thread)
    key = f"{mode}{lean}"
    if key not in tokenizers:
        tokenizers[key] = _dictionary().create(mode, fields=set(_LEAN_FIELDS) if lean else None)
    start = 0
    while start < len(text):
        chunk, morphemes = _first_chunk(tokenizers[key], text, start, CHUNK_CHARS)
        yield start, morphemes
        start += len(chunk)


def _first_chunk(tokenizer: Tokenizer, text: str, start: int, size: int) -> tuple[str, list[Morpheme]]:
    chunk = text[start : start + size]
    if start + size < len(text):
        ends = (pattern.match(chunk, size // 2) for pattern in _CHUNK_ENDS)
        chunk = chunk[: next((end.end() for end in ends if end), size)]
    try:
        return chunk, list(tokenizer.tokenize(_SURROGATE.sub("\ufffd", chunk)))
    except SudachiError:
        if size == 1:
            raise
        # Normalising can take a chunk over the limit: U+FDFA becomes 18 letters.
        return _first_chunk(tokenizer, text, start, size // 2)
