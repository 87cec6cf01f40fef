"""The parts of a text that say nothing about its subject: addresses, name labels and short asides."""

import re
from functools import cache

import numpy as np

from ..arrays import Flags, Ints
from .marks import NAME_LABEL
from .view import View

# Each pattern, with strings of which a match needs one. Looking for those first is much faster than searching.
_PATTERNS = {
    r"https?://[!-~]+": ["://"],
    r"(?<![!-~])[!-?A-~]+@[!-~]+": ["@"],
    rf"^{NAME_LABEL}(?!//)": [":", "："],
    r"[(（\[［〔][^()（）\[\]［］〔〕\n]{1,20}[)）\]］〕](?!\([!-~])": ["(", "（", "[", "［", "〔"],
}
# In writing, 【】 marks a heading. In captions it is one more way to write a sound tag.
_SPOKEN_PATTERNS = _PATTERNS | {"【[^【】\n]{1,20}】": ["【"]}


def outside_labels(view: View, offsets: Ints) -> Flags:
    """Whether each clean offset is outside every address, name label, and short aside such as （拍手）."""
    text, patterns = view.clean.text, _SPOKEN_PATTERNS if view.hints.is_spoken else _PATTERNS
    possible = tuple(pattern for pattern, needed in patterns.items() if any(map(text.__contains__, needed)))
    edges = [edge for label in _any_of(possible).finditer(text) for edge in label.span()] if possible else []
    return np.array(edges, np.int64).searchsorted(offsets, side="right") & 1 == 0


@cache
def _any_of(patterns: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile("|".join(patterns), re.MULTILINE)
