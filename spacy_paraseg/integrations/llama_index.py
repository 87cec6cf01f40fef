"""A node parser for LlamaIndex."""

import os
import pickle
from collections.abc import Sequence
from hashlib import sha256
from typing import Any
from uuid import uuid4

import srsly

from .chunks import Chunker

try:
    from llama_index.core.node_parser import NodeParser
    from llama_index.core.node_parser.node_utils import build_nodes_from_splits
    from llama_index.core.schema import BaseNode, Document, MetadataMode, TextNode
    from llama_index.core.utils import get_tqdm_iterable
    from pydantic import ConfigDict, field_serializer
except ImportError as error:
    raise ImportError("ParasegNodeParser needs an extra: in the clone, run pip install '.[llama-index]'") from error


def _embedded_metadata(node: Any) -> str:
    """What LlamaIndex embeds with the node's text."""
    metadata = node.get_metadata_str(MetadataMode.EMBED).strip()
    return node.text_template.format(content="", metadata_str=metadata) if metadata else ""


class ParasegNodeParser(NodeParser):
    """Divides Japanese text where its subject changes, and packs the topics up to `chunk_size`.

    Sizes are in characters, unless `tokenizer` counts them. Then the metadata that is embedded with a node counts too.
    `pack=False` keeps each topic apart, `format` is `text` or `markdown`, and `model` is as for `split`.
    """

    chunk_size: int = 800
    chunk_overlap: int = 0
    tokenizer: Any = None
    pack: bool = True
    format: str = "text"
    model: str = "hmm"

    model_config = ConfigDict(arbitrary_types_allowed=True, extra="forbid")

    def model_post_init(self, context: Any) -> None:
        self._chunker()

    @classmethod
    def from_defaults(cls, **settings: Any) -> ParasegNodeParser:
        return cls(**settings)

    def __getstate__(self) -> dict[str, Any]:
        """LlamaIndex's own drops what can't be pickled, from this very parser. A lost tokenizer must be an error."""
        pickle.dumps(self.tokenizer)
        return super().__getstate__()

    @classmethod
    def class_name(cls) -> str:
        return "ParasegNodeParser"

    @field_serializer("tokenizer")
    def _identify_tokenizer(self, tokenizer: Any) -> str | None:
        """An ingestion pipeline keys its cache by the parser's fields, as JSON, so each tokenizer needs its own key."""
        if tokenizer is None or isinstance(tokenizer, str | os.PathLike):
            return None if tokenizer is None else str(tokenizer)
        try:
            # Unlike pickle's, this holds a lambda's code and the values that it closes over.
            return sha256(srsly.pickle_dumps(getattr(tokenizer, "tokenizer", tokenizer))).hexdigest()
        except Exception:  # An object may raise anything to refuse. With a new key each time, it is never cached.
            return uuid4().hex

    def _chunker(self) -> Chunker:
        return Chunker(self.chunk_size, self.chunk_overlap, self.tokenizer, self.pack, self.format, self.model)

    def _parse_nodes(self, nodes: Sequence[BaseNode], show_progress: bool = False, **kwargs: Any) -> list[BaseNode]:
        texts = [node.get_content(MetadataMode.NONE) for node in nodes]
        counts_metadata = self.include_metadata and self.tokenizer is not None
        all_spans = self._chunker().spans(texts, list(map(_embedded_metadata, nodes)) if counts_metadata else None)
        parsed: list[BaseNode] = []
        for node, text, spans in zip(
            get_tqdm_iterable(nodes, show_progress, "Parsing nodes"), texts, all_spans, strict=True
        ):
            chunks = build_nodes_from_splits([text[start:end] for start, end in spans], node, id_func=self.id_func)
            # A node that is itself a part of a document passes that on as the source.
            offset = (getattr(node, "start_char_idx", None) or 0) if node.source_node else 0
            for chunk, (start, end) in zip(chunks, spans, strict=True):
                chunk.start_char_idx, chunk.end_char_idx = offset + start, offset + end
            parsed += chunks
        return parsed

    def _postprocess_parsed_nodes(self, nodes: list[BaseNode], parent_doc_map: dict[str, Document]) -> list[BaseNode]:
        """LlamaIndex's own finds each node by searching, which misplaces one whose text also occurs earlier."""
        spans = [(node, node.start_char_idx, node.end_char_idx) for node in nodes if isinstance(node, TextNode)]
        nodes = super()._postprocess_parsed_nodes(nodes, parent_doc_map)
        for node, start, end in spans:
            node.start_char_idx, node.end_char_idx = start, end
        return nodes
