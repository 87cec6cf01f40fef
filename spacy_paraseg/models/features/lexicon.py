"""What the network knows of words in general: how common each is, and a vector for its meaning."""

from typing import Any, NamedTuple

import numpy as np
import spacy
from numpy.typing import NDArray

from ...arrays import Floats, Hashes
from ...text.tokens.ginza import require_ginza
from ..vocabulary import Keys, find, shorten

_WORDS, VECTOR_WIDTH = 200_000, 64
_BYTE = 127


class Lexicon(NamedTuple):
    #: The terms, sorted.
    keys: Keys
    #: For each key: its row in `vectors`, and the logarithm of its rank by frequency.
    rows: NDArray[np.uint32]
    rarities: NDArray[np.float16]
    #: Unit vectors, at a byte for each number. Row 0 is for unknown words, and is all zeros.
    vectors: NDArray[np.int8]

    @classmethod
    def from_pipeline(cls, pipeline: str) -> tuple[Lexicon, list[str]]:
        """Reduce a pipeline's vectors, whose words must be listed from the commonest. Also gives each row's word."""
        if pipeline == "ja_ginza":
            require_ginza("training para_hmm from nothing, with the vectors of ja_ginza,")
        vocab = spacy.load(pipeline).vocab
        if min(vocab.vectors.shape) < VECTOR_WIDTH:
            raise ValueError(f"vectors: the pipeline {pipeline!r} has no vectors of {VECTOR_WIDTH} numbers or more")
        terms = np.array(list(vocab.vectors.key2row)[:_WORDS], np.uint64)
        rows = np.array(list(vocab.vectors.key2row.values())[:_WORDS])
        used, commonest, rows = np.unique(rows, return_index=True, return_inverse=True)
        vectors = _unit(np.asarray(vocab.vectors.data)[used])
        vectors -= vectors.mean(axis=0)
        axes = np.linalg.svd(vectors, full_matrices=False)[2][:VECTOR_WIDTH]
        vectors = np.vstack([np.zeros(VECTOR_WIDTH), _unit(vectors @ axes.T)])
        keys, ranks = np.unique(shorten(terms), return_index=True)
        rarities = np.log(ranks + 50).astype(np.float16)
        lexicon = cls(keys, (rows[ranks] + 1).astype(np.uint32), rarities, np.round(vectors * _BYTE).astype(np.int8))
        return lexicon, ["", *(vocab.strings[term] for term in terms[commonest].tolist())]

    def look_up(self, terms: Hashes) -> tuple[NDArray[np.uint32], Floats]:
        """Each term's row and rarity. An unknown term counts as a rare one."""
        at, known = find(self.keys, shorten(terms))
        return self.rows[at] * known, np.where(known, self.rarities[at].astype(np.float64), np.log(_WORDS / 2))

    def term_weights(self, terms: Hashes) -> Floats:
        """How much each term says about a subject. Beyond the commonest 3,000, all say as much."""
        return np.minimum(self.look_up(terms)[1], np.log(3000)) - 3.5

    def vectors_at(self, rows: Any) -> NDArray[np.float32]:
        return self.vectors[rows] * np.float32(1 / _BYTE)


def _unit(vectors: Any) -> Any:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)
