"""The corpus reader for the thesis's experiments, which take their sentences from the true paragraphs.

A paragraph's end is a gap even where no full stop shows it, which leaks the label. Use it for nothing else.
"""

import re
from collections.abc import Iterator
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.training import Example
from spacy.util import registry

from ..corpora.files import read_documents
from ..models.thesis.annotations import TRUE_BREAKS
from ..pipeline.attributes import PARAGRAPHS
from .examples import Reader
from .weighted import find_split

#: Each sentence of a document, and whether it starts a paragraph.
Sentences = list[tuple[str, bool]]

_MARK = re.compile("[「」。]")


@registry.readers("spacy_paraseg.ThesisCorpus.v1")
def configure_thesis_corpus(
    path: Path | None, corpus: str, split: str, gaps: int = 0, start: float = 0.0, stop: float = 1.0
) -> Reader:
    """Read the first `gaps` gaps of `path/corpus/split.jsonl`, or all for 0. Keep the share from `start` to `stop`."""
    if not (gaps >= 0 and 0 <= start < stop <= 1):
        raise ValueError(f"gaps must be 0 or more, and 0 <= start < stop <= 1, not {gaps}, {start} and {stop}")

    def read(nlp: Language) -> Iterator[Example]:
        documents = [find_sentences(d.paragraphs) for d in read_documents(find_split(path, corpus, split))]
        firsts = [0, *accumulate(len(sentences) - 1 for sentences in documents)]
        total = min(firsts[-1], gaps or firsts[-1])
        for first, sentences in zip(firsts, documents, strict=False):
            low, high = (max(0, round(share * total) - first) for share in (start, stop))
            if len(kept := sentences[low : high + 1]) > 1:
                yield _example(nlp, kept)

    return read


def find_sentences(paragraphs: list[str]) -> Sentences:
    """The sentences of the paragraphs. One ends at a 。 outside 「」, or at its paragraph's end."""
    sentences = []
    for paragraph in paragraphs:
        depth, edges = 0, [0]
        for mark in _MARK.finditer(paragraph):
            depth = max(0, depth + (mark[0] == "「") - (mark[0] == "」"))
            if mark[0] == "。" and not depth:
                edges.append(mark.end())
        bounds = pairwise([*edges, len(paragraph)])
        sentences += [(text, not start) for start, end in bounds if (text := paragraph[start:end].strip())]
    return sentences


def _example(nlp: Language, sentences: Sentences) -> Example:
    # Tokenised together, two sentences could share a token.
    parts = [nlp.make_doc(text) for text, _ in sentences]
    doc = Doc.from_docs(parts, ensure_whitespace=False, attrs=["TAG", "NORM"])
    firsts = np.cumsum([0, *map(len, parts[:-1])])
    marks: Any = np.full(len(doc), -1)
    marks[firsts] = 1
    reference = doc.from_array(["SENT_START"], marks.astype(np.uint64)).copy()
    starts = [0, *(first for first, (_, opens) in zip(firsts[1:].tolist(), sentences[1:], strict=True) if opens)]
    reference.spans[PARAGRAPHS] = [Span(reference, *bounds) for bounds in pairwise([*starts, len(doc)])]
    doc.user_data[TRUE_BREAKS] = [span.start_char for span in reference.spans[PARAGRAPHS]]
    return Example(doc, reference)
