"""A piece of speech, as a transcript gives it."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple


class Cue(NamedTuple):
    text: str
    start: float | None = None
    end: float | None = None
    speaker: str | None = None
    #: Its words, none of them blank, where the recogniser gave them.
    words: Sequence[Cue] = ()

    def word_spans(self) -> list[tuple[int, int]]:
        """Where each word stands in the text; or nothing, if they don't spell it."""
        words = ["".join(word.text.split()) for word in self.words]
        if not words or "".join(words) != "".join(self.text.split()):
            return []
        letters = [at for at, letter in enumerate(self.text) if not letter.isspace()]
        return [(letters[i], letters[j - 1] + 1) for i, j in pairwise(accumulate(map(len, words), initial=0))]
