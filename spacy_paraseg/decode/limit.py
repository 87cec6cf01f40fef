"""The hard limit on a segment, in characters, in tokens, or in both."""

import numpy as np

from ..arrays import Ints
from ..settings import Settings
from .counting import token_counter


class Limit:
    """Offsets index the text."""

    def __init__(self, text: str, settings: Settings) -> None:
        self._text = text
        self._chars = min(settings.max_chars or len(text), len(text))
        self._tokens = settings.max_tokens
        self._counts: dict[tuple[int, int], int] = {}
        if self._tokens:
            self._count = token_counter(settings.tokenizer)
            # A model adds its own marks to every text, and they count once in each segment.
            self._marks = self._count("")
            if self._tokens <= self._marks:
                raise ValueError(f"max_tokens must be above {self._marks}, which the tokenizer adds to any text")
            self._tokens -= self._marks

    @classmethod
    def of(cls, text: str, settings: Settings) -> Limit | None:
        return cls(text, settings) if settings.limits else None

    def allows(self, start: int, end: int) -> bool:
        return end - start <= self._chars and not (self._tokens and self._tokens_in(start, end) > self._tokens)

    def room(self, start: int, end: int) -> int:
        """About how many characters of a range that is over the limit would fit. It is fewer than the range has."""
        tokens = self._tokens_in(start, end) if self._tokens and end - start <= self._chars else 0
        return max(1, (end - start) * (self._tokens or 0) // tokens if tokens else self._chars)

    def reach(self, starts: Ints, ends: list[int]) -> Ints:
        """For each unit, the first that would not fit in a segment with it. For tokens this is an estimate."""
        reach = np.searchsorted(ends, starts + self._chars, side="right")
        if self._tokens:
            firsts = starts.tolist()
            before = np.cumsum([0, *map(self._tokens_in, firsts[:-1], firsts[1:], strict=False)])
            through = np.maximum.accumulate(before + list(map(self._tokens_in, firsts, ends, strict=False)))
            reach = np.minimum(reach, through.searchsorted(before + self._tokens, side="right"))
        return reach

    def tighten(self, reach: Ints, starts: list[int], ends: list[int]) -> Ints:
        """The same by counting, which is slower but holds whatever the tokenizer."""
        exact, j = reach.copy(), 0
        for i, most in enumerate(reach.tolist()):
            j = max(j, i + 1)
            while j < most and self.allows(starts[i], ends[j]):
                j += 1
            exact[i] = j
        return exact

    def _tokens_in(self, start: int, end: int) -> int:
        if (start, end) not in self._counts:
            self._counts[start, end] = max(0, self._count(self._text[start:end]) - self._marks)
        return self._counts[start, end]
