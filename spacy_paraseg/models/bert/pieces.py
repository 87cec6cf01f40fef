"""Sentences as the encoder's word pieces."""

import json
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer
from transformers import PreTrainedTokenizerFast

from .config import BertConfig

#: Shaped (sentences, head_pieces + tail_pieces). A row's pieces come first, and ABSENT fills the rest.
Pieces = NDArray[np.int32]
ABSENT = -1

_WORD_START = "▁"
_CHARS_PER_PIECE = 16
_USUAL_MARKS = str.maketrans("．，", "。、")


def to_pieces(tokenizer: Any, sentences: Sequence[str], settings: BertConfig) -> Pieces:
    """A long sentence keeps its two ends, and none is left with no piece."""
    head, tail = settings.head_pieces, settings.tail_pieces
    texts = [_ends(text.strip(), head * _CHARS_PER_PIECE, tail * _CHARS_PER_PIECE) for text in sentences]
    # The tokenizer refuses lone surrogates.
    texts = [text.translate(_USUAL_MARKS).encode(errors="replace").decode() for text in texts]
    encoded = tokenizer(texts, add_special_tokens=False, split_special_tokens=True, verbose=False)["input_ids"]
    pieces = np.full((len(texts), head + tail), ABSENT, np.int32)
    bare_start = {tokenizer.convert_tokens_to_ids(_WORD_START)} - {tokenizer.unk_token_id}
    for row, ids in zip(pieces, encoded, strict=True):
        kept = _ends(ids[1:] if ids and ids[0] in bare_start else ids, head, tail) or [tokenizer.unk_token_id]
        row[: len(kept)] = kept
    # A SentencePiece vocabulary matches `</s>` in the text even when it is told to split special tokens.
    pieces[np.isin(pieces, tokenizer.all_special_ids)] = tokenizer.unk_token_id
    return pieces


def _ends(items: Any, head: int, tail: int) -> Any:
    return items if len(items) <= head + tail else items[:head] + items[-tail:]


def trim_vocabulary(tokenizer: Any, used: Pieces, size: int) -> tuple[Any, NDArray[np.int64]] | None:
    """A tokenizer with `size` pieces, and their old ids. None if it has no more, or is not of the Unigram kind.

    Characters of Japanese text come first, so that any word can be spelled. Then come the pieces that are used most,
    and then others that Japanese text may hold.
    """
    if len(tokenizer) <= size or not tokenizer.is_fast:
        return None
    saved = json.loads(tokenizer.backend_tokenizer.to_str())
    if (model := saved["model"])["type"] != "Unigram":
        return None
    texts = [text.replace(_WORD_START, " ") for text, _ in model["vocab"]]
    foreign = np.array([text.encode("cp932", "ignore").decode("cp932") != text for text in texts])
    letters = np.array([len(text) == 1 for text in texts]) & ~foreign
    special = np.isin(np.arange(len(texts)), tokenizer.all_special_ids)
    counts = np.bincount(used[used != ABSENT], minlength=len(texts))[: len(texts)]
    kept = np.sort(np.lexsort([foreign, -counts, ~letters, ~special])[:size])
    model.update(vocab=[model["vocab"][old] for old in kept], unk_id=int(kept.searchsorted(model["unk_id"])))
    trimmed = Tokenizer.from_str(json.dumps(saved | {"added_tokens": [], "post_processor": None}))
    return PreTrainedTokenizerFast(tokenizer_object=trimmed, **tokenizer.special_tokens_map), kept
