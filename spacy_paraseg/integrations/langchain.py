"""A text splitter for LangChain."""

from collections.abc import Callable, Collection
from copy import deepcopy
from typing import Any, Literal, Self

from ..splitter import ModelName
from .chunks import Chunker

try:
    from langchain_core.documents import Document
    from langchain_text_splitters import TextSplitter
except ImportError as error:
    raise ImportError("ParasegTextSplitter needs an extra: in the clone, run pip install '.[langchain]'") from error


class ParasegTextSplitter(TextSplitter):
    """Divides Japanese text where its subject changes, and packs the topics up to `chunk_size`.

    Sizes are in characters, unless `tokenizer` or `length_function` counts them. An overlap is of whole sentences.
    `pack=False` keeps each topic apart, `format` is `text` or `markdown`, and `model` is as for `split`.
    `keep_separator` has no effect, because a chunk always keeps its punctuation.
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
        keep_separator: bool | Literal["start", "end"] = True,
        add_start_index: bool = True,
        strip_whitespace: bool = True,
    ) -> None:
        if not strip_whitespace:
            raise ValueError("strip_whitespace can't be False: a chunk never starts or ends with whitespace")
        if length_function is not len and tokenizer is not None:
            raise ValueError("tokenizer and length_function can't be used together")
        counter = tokenizer if length_function is len else length_function
        self._chunker = Chunker(chunk_size, chunk_overlap, counter, pack, format, model)
        super().__init__(chunk_size, chunk_overlap, length_function, keep_separator, add_start_index)

    @classmethod
    def from_huggingface_tokenizer(cls, tokenizer: Any, **kwargs: Any) -> Self:
        """A splitter that counts this tokenizer's tokens. Unlike LangChain's own, it counts the special ones too."""
        return cls(tokenizer=tokenizer, **kwargs)

    @classmethod
    def from_tiktoken_encoder(
        cls,
        encoding_name: str = "gpt2",
        model_name: str | None = None,
        allowed_special: Any = None,
        disallowed_special: Literal["all"] | Collection[str] = (),
        **kwargs: Any,
    ) -> Self:
        """As LangChain's own, but by default a text may spell a special token, such as <|endoftext|>."""
        allowed = allowed_special or set()
        return super().from_tiktoken_encoder(encoding_name, model_name, allowed, disallowed_special, **kwargs)

    def split_text(self, text: str) -> list[str]:
        """The text's chunks."""
        return [text[start:end] for start, end in self._chunker.spans([text])[0]]

    def create_documents(self, texts: list[str], metadatas: list[dict[Any, Any]] | None = None) -> list[Document]:
        """A document for each chunk of each text, with a copy of that text's metadata."""
        # LangChain's own finds each chunk by searching, which misplaces one whose text also occurs earlier.
        documents = []
        for text, metadata, spans in zip(
            texts, metadatas or [{}] * len(texts), self._chunker.spans(texts), strict=True
        ):
            for start, end in spans:
                offsets = {"start_index": start, "end_index": end} if self._add_start_index else {}
                documents.append(Document(text[start:end], metadata=deepcopy(metadata) | offsets))
        return documents
