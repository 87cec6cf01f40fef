"""The default method's topic states: an HMM over sentence vectors, in which a state is a direction."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ...arrays import Floats
from ..features.lexicon import Lexicon
from ..hmm.baum_welch import BaumWelch, EmConfig
from ..hmm.emissions import Direction
from ..hmm.initialization import STRETCH_SENTENCES
from .scores import STATE_WORDS

EMISSION = Direction(concentration=2.0)
_COMMON_WORDS = 8000


def learn_directions(passages: Sequence[NDArray[np.floating]], config: EmConfig) -> Floats:
    """Shaped (vector width, states), from each passage's sentence vectors."""
    vectors, lengths = np.concatenate(passages, dtype=np.float32), np.array(list(map(len, passages)))
    hmm = BaumWelch(EMISSION, vectors, lengths, smoothing=0.01).learn(config, stay=STRETCH_SENTENCES)
    return hmm.table


def typical_words(directions: Floats, lexicon: Lexicon, spellings: Sequence[str]) -> list[list[str]]:
    """For each state, the common words that are near it and not near all the others."""
    similarity = lexicon.vectors_at(slice(_COMMON_WORDS)) @ directions
    rows = np.argsort(similarity.mean(axis=1, keepdims=True) / 2 - similarity, axis=0, kind="stable")[:STATE_WORDS]
    return [[spellings[row] for row in own] for own in rows.T]
