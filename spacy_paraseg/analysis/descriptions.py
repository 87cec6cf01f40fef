"""Descriptions of a model's features for people to read."""

from dataclasses import dataclass

import numpy as np

from ..models.features.cues import ANCHORS, CUES, STEPS, find_anchors
from ..models.features.words import Words
from ..models.passages import Passage
from ..models.thesis.feature_sets import Features
from ..text.tokens.tags import TAGS

#: The cue for what a gap has before the sentences beside it are read.
BASELINE = "baseline: the model's bias and the wider text"
_MAX_CHARS, _MAX_SHARED_WORDS = 20, 4
_SIDES = {1: "next sentence", -1: "sentence before"}
_ORDINALS = {2: "second", 3: "third"}
_ANCHOR_OF_CUE = [next((anchor for anchor in ANCHORS if anchor in cue), "start") for cue in CUES]
#: For each anchor: how its words are introduced, and what a sentence without it lacks.
_PARTS = {
    "start": ("opens with", "word"),
    "end": ("ends with", "word"),
    "topic": ("has around its first は", "は"),
    "subject": ("has up to its first が", "が"),
    "comma": ("has up to its first comma", "comma"),
    "particle": ("has around its first particle", "particle"),
    "predicate": ("has as its last predicate", "predicate"),
}
_RELATIONS = {"ROOT": "main word", "nsubj": "subject", "obj": "object", "cc": "conjunction", "advmod": "adverb"}
_NOUN_BANDS = ("0", "1", "2", "3", "4 or 5", "over 5")


@dataclass(frozen=True)
class Contribution:
    """What one cue adds to the log-odds of a break."""

    cue: str
    #: Log-odds: above 0 for a break, and below 0 against one.
    weight: float


def side(position: int) -> str:
    """A name for the sentence at a position from the gap: 1 is the one after it, and -1 the one before."""
    return _SIDES.get(position) or f"{_ORDINALS[abs(position)]} sentence {'after' if position > 0 else 'before'}"


def sentence_at(gap: int, position: int) -> int:
    """The index of the sentence at a position from the gap, as for `side`."""
    return gap + position - (position > 0)


def quoted(text: str) -> str:
    """The text, shortened if need be, in quotation marks that it does not hold itself."""
    shown = text if len(text) <= _MAX_CHARS else text[:_MAX_CHARS] + "…"
    return f"「{shown}」" if set("「」").isdisjoint(shown) else f"“{shown}”"


class Describer:
    """Describes the features of a passage's sentences. Sentences and tokens are indexed from the passage's start."""

    def __init__(self, passage: Passage) -> None:
        self.passage = passage
        self.words = words = Words([passage])
        self._anchors = dict(zip(ANCHORS, find_anchors(words).tolist(), strict=True))

    def tokens(self, sentence: int) -> range:
        return range(self.words.first[sentence], self.words.stop[sentence])

    def around(self, sentence: int, anchor: str) -> range:
        """The tokens that the cues read at one of the `ANCHORS`. There are none if the sentence lacks it."""
        own, token, steps = self.tokens(sentence), self._anchors[anchor][sentence], STEPS[anchor]
        if anchor != "end" and token not in own:
            return range(0)
        last = token + max(*steps, -1 if anchor == "end" else 0)
        return range(max(own.start, token + min(steps)), min(own.stop, last + 1))

    def quote(self, tokens: range) -> str:
        own = self.passage.tokens
        return quoted(self.passage.text[own.starts[tokens[0]] : own.ends[tokens[-1]]])

    def word(self, token: int) -> str:
        return self.quote(range(token, token + 1))

    def part(self, sentence: int, anchor: str) -> str:
        """A clause such as "opens with 「まず、」", for the tokens around one of the `ANCHORS`."""
        tokens, (present, absent) = self.around(sentence, anchor), _PARTS[anchor]
        return f"{present} {self.quote(tokens)}" if tokens else f"has no {absent}"

    def cue(self, sentence: int, number: int) -> str:
        """The `part` that the cue with this index in `CUES` reads."""
        return self.part(sentence, _ANCHOR_OF_CUE[number])

    def shared_words(self, gap: int) -> str:
        """The content words that are on both sides of the gap."""
        words = self.words
        low, middle, high = words.content.searchsorted([words.first[gap - 1], words.first[gap], words.stop[gap]])
        before, after = words.content[low:middle], words.content[middle:high]
        shared = dict.fromkeys(map(self.word, after[np.isin(words.hashes[after], words.hashes[before])].tolist()))
        return "".join(list(shared)[:_MAX_SHARED_WORDS]) + "…" * (len(shared) > _MAX_SHARED_WORDS) or "no word"

    def feature(self, features: Features, index: int) -> str:
        """A description of one entry of what a feature set found."""
        kind, position, source = features.kind, features.position, int(features.sources[index])
        if kind == "shared":
            return f"nouns in both sentences: {_NOUN_BANDS[source]}"
        if not position:
            return f"nouns in both sentences: {kind.removeprefix('shared ')} {source}"
        if kind == "answer":
            what = f"{'is' if source else 'is not'} the {'last' if position > 0 else 'first'} of its paragraph"
        elif kind == "cue":
            what = self.cue(sentence_at(int(features.gaps[index]), position), source)
        elif kind in ("word", "first word"):
            what = f"has the {kind} {self.word(source)}"
        else:
            relation, _, is_tag = kind.partition(" ")
            shown = TAGS[self.words.tags[source]] if is_tag else self.word(source)
            what = f"has as its {_RELATIONS.get(relation, 'topic')} {shown}"
        return f"{side(position)} {what}"
