"""Documents as spaCy's examples: the text with its breaks removed, and a reference that has them."""

from collections.abc import Callable, Iterator
from itertools import pairwise

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.training import Example
from spacy.vocab import Vocab

from ..arrays import Ints
from ..corpora.document import Document, Section
from ..pipeline.attributes import PARAGRAPHS, TOPICS
from ..pipeline.docs import DocWords

Reader = Callable[[Language], Iterator[Example]]


def make_example(nlp: Language, sections: list[Section]) -> Example:
    """An example of the paragraphs joined into one text. The reference has their spans, and the sections as topics."""
    predicted = nlp.make_doc(Document(sections).text)
    words = DocWords(predicted)
    return Example(predicted, make_reference(nlp.vocab, sections, np.concatenate([words.starts, words.ends])))


def example_maker(nlp: Language, split: str) -> Callable[[list[Section]], Example]:
    """`make_example` or, for Japanese training text, a function that leaves the text untokenised.

    spaCy's loop holds the whole training corpus, and tokenised Docs take 200 bytes for each character. Our components
    tokenise the text themselves, once.
    """
    if split != "train" or nlp.lang != "ja":
        return lambda sections: make_example(nlp, sections)
    # Whole paragraphs must not become words of the pipeline's own vocabulary.
    vocab = Vocab()

    def make_untokenised(sections: list[Section]) -> Example:
        paragraphs = Document(sections).paragraphs
        return Example(Doc(vocab, paragraphs, [False] * len(paragraphs)), make_reference(vocab, sections))

    return make_untokenised


def make_reference(vocab: Vocab, sections: list[Section], token_edges: Ints | None = None) -> Doc:
    """A Doc with the sections' paragraphs and topics. Its tokens end where a paragraph does, and at `token_edges`."""
    document = Document(sections)
    text = document.text
    breaks, topic_breaks = ([0, *document.breaks(unit), len(text)] for unit in (PARAGRAPHS, TOPICS))
    edges = np.array(breaks) if token_edges is None else np.union1d(token_edges, breaks)
    pieces = [text[start:end] for start, end in pairwise(edges.tolist())]
    reference = Doc(vocab, words=pieces, spaces=[False] * len(pieces))
    reference.spans[PARAGRAPHS] = [Span(reference, *bounds) for bounds in pairwise(edges.searchsorted(breaks).tolist())]
    topics = pairwise(edges.searchsorted(topic_breaks).tolist())
    reference.spans[TOPICS] = [Span(reference, *bounds, s.label) for bounds, s in zip(topics, sections, strict=True)]
    return reference
