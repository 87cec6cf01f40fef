"""Telling casual speech from writing and prepared speeches, by its words alone."""

import re

import numpy as np

from ....text.tokens.tags import tag_class
from ....text.view import View

_SPOKEN_TAGS = tag_class("助詞-終助詞", "感動詞")
_PUNCTUATION = tag_class("補助記号")
_COLLOQUIAL = re.compile(
    "なんか|っていう|みたい[なに]|けど|じゃな[いく]|ちょっと|やっぱ|[っしんい][てで]る|ですね|んです|ちゃ[ういっ]"
    "|じゃん|じゃあ|ま[あぁ]|すご[いく]|とか|そう[そでだな]|結構|めっちゃ"
)
_QUOTATION = re.compile("「[^「」]*」")
# Markers of speech per word. Recorded conversation has 0.09 to 0.2, and prose or a speech seldom over 0.05.
_MIN_MARKER_RATE = 0.075
# The rate of the tags alone below which the text is not searched for the other markers.
_MIN_TAG_RATE = 0.02
# Added to the number of words, so that a few chatty sentences are not enough.
_SMOOTHING_WORDS = 50


def is_conversation(view: View) -> bool:
    """Whether the text is dense in sentence-final particles, interjections and colloquial forms.

    Those in quotations don't count, so fiction with dialogue is not conversation.
    """
    tokens, text = view.tokens, view.clean.text
    is_marker = _SPOKEN_TAGS.take(tokens.tags)
    if np.count_nonzero(is_marker) <= _MIN_TAG_RATE * len(is_marker):
        return False
    quotation_edges = np.array([edge for match in _QUOTATION.finditer(text) for edge in match.span()], np.int64)
    markers = np.count_nonzero(quotation_edges.searchsorted(tokens.starts[is_marker], side="right") % 2 == 0)
    # Some recognisers put spaces between words.
    markers += len(_COLLOQUIAL.findall(_QUOTATION.sub("", text).replace(" ", "")))
    words = len(tokens) - np.count_nonzero(_PUNCTUATION.take(tokens.tags))
    return bool(markers >= _MIN_MARKER_RATE * (words + _SMOOTHING_WORDS))
