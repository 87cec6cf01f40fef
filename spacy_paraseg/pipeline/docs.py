"""From a Doc to a view, and from character offsets back to its spans."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from spacy.strings import get_string_id
from spacy.tokens import Doc, Span

from ..arrays import Ints
from ..models.sample import Sample
from ..models.sentence_ends import score_clauses
from ..text.hints import Hints
from ..text.tokens.tags import CONTENT, TAGS
from ..text.tokens.tokens import Tokens
from ..text.view import make_view
from .attributes import SENTENCES
from .languages import tag_foreign_words

#: A key of the sentence group's attrs: whether the Doc's sentence starts were set from it.
STARTS_ARE_OURS = "set_sent_starts"
_TAG_IDS = {get_string_id(tag): number for number, tag in enumerate(TAGS)}
_COLUMNS: Any = ["IDX", "LENGTH", "IS_SPACE", "TAG", "DEP", "ORTH", "NORM", "SPACY"]
# The last Doc's words, for the next of our components in its pipeline.
_last_read: WeakKeyDictionary[Doc, DocWords] = WeakKeyDictionary()


class DocWords:
    """A Doc's tokens other than whitespace, as arrays. Our spans start and end only with these."""

    @classmethod
    def of(cls, doc: Doc) -> DocWords:
        words = _last_read.pop(doc, None)
        if words is None or not np.array_equal(words._columns, doc.to_array(_COLUMNS)):
            _last_read.clear()
            words = _last_read[doc] = cls(doc)
        return words

    def __init__(self, doc: Doc) -> None:
        self._columns = doc.to_array(_COLUMNS)
        columns: list[Any] = list(self._columns.reshape(-1, len(_COLUMNS)).T)
        offsets, lengths, is_space, tags, dependencies, orths, norms, spaces = columns
        # Doc.text makes a Token for every word, which takes several times as long.
        strings = {orth: doc.vocab.strings[orth] for orth in set(orths.tolist())}
        self.text = "".join([strings[o] + " " * s for o, s in zip(orths.tolist(), spaces.tolist(), strict=True)])
        self.indices = np.flatnonzero(is_space == 0)
        self._offsets: Ints = offsets.astype(np.int64)
        self.starts: Ints = self._offsets[self.indices]
        self.ends: Ints = self.starts + lengths[self.indices].astype(np.int64)
        tags = np.array([_TAG_IDS.get(tag, 0) for tag in tags[self.indices].tolist()], np.int64)
        terms = norms[self.indices] * CONTENT[tags]
        self._is_foreign = doc.lang_ not in ("ja", "") and not tags.any()
        if self._is_foreign:
            tags, terms = tag_foreign_words(doc.vocab, orths[self.indices])
        self.tokens = Tokens(self.starts, self.ends, tags, terms) if self._is_foreign or tags.any() else None
        parsed = self.indices[dependencies[self.indices] != 0]
        labels = [doc.vocab.strings.as_string(label) for label in dependencies[parsed].tolist()]
        self._dependencies = dict(zip(offsets[parsed].tolist(), labels, strict=True))
        self._last_sample: tuple[object, Sample] | None = None

    def sample(self, doc: Doc, *, line_breaks: str, own_sentences: bool, hints: Hints | None = None) -> Sample:
        """View the Doc. With `own_sentences`, its sentences are taken as given and not mended."""
        if own_sentences and not doc.has_annotation("SENT_START"):
            raise ValueError('sentences="doc" needs a component before this one that sets sentence starts')
        starts = self._offsets[doc.to_array("SENT_START") == 1].tolist()
        # A component must not take another's sentences for a parser's, or their order would matter.
        parsed = [] if starts_are_ours(doc) else starts[1:]
        key = (line_breaks, own_sentences, starts if own_sentences else parsed, hints)
        if self._last_sample is None or self._last_sample[0] != key:
            # What mends a parser's sentences knows only Japanese.
            known, trusted = hints or Hints(), parsed if self._is_foreign else []
            view = make_view(
                self.text,
                line_breaks=line_breaks,
                hints=replace(
                    known, starts=[*known.starts, *trusted], parsed_starts=parsed, dependencies=self._dependencies
                ),
                tokens=self.tokens,
                keep_tokens=self._is_foreign,
                sentence_starts=starts if own_sentences else None,
                score_clauses=None if self._is_foreign else score_clauses,
            )
            self._last_sample = key, Sample(view, memo={})
        return self._last_sample[1]

    def spans(self, doc: Doc, starts: Sequence[int], labels: Sequence[str] = (), ids: Sequence[str] = ()) -> list[Span]:
        """Spans that cover all the words, each starting with the word that holds one of the offsets."""
        firsts, kept = np.unique(self.ends.searchsorted(starts, side="right"), return_index=True)
        lasts = np.append(firsts[1:], len(self.indices))[: len(firsts)] - 1
        bounds = zip(self.indices[firsts].tolist(), self.indices[lasts].tolist(), kept.tolist(), strict=True)
        return [
            Span(doc, first, last + 1, labels[i] if labels else "", span_id=ids[i] if ids else 0)
            for first, last, i in bounds
        ]


def starts_are_ours(doc: Doc) -> bool:
    return SENTENCES in doc.spans and bool(doc.spans[SENTENCES].attrs.get(STARTS_ARE_OURS))
