from dataclasses import replace

import numpy as np

from spacy_paraseg.models.network.inputs import SentenceInputs
from spacy_paraseg.models.passages import Passage
from spacy_paraseg.text.view import make_view


def test_a_comma_that_ends_a_sentence_reads_as_a_full_stop():
    text = "本日は二点をご報告します。まず、予算は昨年と同じです。配分も変えません。"
    marked = Passage.of(make_view(text))
    commas = replace(Passage.of(make_view(text.replace("。", "、"))), starts=marked.starts, sentences=marked.sentences)
    assert np.array_equal(SentenceInputs.of([marked]).cues, SentenceInputs.of([commas]).cues)
