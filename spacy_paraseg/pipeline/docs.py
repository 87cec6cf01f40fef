"""From a Doc to a view, and from character offsets back to its spans."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import Any

import numpy as np
from spacy.attrs import IDX, IS_SPACE, LENGTH, NORM, ORTH, SENT_START, TAG  # type: ignore[import-not-found]
from spacy.strings import get_string_id
from spacy.tokens import Doc, Span

from ..arrays import Ints
from ..models.sentence_ends import find_sentence_ends
from ..text.hints import Hints
from ..text.tokens.tags import CONTENT, TAGS
from ..text.tokens.tokens import Tokens
from ..text.view import View, make_view
from .analyses import analysis_of
from .languages import tag_foreign_words

_TAG_IDS = {get_string_id(tag): number for number, tag in enumerate(TAGS)}


class DocWords:
    """A Doc's tokens other than whitespace, as arrays. Our spans start and end only with these."""

    def __init__(self, doc: Doc) -> None:
        self.doc = doc
        columns: Any = doc.to_array([IDX, LENGTH, IS_SPACE]).reshape(-1, 3).view(np.int64)
        #: For each word: its token's index, and its character offsets.
        self.indices: Ints = (columns[:, 2] == 0).nonzero()[0]
        self.starts: Ints = columns[self.indices, 0]
        self.ends: Ints = self.starts + columns[self.indices, 1]

    def spans(self, starts: Sequence[int], labels: Sequence[str] = (), ids: Sequence[str] = ()) -> list[Span]:
        """Spans that cover all the words, each starting with the word that holds one of the ordered offsets."""
        # Where two offsets are in one word, the first gives the span.
        firsts: dict[int, int] = {}
        for number, word in enumerate(self.ends.searchsorted(starts, side="right").tolist()):
            firsts.setdefault(word, number)
        edges = np.array([*firsts, len(self.indices)])
        bounds = zip(self.indices[edges[:-1]].tolist(), (self.indices[edges[1:] - 1] + 1).tolist(), strict=True)
        spans = []
        for (start, end), number in zip(bounds, firsts.values(), strict=True):
            label, span_id = labels[number] if labels else 0, ids[number] if ids else 0
            spans.append(Span(self.doc, start, end, label, kb_id=span_id, span_id=span_id))
        return spans

    def tokens(self) -> Tokens | None:
        """The Doc's own tokens as the models read them. None for a Japanese Doc with no tags."""
        columns: Any = self.doc.to_array([TAG, NORM, ORTH]).reshape(-1, 3)[self.indices]
        tags = np.array([_TAG_IDS.get(tag, 0) for tag in columns[:, 0].tolist()], np.int64)
        if tags.any():
            return Tokens(self.starts, self.ends, tags, columns[:, 1] * CONTENT[tags])
        if _is_japanese(self.doc):
            return None
        return Tokens(self.starts, self.ends, *tag_foreign_words(self.doc.vocab, columns[:, 2]))


def view_docs(
    docs: Sequence[Doc], line_breaks: str, *, own_sentences: bool = False, hints: Sequence[Hints] | None = None
) -> list[View]:
    """View each Doc. With `own_sentences`, its sentences and tokens are taken as given.

    Otherwise Japanese is read just as `split` reads it, whatever tokenizer made the Doc, so the breaks are the same.
    """
    views = []
    for doc, own_hints in zip_longest(docs, hints or ()):
        analysis = analysis_of(doc)
        if own_sentences or not _is_japanese(doc):
            views.append(_view_as_tokenized(doc, line_breaks, own_sentences, own_hints or Hints()))
        elif analysis.view and analysis.line_breaks == line_breaks and not own_hints:
            views.append(analysis.view)
        else:
            view = make_view(analysis.text, line_breaks=line_breaks, hints=own_hints, tokens=analysis.tokens)
            views.append(replace(view, cache={}))
    views = find_sentence_ends(views)
    if not (own_sentences or hints):
        for doc, view in zip(docs, views, strict=True):
            analysis = analysis_of(doc)
            analysis.view, analysis.line_breaks = view, line_breaks
    return views


def _view_as_tokenized(doc: Doc, line_breaks: str, own_sentences: bool, hints: Hints) -> View:
    """View a Doc with its own tokens, and with its sentence starts in place of the rules' or in addition to them."""
    if own_sentences and not doc.has_annotation("SENT_START"):
        raise ValueError('sentences="doc" needs a component before this one that sets sentence starts')
    columns: Any = doc.to_array([IDX, SENT_START]).reshape(-1, 2)
    starts = columns[columns[:, 1] == 1, 0].tolist()
    return make_view(
        analysis_of(doc).text,
        line_breaks=line_breaks,
        # Our rules know Japanese best, so in another language a parser's sentence starts are added to theirs.
        hints=replace(hints, starts=[*hints.starts, *starts[1:]]),
        tokens=DocWords(doc).tokens(),
        is_japanese=_is_japanese(doc),
        sentence_starts=starts if own_sentences else None,
    )


def _is_japanese(doc: Doc) -> bool:
    return doc.lang_ in ("ja", "")
