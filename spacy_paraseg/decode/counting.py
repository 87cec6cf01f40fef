"""Counts a text's length in an embedding model's tokens."""

import os
from collections.abc import Callable, Mapping
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, cast


def token_counter(tokenizer: Any) -> Callable[[str], int]:
    """A function that gives the number of tokens in a text, with the special tokens that the tokenizer adds.

    `tokenizer` is a model's name or folder, the path of a `tokenizer.json`, a tokenizer object, or a function that
    gives a text's tokens or their number.
    """
    if isinstance(tokenizer, str | os.PathLike):
        tokenizer = _load(os.fspath(tokenizer))
    # A sentence-transformers model's own `encode` gives a vector.
    tokenizer = getattr(tokenizer, "tokenizer", tokenizer)
    if type(tokenizer).__module__.partition(".")[0] == "tokenizers":
        tokenizer = _without_truncation(tokenizer)
    # tiktoken's `encode` raises on a text that spells a special token, such as <|endoftext|>.
    tokenizer = getattr(getattr(tokenizer, "__self__", tokenizer), "encode_ordinary", tokenizer)
    if not callable(encode := getattr(tokenizer, "encode", tokenizer)):
        raise ValueError(f"tokenizer must be a name, a path, a tokenizer or a function, not {type(tokenizer).__name__}")

    def count(text: str) -> int:
        # Tokenizers refuse half of a surrogate pair.
        tokens = encode(text.encode(errors="replace").decode())
        # Calling a tokenizer of transformers gives several lists.
        tokens = tokens["input_ids"] if isinstance(tokens, Mapping) else tokens
        return len(tokens) if hasattr(tokens, "__len__") else int(tokens)

    return count


@lru_cache(maxsize=8)
def _load(name: str) -> Any:
    try:
        from tokenizers import Tokenizer
    except ImportError as error:
        raise ImportError(
            "a tokenizer's name or path needs an extra: in the clone, run pip install '.[tokens]'"
        ) from error
    file = Path(name, "tokenizer.json") if Path(name).is_dir() else Path(name)
    is_local = file.exists() or file.suffix == ".json" or name.startswith((".", os.sep))
    try:
        return Tokenizer.from_file(str(file)) if is_local else Tokenizer.from_pretrained(name)
    except Exception as error:  # The library raises nothing more exact.
        raise ValueError(f"tokenizer {name!r} can't be loaded: {str(error).strip().splitlines()[0]}") from error


@lru_cache(maxsize=8)
def _without_truncation(tokenizer: Any) -> Any:
    """A copy that neither truncates nor pads, though many models' own files tell it to."""
    from tokenizers import Tokenizer

    if not hasattr(tokenizer, "no_truncation"):
        # From version 1 of the library, a tokenizer is compiled, and each call takes these.
        compiled = cast(Any, tokenizer).compile() if isinstance(tokenizer, Tokenizer) else tokenizer
        return partial(compiled.encode, truncation=None, padding=None)
    copy = Tokenizer.from_str(tokenizer.to_str())
    copy.no_truncation()
    copy.no_padding()
    return copy
