"""Dense features of each sentence: its length, its position, its tags, and what it repeats from its neighbours."""

import numpy as np

from ...arrays import Floats, Hashes, Ints, Matrix
from ...text.tokens.tags import TAGS, tag_class
from .cues import CUES
from .words import Words, mix

# The distance to a repetition that never comes.
_NEVER = 1 << 20
_INDEX_BITS = 23
# A repetition's distance, in sentences, is counted in one of these buckets.
_BUCKET_OF = np.searchsorted([1, 2, 3, 5, 9, 20, 400], np.arange(402))
_BUCKETS = 8
_LINK_SPANS = np.array([[2], [4], [10]])
_EARLY_TOKENS, _LATE_TOKENS, _NEARBY_SENTENCES = 5, 10, 30
_PROPER = tag_class("名詞-固有名詞")
# Writers start parallel paragraphs, and end parallel sentences, in the same way.
_PARALLEL_CUES = np.array([
    CUES.index(cue)
    for cue in ("start+0", "start+0 start+1", "tag:start+0 tag:start+1 tag:start+2", "end-2 end-1", "end-4 end-3 end-2",
                "topic-1")
])  # fmt: skip
#: How many columns each kind of measure has, in their order. Saved models depend on the measures.
KINDS = {
    "length": 2,
    "position": 9,
    "tags": len(TAGS),
    "repetition": 10 * 2 * _BUCKETS + 2 * len(_LINK_SPANS),
    "parallelism": 5 * len(_PARALLEL_CUES),
}
MEASURES = sum(KINDS.values())


def measure(words: Words, cues: Hashes) -> Matrix:
    """All the measures, shaped (sentences, MEASURES). Each is roughly between 0 and 3."""
    tags = np.bincount(words.sentence * len(TAGS) + words.tags, minlength=words.count * len(TAGS))
    tag_counts: Matrix = np.float32(0.7) * np.log1p(tags.reshape(words.count, -1), dtype=np.float32)
    columns: list[Floats | Matrix] = [
        _length_and_position(words),
        tag_counts,
        *_repetition(words),
        _parallelism(words, cues),
    ]
    return np.concatenate(columns, axis=1, dtype=np.float32)


def _length_and_position(words: Words) -> Floats:
    chars, index = words.chars, np.arange(words.count)
    last = (words.lengths.cumsum() - 1)[words.passage]
    first = last - words.lengths[words.passage] + 1
    through = chars.cumsum()
    before = through - chars
    to_edges = np.array([before[first] - before, before - through[last]])
    at_edges = [index == first, index == first + 1, index == first + 2, index == last - 1, index == last]
    lengths = [np.log1p(chars) - 3.5, np.minimum(chars, 300) / 100]
    return np.concatenate([lengths, np.exp(to_edges / 100), np.exp(to_edges / 500), at_edges]).T


class _Occurrences:
    """An entry for each key in each sentence that holds it. The entries of one key and passage are consecutive."""

    def __init__(self, keys: Hashes, sentences: Ints, passages: Ints) -> None:
        """`keys` and their `sentences` are in the order of the text. `passages` has an item for each sentence."""
        # Pack (key and passage, index) into one number, since sorting is much faster than argsort.
        groups = (keys >> 24).view(np.int64) ^ passages[sentences]
        packed = groups << _INDEX_BITS | np.arange(len(keys))
        packed.sort()
        indices = packed & (1 << _INDEX_BITS) - 1
        positions = packed - indices + sentences[indices]
        is_new = np.ones(len(keys), bool)
        np.not_equal(positions[1:], positions[:-1], out=is_new[1:])
        positions = positions[is_new]
        #: The index of the key's first occurrence in the sentence, and that sentence.
        self.index = indices[is_new]
        self.sentence = sentences[self.index]
        distances = np.full(len(positions) + 1, _NEVER)
        np.minimum(positions[1:] - positions[:-1], _NEVER, out=distances[1:-1])
        #: How many sentences back, and how many ahead, the key comes again.
        self.back, self.ahead = distances[:-1], distances[1:]
        #: How many sentences nearby hold the key.
        self.frequency = np.ones(len(positions), np.int64)
        repeated = (np.minimum(self.back, self.ahead) <= _NEARBY_SENTENCES).nonzero()[0]
        positions = positions[repeated]
        self.frequency[repeated] = positions.searchsorted(
            positions + _NEARBY_SENTENCES, side="right"
        ) - positions.searchsorted(positions - _NEARBY_SENTENCES)


def _repetition(words: Words) -> list[Matrix]:
    """How far away content words and kanji come again, and how many such links cross the gap before the sentence."""
    count, content = words.count, words.content
    kanji = (words.codes - 0x4E00 < 0xA000 - 0x4E00).nonzero()[0]
    kanji_counts = np.bincount(kanji.searchsorted(words.starts), minlength=len(kanji) + 1)
    found = _Occurrences(
        np.concatenate([words.hashes[content], mix(words.codes[kanji] << 24)]),
        np.concatenate([words.sentence[content], kanji_counts.cumsum()[:-1] - 1]),
        words.passage,
    )
    is_kanji, rarity = found.index >= len(content), 2 / np.maximum(found.frequency, 2)

    # Eight histograms of the distances back and ahead: of words and of kanji, of each weighted by rarity, and of the
    # words that come early, come late, come before は, or are names.
    size = 2 * _BUCKETS
    buckets = np.array([_BUCKET_OF.take(found.back, mode="clip"), _BUCKET_OF.take(found.ahead, mode="clip") + _BUCKETS])
    cells = buckets + (found.sentence * 8 + is_kanji) * size
    entries = (~is_kanji).nonzero()[0]
    token, sentence = content[found.index[entries]], found.sentence[entries]
    marker, stop = words.topic_markers[sentence], words.stop[sentence]
    subset, member = np.nonzero([
        token < words.first[sentence] + _EARLY_TOKENS,
        token >= stop - _LATE_TOKENS,
        (token < marker) & (marker < stop),
        _PROPER[words.tags[token]],
    ])  # fmt: skip
    all_cells = np.concatenate([cells + 2 * size, cells, cells[:, entries[member]] + (4 + subset) * size], axis=1)
    weights = np.ones(all_cells.shape)
    weights[:, : len(rarity)] = rarity
    counts = np.bincount(all_cells.ravel(), weights.ravel(), count * 8 * size).astype(np.float32).reshape(count, 8, -1)
    shares = counts[:, :2] * (4 / (counts[:, :2] @ np.ones((size, 1), np.float32) + 2))

    # A link adds its strength after its first sentence, and takes it away after its second.
    span, link = np.nonzero(found.ahead <= _LINK_SPANS)
    distance = found.ahead[link]
    opens = (2 * span + ~is_kanji[link]) * (count + 1) + found.sentence[link] + 1
    strength, size = rarity[link] / np.sqrt(distance), 2 * len(_LINK_SPANS) * (count + 1)
    changes = np.bincount(opens, strength, size) - np.bincount(opens + distance, strength, size)
    crossing = changes.reshape(-1, count + 1).cumsum(axis=1)[:, :count].T
    return [np.log1p(counts).reshape(count, -1), shares.reshape(count, -1), np.log1p(crossing, dtype=np.float32)]


def _parallelism(words: Words, cues: Hashes) -> Floats:
    """How near the same opening, ending or topic comes again."""
    keys = cues[:, _PARALLEL_CUES].ravel()
    found = _Occurrences(keys, np.arange(words.count).repeat(len(_PARALLEL_CUES)), words.passage)
    back, ahead = found.back, found.ahead
    measures = np.zeros((len(keys), 5))
    measures[found.index] = np.array([1 / back, 1 / ahead, back < 20, ahead < 20, np.log(found.frequency) / 2]).T
    return measures.reshape(words.count, -1)
