"""From a Doc to a view, and from character offsets back to its spans."""

from collections.abc import Sequence

import numpy as np
from spacy.strings import get_string_id
from spacy.tokens import Doc, Span

from ..text.tokens import TAGS, Ints, Tokens
from ..text.view import Hints, View, make_view

_TAG_IDS = {get_string_id(tag): number for number, tag in enumerate(TAGS)}


class DocWords:
    """A Doc's tokens other than whitespace, as arrays. Our spans start and end only with these."""

    def __init__(self, doc: Doc) -> None:
        self.doc = doc
        columns = doc.to_array(["IDX", "LENGTH", "IS_SPACE", "SENT_START", "TAG", "DEP", "ORTH", "SPACY"])
        starts, lengths, is_space, sentence_marks, tags, dependencies, orths, spaces = columns.reshape(-1, 8).T
        # Doc.text makes a Token for every word, which takes several times as long.
        strings = {orth: doc.vocab.strings[orth] for orth in set(orths.tolist())}
        self.text = "".join([strings[o] + " " * s for o, s in zip(orths.tolist(), spaces.tolist(), strict=True)])
        self.indices = np.flatnonzero(is_space == 0)
        self.starts: Ints = starts[self.indices].astype(np.int64)
        self.ends: Ints = (starts + lengths)[self.indices].astype(np.int64)
        self._sentence_starts: list[int] = starts[sentence_marks == 1].tolist()
        self._tags: list[int] = tags[self.indices].tolist()
        parsed = self.indices[dependencies[self.indices] != 0]
        labels = [doc.vocab.strings.as_string(label) for label in dependencies[parsed].tolist()]
        self._dependencies = dict(zip(starts[parsed].tolist(), labels, strict=True))

    def view(self, *, line_breaks: str, own_sentences: bool) -> View:
        """View the Doc. With `own_sentences`, its sentences are taken as given and not mended."""
        if own_sentences and not self.doc.has_annotation("SENT_START"):
            raise ValueError('sentences="doc" needs a component before this one that sets sentence starts')
        tags = np.array([_TAG_IDS.get(tag, 0) for tag in self._tags], np.int64)
        return make_view(
            self.text,
            line_breaks=line_breaks,
            hints=Hints(parsed_starts=self._sentence_starts[1:], dependencies=self._dependencies),
            tokens=Tokens(self.starts, self.ends, tags) if tags.any() else None,
            sentence_starts=self._sentence_starts if own_sentences else None,
        )

    def spans(self, starts: Sequence[int], labels: Sequence[str] | None = None) -> list[Span]:
        """Spans that cover all the words, each starting with the word that holds one of the offsets."""
        firsts, kept = np.unique(self.ends.searchsorted(starts, side="right"), return_index=True)
        lasts = np.append(firsts[1:], len(self.indices))[: len(firsts)] - 1
        bounds = zip(self.indices[firsts].tolist(), self.indices[lasts].tolist(), kept.tolist(), strict=True)
        return [Span(self.doc, first, last + 1, labels[i] if labels else "") for first, last, i in bounds]
