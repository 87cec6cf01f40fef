"""Chunks for both adapters: topics, packed up to a size."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from ..decode.counting import token_counter
from ..decode.results import Division
from ..settings import is_whole_number
from ..splitter import ModelName, Splitter
from ..text.sentences.quotations import Range


@dataclass(frozen=True)
class Chunker:
    """The adapters' settings, checked. Sizes are in characters or, given a `tokenizer`, in its tokens."""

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

    def spans(self, texts: Sequence[str], metadata: Sequence[str] | None = None) -> list[list[Range]]:
        """For each text, where each of its chunks starts and ends.

        `metadata` has a string for each text, which is embedded with each of its chunks and so counts in their size.
        """
        count = len if self.tokenizer is None else token_counter(self.tokenizer)
        special_tokens = count("")
        # Texts with the same room left share a splitter.
        by_size = defaultdict[int, list[int]](list)
        for index, embedded in enumerate(metadata or [""] * len(texts)):
            size = self.chunk_size - (count(embedded) - special_tokens)
            if size - self.chunk_overlap <= special_tokens:
                raise ValueError(
                    f"the metadata alone fills chunk_size ({self.chunk_size}); exclude some, or raise that"
                )
            by_size[size].append(index)
        spans: list[list[Range]] = [[] for _ in texts]
        for size, indices in by_size.items():
            splitter = self._splitter(size - self.chunk_overlap)
            divisions = splitter.divide_many((texts[index], self.format) for index in indices)
            for index, division in zip(indices, divisions, strict=True):
                packed = self._packed(division, size - self.chunk_overlap, count)
                spans[index] = self._overlapped(packed, division, size, count) if self.chunk_overlap else packed
        return spans

    def _packed(self, division: Division, size: int, count: Callable[[str], int]) -> list[Range]:
        """The topics, or else the paragraphs, with neighbours joined while they fit."""
        text = division.view.clean.source
        spans: list[Range] = []
        for segment in division.topics or division.paragraphs:
            joins = self.pack and spans and count(text[spans[-1][0] : segment.end]) <= size
            spans.append((spans.pop()[0] if joins else segment.start, segment.end))
        return spans

    def _overlapped(
        self, spans: list[Range], division: Division, size: int, count: Callable[[str], int]
    ) -> list[Range]:
        """The spans, each extended back over as many whole sentences of the one before as fit."""
        text, max_overlap = division.view.clean.source, self.chunk_overlap + count("")
        sentences = division.view.clean.to_source(division.view.starts).tolist()
        extended = spans[:1]
        for (previous_start, previous_end), (start, end) in pairwise(spans):
            for at in reversed(sentences[bisect_right(sentences, previous_start) : bisect_left(sentences, start)]):
                if count(text[at:previous_end]) > max_overlap or count(text[at:end]) > size:
                    break
                start = at
            extended.append((start, end))
        return extended

    def _splitter(self, size: int) -> Splitter:
        if self.tokenizer is None:
            return Splitter(self.model, max_chars=size)
        return Splitter(self.model, max_tokens=size, tokenizer=self.tokenizer)
