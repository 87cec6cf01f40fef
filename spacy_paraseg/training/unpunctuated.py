"""The corpus reader for the model of sentence ends. Its "sentences" are clauses, and its "paragraphs" sentences."""

from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.training import Example
from spacy.util import registry
from spacy.vocab import Vocab

from ..corpora.document import Section
from ..corpora.files import read_documents
from ..corpora.unpunctuated import dialogue_of, sentences_of, spoken, without_marks
from ..pipeline.docs import DocWords
from ..text.sentences.unpunctuated import Clauses
from .examples import Reader, make_reference
from .weighted import find_split

# Short texts are common, so the model must see many starts and ends.
_SENTENCES_IN_A_TEXT = (3, 6, 20, 60, 120)
_SPACED_SHARE = 0.25


@registry.readers("spacy_paraseg.UnpunctuatedCorpus.v1")
def configure_unpunctuated_corpus(
    path: Path | None, split: str, chars: dict[str, int], dialogue: list[str], casual: float, seed: int = 0
) -> Reader:
    """Read up to so many `chars` from each corpus, and of those in `dialogue` only what is spoken.

    `casual` is the share of the texts that are made to sound like casual speech.
    """

    def read(nlp: Language) -> Iterator[Example]:
        random, vocab = Random(seed), Vocab()
        for name, budget in chars.items():
            documents = list(read_documents(find_split(path, name, split)))
            random.shuffle(documents)
            for document in documents:
                if budget <= 0:
                    break
                if name in dialogue:
                    sentences = dialogue_of(document)
                else:
                    sentences = [sentence for paragraph in document.paragraphs for sentence in sentences_of(paragraph)]
                budget -= sum(map(len, sentences))
                for text in _texts(sentences, casual, random):
                    yield _example(nlp, vocab, text)

    return read


def _texts(sentences: list[str], casual: float, random: Random) -> Iterator[list[str]]:
    at = 0
    while text := sentences[at : (at := at + random.choice(_SENTENCES_IN_A_TEXT))]:
        text = list(spoken(text, random)) if random.random() < casual else text
        if bare := without_marks(text, random, random.random() if random.random() < _SPACED_SHARE else 0.0):
            yield bare


def _example(nlp: Language, reference_vocab: Vocab, sentences: list[str]) -> Example:
    words = DocWords(doc := nlp.make_doc(text := "".join(sentences)))
    marks: Any = np.full(len(doc), -1)
    if tokens := words.tokens():
        clauses = Clauses.of(text, tokens, [(0, len(text))])
        marks[words.indices[words.starts.searchsorted(clauses.starts)]] = 1
    doc.from_array(["SENT_START"], marks.astype(np.uint64))
    return Example(doc, make_reference(reference_vocab, [Section(sentences)]))
