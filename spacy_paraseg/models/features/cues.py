"""The words that signal a break: how a sentence opens, how it closes, and what it takes as its topic."""

import numpy as np

from ...arrays import Ints
from ...text.tokens.tags import PARTICLE, tag_class
from .words import Hashes, Words, hash_word, mix

_SUBJECT_MARKER = hash_word("が")
_NO_WORD = np.zeros(1, np.uint64)
_COMMA = tag_class("補助記号-読点")
_PREDICATE = tag_class("動詞-一般", "名詞-普通名詞-サ変", "形容詞-一般")

# A place is a token at some distance from an anchor. "topic-1" is the word before the first は.
ANCHORS = ("start", "end", "topic", "subject", "comma", "particle", "predicate")
_PLACES = (
    "start+0", "start+1", "start+2", "start+3", "end-1", "end-2", "end-3", "end-4", "end-5", "topic-2", "topic-1",
    "topic+1", "subject-1", "comma-2", "comma-1", "particle-1", "particle+0", "particle+1", "predicate+0",
)  # fmt: skip
#: For each anchor, the distances of its places.
STEPS = {anchor: [int(place[-2:]) for place in _PLACES if place[:-2] == anchor] for anchor in ANCHORS}
_PARTS = (*_PLACES, *(f"tag:{place}" for place in _PLACES), "letter1", "letter2", "topic_depth", "comma_depth")

# A cue is a conjunction of parts. Saved models depend on these tables.
OPENING = (
    "start+0", "start+1", "start+2", "start+3", "start+0 start+1", "start+0 start+1 start+2", "tag:start+0",
    "tag:start+0 tag:start+1", "tag:start+0 tag:start+1 tag:start+2", "tag:start+0 start+1",
    "start+0 tag:start+1 tag:start+2", "tag:start+0 tag:start+1 start+2", "letter1", "letter1 letter2",
)  # fmt: skip
CLOSING = (
    "end-1", "end-2", "end-3", "end-4", "end-2 end-1", "end-3 end-2 end-1", "end-4 end-3 end-2",
    "end-5 end-4 end-3 end-2", "tag:end-4 tag:end-3 tag:end-2", "predicate+0",
)  # fmt: skip
FRAMING = (
    "topic-1", "topic-2 topic-1", "tag:topic-1 topic_depth", "tag:topic-2 tag:topic-1 tag:topic+1", "subject-1",
    "tag:subject-1", "comma-1", "comma-2 comma-1", "tag:comma-1 comma_depth", "particle-1",
    "tag:particle-1 particle+0", "particle+0 particle+1",
)  # fmt: skip
CUES = OPENING + CLOSING + FRAMING

_ANCHOR_OF = np.array([ANCHORS.index(place[:-2]) for place in _PLACES])
_MARKERS = [ANCHORS.index("topic"), ANCHORS.index("comma")]
_STEP_OF = np.array([[int(place[-2:])] for place in _PLACES])
_SALTS = mix(np.arange(1, len(CUES) + 1, dtype=np.uint64))
# A cue's hash is a weighted sum of its parts, so that one matrix product gives them all.
_CONJUNCTIONS = np.array([[part in cue.split() for cue in CUES] for part in _PARTS]) * (
    mix(np.arange(101, 101 + len(_PARTS), dtype=np.uint64))[:, None] | np.uint64(1)
)


def find_anchors(words: Words) -> Ints:
    """The token at each of the `ANCHORS` in each sentence, shaped (anchors, sentences). One it lacks is outside it."""
    subject = words.first_where(words.hashes == _SUBJECT_MARKER)
    comma, particle = words.first_where(_COMMA[words.tags]), words.first_where(PARTICLE[words.tags])
    predicate = words.last_where(_PREDICATE[words.tags])
    return np.array([words.first, words.stop, words.topic_markers, subject, comma, particle, predicate])


def hash_cues(words: Words) -> Hashes:
    """The value of each cue in each sentence, shaped (sentences, cues)."""
    anchors = find_anchors(words)
    first, stop, markers = words.first, words.stop, anchors[_MARKERS]
    # Every place of a missing anchor falls outside the sentence, and so reads the last entry: no word.
    anchors[2:][anchors[2:] == stop] = -10
    places = anchors[_ANCHOR_OF] + _STEP_OF
    places[(places < first) | (places >= stop)] = -1
    letters = words.codes[np.array([words.starts, np.minimum(words.starts + 1, words.text_ends - 1)])]
    depths = np.where(markers < stop, np.minimum(2 * np.log2(markers - first + 1), 10), 11)
    hashes, tags = np.concatenate([words.hashes, _NO_WORD]), np.concatenate([words.tags, [0]])
    parts = np.concatenate(
        [hashes[places], tags[places], letters, depths],
        dtype=np.uint64,
        casting="unsafe",
    )
    return mix(parts.T @ _CONJUNCTIONS + _SALTS)
