"""A text splitter for LangChain."""

from collections.abc import Callable
from copy import deepcopy
from typing import Any

from ..api import ModelName
from .chunks import Chunker

try:
    from langchain_core.documents import Document
    from langchain_text_splitters import TextSplitter
except ImportError as error:
    raise ImportError("ParasegTextSplitter needs an extra: in the clone, run pip install '.[langchain]'") from error


class ParasegTextSplitter(TextSplitter):
    """Divides Japanese text where its subject changes, and packs the topics up to `chunk_size`.

    Sizes are in characters, unless `tokenizer` or `length_function` counts them. An overlap is of whole sentences.
    """

    def __init__(
        self,
        chunk_size: int = 800,
        chunk_overlap: int = 0,
        *,
        tokenizer: Any = None,
        length_function: Callable[[str], int] = len,
        pack: bool = True,
        format: str = "text",
        model: ModelName = "hmm",
        add_start_index: bool = True,
        strip_whitespace: bool = True,
    ) -> None:
        if not strip_whitespace:
            raise ValueError("strip_whitespace can't be False: a chunk never starts or ends with whitespace")
        if length_function is not len and tokenizer is not None:
            raise ValueError("tokenizer and length_function can't be used together")
        counter = tokenizer if length_function is len else length_function
        self._chunker = Chunker(chunk_size, chunk_overlap, counter, pack, format, model)
        super().__init__(chunk_size, chunk_overlap, length_function, add_start_index=add_start_index)

    def split_text(self, text: str) -> list[str]:
        return [text[start:end] for start, end in self._chunker.spans(text)]

    def create_documents(self, texts: list[str], metadatas: list[dict[Any, Any]] | None = None) -> list[Document]:
        """LangChain's own finds each chunk by searching, which misplaces one whose text also stands earlier."""
        return [
            Document(
                text[start:end],
                metadata=deepcopy(metadata)
                | ({"start_index": start, "end_index": end} if self._add_start_index else {}),
            )
            for text, metadata in zip(texts, metadatas or [{}] * len(texts), strict=True)
            for start, end in self._chunker.spans(text)
        ]
