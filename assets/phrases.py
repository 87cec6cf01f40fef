"""Count the phrases that `paraseg explain` asks a model about, in an equal amount of each training corpus."""

import random
import sys
from itertools import accumulate, takewhile
from pathlib import Path

from spacy.util import load_config

from spacy_paraseg.analysis.phrases import count_phrases, dump_phrases
from spacy_paraseg.corpora.artefacts import without_artefacts
from spacy_paraseg.corpora.files import read_documents
from spacy_paraseg.models.base import LabelledView, gaps_at
from spacy_paraseg.text.view import make_view
from spacy_paraseg.training.weighted import find_split

READER = load_config("configs/bundled/network.cfg")["corpora"]["train"]["*"]["documents"]
CHARS_OF_EACH, CHARS_OF_A_DOCUMENT = 3_000_000, 10_000


def labelled_views(data):
    for name in READER["corpora"]:
        documents = without_artefacts(list(read_documents(find_split(data, name, "train"))), **READER["artefacts"])
        documents = [next(document.parts(CHARS_OF_A_DOCUMENT)) for document in documents]
        random.Random(0).shuffle(documents)
        totals = takewhile(CHARS_OF_EACH.__ge__, accumulate(document.chars for document in documents))
        for _, document in zip(totals, documents, strict=False):
            view = make_view(document.text)
            yield LabelledView(view, gaps_at(view, document.breaks("paragraphs")))


data, output = map(Path, sys.argv[1:])
output.write_text(dump_phrases(count_phrases(labelled_views(data))), "utf-8")
