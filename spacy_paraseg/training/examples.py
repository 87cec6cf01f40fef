"""Documents as spaCy's examples: the text with its breaks removed, and a reference that has them."""

from collections.abc import Callable, Iterator
from itertools import pairwise

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.training import Example

from ..corpora.document import Document, Section
from ..pipeline.attributes import PARAGRAPHS, TOPICS
from ..pipeline.docs import DocWords

Reader = Callable[[Language], Iterator[Example]]


def make_example(nlp: Language, sections: list[Section]) -> Example:
    """The paragraphs run together, and a reference that has a token edge wherever one starts. A section is a topic."""
    document = Document(sections)
    text = document.text
    predicted = nlp.make_doc(text)
    words = DocWords(predicted)
    breaks, topic_breaks = ([0, *document.breaks(unit), len(text)] for unit in (PARAGRAPHS, TOPICS))
    edges = np.unique(np.concatenate([words.starts, words.ends, breaks]))
    pieces = [text[start:end] for start, end in pairwise(edges.tolist())]
    reference = Doc(nlp.vocab, words=pieces, spaces=[False] * len(pieces))
    reference.spans[PARAGRAPHS] = [Span(reference, *bounds) for bounds in pairwise(edges.searchsorted(breaks).tolist())]
    topics = pairwise(edges.searchsorted(topic_breaks).tolist())
    reference.spans[TOPICS] = [Span(reference, *bounds, s.label) for bounds, s in zip(topics, sections, strict=True)]
    return Example(predicted, reference)
