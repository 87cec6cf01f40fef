"""Dense measures of each sentence: its size, its place, and what it repeats from the sentences around it."""

import numpy as np
from numpy.typing import NDArray

from ...arrays import Ints
from ...text.tokens.tags import TAGS, tag_class
from .cues import CUES
from .words import Hashes, Words, mix

_NEVER = 1 << 20
# A repetition's distance, in sentences, is counted in one of these bands.
_BAND_OF = np.searchsorted([1, 2, 3, 5, 9, 20, 400], np.arange(402))
_BANDS = 8
_LINK_SPANS = np.array([[2], [4], [10]])
_EARLY_TOKENS = 5
_PROPER = tag_class("名詞-固有名詞")
# Writers start parallel paragraphs, and end parallel sentences, in the same way.
_ECHOED = [
    CUES.index(cue)
    for cue in (
        "start+0",
        "start+0 start+1",
        "tag:start+0 tag:start+1 tag:start+2",
        "end-2 end-1",
        "end-4 end-3 end-2",
        "topic-1",
    )
]
#: How many columns each kind of measure has, in their order.
KINDS = {
    "length": 2,
    "place": 7,
    "tags": len(TAGS),
    "repeats": 10 * 2 * _BANDS + 2 * len(_LINK_SPANS),
    "echoes": 5 * len(_ECHOED),
}


def measure(words: Words, cues: Hashes) -> NDArray[np.float32]:
    """All the measures, shaped (sentences, measures). Each is roughly between 0 and 3."""
    tags = np.bincount(words.sentence * len(TAGS) + words.tags, minlength=words.count * len(TAGS))
    columns = [_size_and_place(words), 0.7 * np.log1p(tags.reshape(words.count, -1), dtype=np.float32)]
    return np.concatenate([*columns, *_cohesion(words), _echoes(cues)], axis=1, dtype=np.float32)


def _size_and_place(words: Words) -> NDArray[np.float64]:
    chars, index = words.chars, np.arange(words.count)
    before = chars.cumsum() - chars
    margins = np.array([before, before[-1] + chars[-1] - before])
    edges = index == np.array([[0], [1], [2], [words.count - 2], [words.count - 1]])
    return np.concatenate(
        [[np.log1p(chars) - 3.5, np.minimum(chars, 300) / 100], np.exp(-margins / 100), np.exp(-margins / 500), edges]
    ).T


class _Repeats:
    """Each key, once for each sentence that holds it, with the distances back and ahead to the next that do."""

    def __init__(self, keys: Hashes, sentences: Ints) -> None:
        # A key's low bits give way to its sentence, so that one sort orders by both.
        places = (keys >> 24 << 22).view(np.int64) | sentences
        order = places.argsort()
        places = places[order]
        firsts = (places != np.concatenate([[-1], places[:-1]])).nonzero()[0]
        places, self.source = places[firsts], np.minimum.reduceat(order, firsts)
        self.sentence = sentences[self.source]
        steps = np.concatenate([[_NEVER], np.minimum(places[1:] - places[:-1], _NEVER), [_NEVER]])
        self.back, self.ahead = steps[: len(places)], steps[1 : len(places) + 1]
        #: How many sentences nearby hold the key.
        self.frequency = places.searchsorted(places + 30, side="right") - places.searchsorted(places - 30)


def _cohesion(words: Words) -> list[NDArray[np.float32]]:
    """How far away content words and kanji come again, and how many such links cross the gap before the sentence."""
    n, content = words.count, words.content
    kanji = ((words.codes >= 0x4E00) & (words.codes < 0xA000)).nonzero()[0]
    keys = np.concatenate([words.hashes[content], mix(words.codes[kanji] << np.uint64(24))])
    repeats = _Repeats(
        keys, np.concatenate([words.sentence[content], words.starts.searchsorted(kanji, side="right") - 1])
    )
    sentence, is_word = repeats.sentence, repeats.source < len(content)
    rarity = 2 / np.maximum(repeats.frequency, 2)

    token, own = content[repeats.source[is_word]], sentence[is_word]
    subsets = np.zeros((8, len(sentence)))
    subsets[:4] = is_word, ~is_word, is_word * rarity, ~is_word * rarity
    subsets[4:, is_word] = (
        token < words.first[own] + _EARLY_TOKENS,
        token >= words.stop[own] - 2 * _EARLY_TOKENS,
        (token < words.topic_markers[own]) & (words.topic_markers < words.stop)[own],
        _PROPER[words.tags[token]],
    )
    bands = _BAND_OF.take([repeats.back, repeats.ahead], mode="clip") + [[0], [_BANDS]] + sentence * 2 * _BANDS
    cells, weights = bands.ravel(), np.concatenate([subsets, subsets], axis=1)
    counts = np.array([np.bincount(cells, row, n * 2 * _BANDS) for row in weights], np.float32)
    counts = counts.reshape(len(subsets), n, -1).transpose(1, 0, 2)
    shares = 4 * counts[:, :2] / (counts[:, :2].sum(axis=2, keepdims=True) + 2)

    span, link = divmod((repeats.ahead <= _LINK_SPANS).ravel().nonzero()[0], len(sentence))
    opens = (2 * span + is_word[link]) * (n + 1) + sentence[link] + 1
    strength, size = rarity[link] / np.sqrt(repeats.ahead[link]), 2 * len(_LINK_SPANS) * (n + 1)
    changes = np.bincount(opens, strength, size) - np.bincount(opens + repeats.ahead[link], strength, size)
    crossing = changes.reshape(-1, n + 1).cumsum(axis=1)[:, :n].T
    return [np.log1p(counts).reshape(n, -1), shares.reshape(n, -1), np.log1p(crossing, dtype=np.float32)]


def _echoes(cues: Hashes) -> NDArray[np.float64]:
    """How near the same opening, ending or topic comes again."""
    echoed = cues[:, _ECHOED]
    repeats = _Repeats(echoed.ravel(), np.arange(len(cues)).repeat(len(_ECHOED)))
    echoes = np.zeros((echoed.size, 5))
    back, ahead = repeats.back, repeats.ahead
    echoes[repeats.source] = np.array([1 / back, 1 / ahead, back < 20, ahead < 20, np.log(repeats.frequency) / 2]).T
    return echoes.reshape(len(cues), -1)
