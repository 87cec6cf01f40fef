"""The corpus reader for a user's own files."""

from collections.abc import Iterator

from spacy.language import Language
from spacy.training import Example
from spacy.util import registry

from ..corpora.document import MAX_CHARS
from .examples import Reader, example_maker
from .splits import HELD_OUT_CHARS, Splits, read_splits

NAME = "spacy_paraseg.Corpus.v1"


@registry.readers(NAME)
def configure_corpus(
    path: str | list[str] | None,
    dev_path: str | list[str] | None = None,
    split: str = "train",
    format: str | None = None,
    encoding: str | None = None,
    max_chars: int = MAX_CHARS,
    held_out_chars: int = HELD_OUT_CHARS,
    seed: int = 0,
) -> Reader:
    """A reader of one `split` of the user's files. docs/training.md describes each setting.

    Both splits are always read, so that a fault in either stops `spacy train` before it clears its output.
    """
    if split not in Splits._fields:
        raise ValueError(f"split must be train or dev, not {split!r}")

    def read(nlp: Language) -> Iterator[Example]:
        if not path:
            raise ValueError("there is no text to read: give --paths.train")
        splits = read_splits(
            path,
            dev_path,
            format=format,
            encoding=encoding,
            max_chars=max_chars,
            held_out_chars=held_out_chars,
            seed=seed,
        )
        return map(example_maker(nlp, split), (document.sections for document in getattr(splits, split)))

    return read
