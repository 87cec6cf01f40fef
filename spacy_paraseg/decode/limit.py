"""The hard limit on a segment's size, in characters, in tokens, or in both."""

import numpy as np

from ..arrays import Ints
from ..settings import Settings
from .counting import token_counter


class Limit:
    """Checks spans of one text against `max_chars` and `max_tokens`. All offsets index that text."""

    def __init__(self, text: str, settings: Settings) -> None:
        self._text = text
        self._max_chars = min(settings.max_chars or len(text), len(text))
        self._max_tokens = settings.max_tokens
        self._token_counts: dict[tuple[int, int], int] = {}
        if self._max_tokens:
            self._count_tokens = token_counter(settings.tokenizer)
            # A tokenizer's special tokens, such as [CLS], count once in each segment.
            self._special_tokens = self._count_tokens("")
            if self._max_tokens <= self._special_tokens:
                raise ValueError(
                    f"max_tokens must be above {self._special_tokens}, which the tokenizer adds to any text"
                )
            self._max_tokens -= self._special_tokens

    @classmethod
    def of(cls, text: str, settings: Settings) -> Limit | None:
        """Return the limit for a text, or None if the settings have none."""
        return cls(text, settings) if settings.limits else None

    def allows(self, start: int, end: int) -> bool:
        """Whether the span is within the limit."""
        if end - start > self._max_chars:
            return False
        return not self._max_tokens or self._tokens_in(start, end) <= self._max_tokens

    def chars_that_fit(self, start: int, end: int) -> int:
        """Estimate how many characters of a span that is over the limit would fit. It is fewer than the span has."""
        if self._max_tokens and end - start <= self._max_chars and (tokens := self._tokens_in(start, end)):
            return max(1, (end - start) * self._max_tokens // tokens)
        return max(1, self._max_chars)

    def reach(self, starts: Ints, ends: list[int]) -> Ints:
        """For each unit, given their spans, the index of the first that would not fit in a segment that it starts.

        For tokens this is an estimate, from the sum of each unit's own count.
        """
        reach = np.searchsorted(ends, starts + self._max_chars, side="right")
        if self._max_tokens:
            firsts = starts.tolist()
            tokens_before = np.cumsum([0, *map(self._tokens_in, firsts[:-1], firsts[1:], strict=True)])
            own_tokens = list(map(self._tokens_in, firsts, ends, strict=True))
            tokens_through = np.maximum.accumulate(tokens_before + own_tokens)
            reach = np.minimum(reach, tokens_through.searchsorted(tokens_before + self._max_tokens, side="right"))
        return reach

    def exact_reach(self, estimate: Ints, starts: list[int], ends: list[int]) -> Ints:
        """Lower an estimate of `reach` by counting whole segments, which is slower but holds for any tokenizer."""
        exact, j = estimate.copy(), 0
        for i, most in enumerate(estimate.tolist()):
            j = max(j, i + 1)
            while j < most and self.allows(starts[i], ends[j]):
                j += 1
            exact[i] = j
        return exact

    def _tokens_in(self, start: int, end: int) -> int:
        """The span's tokens, without the special ones."""
        if (start, end) not in self._token_counts:
            count = self._count_tokens(self._text[start:end]) - self._special_tokens
            self._token_counts[start, end] = max(0, count)
        return self._token_counts[start, end]
