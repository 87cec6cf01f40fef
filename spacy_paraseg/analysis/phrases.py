"""The words around gaps, and how often each goes with a break. A model has only hashes, so these name its cues."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from importlib.resources import files
from typing import NamedTuple

from ..models.base import LabelledView
from ..text.tokens.tags import TAG_IDS, TAGS
from .probes import Word, words_of

#: The thesis counts the gap's marker as a word, so its 3-, 4- and 5-grams have this many words around the gap.
NGRAM_WORDS = (2, 3, 4)
_SHAPES = [(before, total - before) for total in (1, *NGRAM_WORDS) for before in range(total + 1)]
#: How many phrases of each shape are kept: with one word, with more on one side, and with words on both sides.
_SINGLE, _ONE_SIDED, _TWO_SIDED = 200, 70, 70
_MIN_GAPS, _MIN_SHARE, _MAX_CHARS = 2, 1e-4, 20
_BUNDLED = "phrases.json"

#: The words before a gap and after it, whatever their tags.
_Spelling = tuple[tuple[str, ...], ...]


class Phrase(NamedTuple):
    """An n-gram at a gap, with how many gaps have it and how many of those are breaks."""

    #: The last words of the sentence before a gap, and the first words of the next.
    before: tuple[Word, ...]
    after: tuple[Word, ...]
    gaps: int = 0
    breaks: int = 0

    @property
    def sides(self) -> tuple[str, str]:
        return "".join(word.text for word in self.before), "".join(word.text for word in self.after)


def count_phrases(texts: Iterable[LabelledView]) -> list[Phrase]:
    """The phrases that the most texts have, for each number of words before and after the gap."""
    gaps: Counter[_Spelling] = Counter()
    breaks, documents, total = gaps.copy(), gaps.copy(), 0
    taggings: dict[_Spelling, tuple[tuple[Word, ...], ...]] = {}
    for text in texts:
        found = [
            (tuple(tuple(word.text for word in side) for side in ngram), ngram, is_break)
            for ngram, is_break in _ngrams(text)
        ]
        gaps.update(spelling for spelling, _, _ in found)
        breaks.update(spelling for spelling, _, is_break in found if is_break)
        documents.update({spelling for spelling, _, _ in found})
        taggings.update((spelling, ngram) for spelling, ngram, _ in found)
        total += len(text.view.starts)
    common = (spelling for spelling, count in gaps.items() if count >= max(_MIN_GAPS, _MIN_SHARE * total))
    quota = {shape: _SINGLE if sum(shape) == 1 else _TWO_SIDED if all(shape) else _ONE_SIDED for shape in _SHAPES}
    phrases: dict[tuple[str, str], Phrase] = {}
    for spelling in sorted(common, key=lambda spelling: (-documents[spelling], -gaps[spelling], spelling)):
        before, after = taggings[spelling]
        phrase, shape = Phrase(before, after, gaps[spelling], breaks[spelling]), (len(before), len(after))
        if quota[shape] and len("".join(phrase.sides)) <= _MAX_CHARS:
            quota[shape] -= 1
            phrases.setdefault(phrase.sides, phrase)
    return list(phrases.values())


def _ngrams(text: LabelledView) -> Iterator[tuple[tuple[tuple[Word, ...], ...], bool]]:
    """Each n-gram at each gap, as its words before and after the gap, and whether the gap is a break."""
    if text.breaks is None or len(text.breaks) < 2:
        return
    sentences = list(map(tuple, words_of(text.view, slice(0, len(text.breaks)))))
    for before, after, is_break in zip(sentences, sentences[1:], text.breaks[1:].tolist(), strict=False):
        for left, right in _SHAPES:
            if left < len(before) and right < len(after):
                yield (before[len(before) - left :], after[:right]), is_break


def bundled_phrases() -> list[Phrase]:
    """The `count_phrases` of the corpora that the bundled weights learned from."""

    def words(pairs: list[list[str]]) -> tuple[Word, ...]:
        return tuple(Word(text, TAG_IDS[tag]) for text, tag in pairs)

    rows = json.loads((files(__package__) / _BUNDLED).read_bytes())
    return [Phrase(words(before), words(after), *counts) for before, after, *counts in rows]


def dump_phrases(phrases: Iterable[Phrase]) -> str:
    """The JSON that `bundled_phrases` reads."""
    rows = ([*([(text, TAGS[tag]) for text, tag, _ in words] for words in p[:2]), p.gaps, p.breaks] for p in phrases)
    return "[\n" + ",\n".join(json.dumps(row, ensure_ascii=False, separators=(",", ":")) for row in rows) + "\n]\n"
