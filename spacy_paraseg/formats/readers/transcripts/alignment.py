"""Aligning a recogniser's timed words with its text, from which they may differ in punctuation, case and spaces."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from ....text.marks import OPENERS
from .cue import Cue

_MAX_SKIPPED_LETTERS = 500


class AlignedWord(NamedTuple):
    """A word and its character offsets in the text."""

    start: int
    end: int
    word: Cue


def align_words(text: str, words: Sequence[Cue]) -> list[AlignedWord]:
    """Locate `words` in `text`, in order. The spans cover the whole text but for the spaces between them.

    Words that are not in the text are left out. Punctuation and unmatched text join the word before them. The result is
    empty if the words account for less than half of the text.
    """
    if not words:
        return []
    offsets = [offset for offset, character in enumerate(text) if character.isalnum()]
    letters = _letters(text)
    words = _merge_punctuation(words)
    keys = [_letters(word.text) for word in words]
    found: list[tuple[int, Cue]] = []
    position = matched = 0
    for word, (key, next_key) in zip(words, pairwise([*keys, ""]), strict=True):
        if not letters.startswith(key, position):
            # Text is skipped only if the next word matches too, since a short word can match by chance.
            ahead = letters.find(key + next_key, position, position + _MAX_SKIPPED_LETTERS)
            if ahead < 0:
                continue
            position = ahead
        found.append((_include_openers(text, offsets[position]) if found else 0, word))
        position += len(key)
        matched += len(key)
    if not found or 2 * matched < len(letters):
        return []
    ends = [start for start, _ in found[1:]] + [len(text)]
    return [
        AlignedWord(start, start + len(text[start:end].rstrip()), word)
        for (start, word), end in zip(found, ends, strict=True)
    ]


def _letters(text: str) -> str:
    """The letters and digits in lower case, one character for each."""
    return "".join(character.lower()[0] for character in text if character.isalnum())


def _merge_punctuation(words: Sequence[Cue]) -> list[Cue]:
    """Drop the words that are only punctuation. A closing mark passes its end time to the word before it."""
    merged: list[Cue] = []
    for word in words:
        if _letters(word.text):
            merged.append(word)
        elif merged and word.end is not None and word.text.strip() not in OPENERS:
            merged[-1] = merged[-1]._replace(end=word.end)
    return merged


def _include_openers(text: str, start: int) -> int:
    """Move a word's start back over the opening brackets before it."""
    while text[start - 1] in OPENERS:
        start -= 1
    return start
