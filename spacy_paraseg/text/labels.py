"""The parts of a text that say nothing about its subject."""

import re

import numpy as np

from ..arrays import Flags, Ints
from .marks import NAME_LABEL
from .view import View

_LABEL = re.compile(
    rf"(?m)https?://[!-~]+|(?<![!-~])[!-?A-~]+@[!-~]+|^{NAME_LABEL}(?!//)"
    r"|[(（\[［〔][^()（）\[\]［］〔〕\n]{1,20}[)）\]］〕](?!\([!-~])"
)
# In writing, 【】 marks a heading. In captions it is one more way to write a sound tag.
_SPOKEN_LABEL = re.compile(_LABEL.pattern + "|【[^【】\n]{1,20}】")


def outside_labels(view: View, offsets: Ints) -> Flags:
    """Whether each clean offset is outside every address, name label, and short aside such as （拍手）."""
    text = view.clean.text
    if not any(mark in text for mark in ":：@(（[［〔【"):
        return np.ones(len(offsets), bool)
    pattern = _SPOKEN_LABEL if view.hints.is_spoken else _LABEL
    edges = np.array([edge for label in pattern.finditer(text) for edge in label.span()], np.int64)
    return edges.searchsorted(offsets, side="right") % 2 == 0
