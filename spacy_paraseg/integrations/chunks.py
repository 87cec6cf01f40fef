"""Topics packed to a size, which is what both adapters give."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from ..api import ModelName, Splitter
from ..decode.counting import token_counter
from ..settings import is_whole_number

Span = tuple[int, int]


@dataclass(frozen=True)
class Chunker:
    """Sizes are in characters or, given a `tokenizer`, in its tokens."""

    chunk_size: int
    chunk_overlap: int
    tokenizer: Any
    pack: bool
    format: str
    model: ModelName

    def __post_init__(self) -> None:
        size, overlap = self.chunk_size, self.chunk_overlap
        if not (is_whole_number(size, 1) and is_whole_number(overlap, 0) and overlap < size):
            raise ValueError(
                f"chunk_size must be above chunk_overlap, and that 0 or more, not {size!r} and {overlap!r}"
            )
        if self.format not in ("text", "markdown"):
            raise ValueError(f"format must be text or markdown, not {self.format!r}")
        self._splitter(size - overlap)

    def spans(self, text: str, beside: str = "") -> list[Span]:
        """Where each chunk starts and ends. `beside` is text that is embedded with each, and takes up room."""
        count = len if self.tokenizer is None else token_counter(self.tokenizer)
        size = self.chunk_size - (count(beside) - (marks := count("")))
        if beside and size - self.chunk_overlap <= marks:
            raise ValueError(f"the metadata alone fills chunk_size ({self.chunk_size}); exclude some, or raise that")
        division = self._splitter(size - self.chunk_overlap).divide(text, self.format)
        spans: list[Span] = []
        for segment in division.topics or division.paragraphs:
            joins = self.pack and spans and count(text[spans[-1][0] : segment.end]) <= size - self.chunk_overlap
            spans.append((spans.pop()[0] if joins else segment.start, segment.end))
        if not self.chunk_overlap:
            return spans
        sentences = division.view.clean.to_source(division.view.starts).tolist()

        def widened() -> Iterator[Span]:
            for (first, last), (start, end) in pairwise(spans):
                for at in reversed(sentences[bisect_right(sentences, first) : bisect_left(sentences, start)]):
                    if count(text[at:last]) - marks > self.chunk_overlap or count(text[at:end]) > size:
                        break
                    start = at
                yield start, end

        return [*spans[:1], *widened()]

    def _splitter(self, size: int) -> Splitter:
        if self.tokenizer is None:
            return Splitter(self.model, max_chars=size)
        return Splitter(self.model, max_tokens=size, tokenizer=self.tokenizer)
