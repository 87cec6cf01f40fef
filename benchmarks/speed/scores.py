"""Each splitter's quality, on the same samples."""

from functools import partial
from statistics import mean

import peers
from texts import CORPORA, documents, sample

import spacy_paraseg
from spacy_paraseg.evaluation.measures import score
from spacy_paraseg.settings import MODELS

# For each unit: its corpora, its measure, and the characters to take from each corpus's dev and test split.
_TASKS = {"paragraphs": (CORPORA, "mcc", 12_000, 40_000), "topics": (["news-mixed"], "f", 40_000, 80_000)}


def compare(data):
    """Each splitter's score for each unit, and the peers' best settings for each."""
    scores, chosen = {}, {}
    for unit, (corpora, measure, dev_chars, test_chars) in _TASKS.items():
        dev = [sample(documents(data, corpus, "dev"), dev_chars) for corpus in corpora]
        test = [sample(documents(data, corpus), test_chars) for corpus in corpora]
        for model in MODELS:
            if (model == "hmm") == (unit == "topics"):
                scores[model, unit] = _score(_ours(model), test, unit, measure)
        for peer in (peers.RECURSIVE, peers.SEMANTIC):
            chosen[peer, unit] = peers.tune(peer, partial(_score, samples=dev, unit=unit, measure=measure))
            scores[peer, unit] = _score(peers.make(peer, **chosen[peer, unit]), test, unit, measure)
    return scores, chosen


def _ours(model):
    return lambda text: [segment.start for segment in spacy_paraseg.split(text, model=model)]


def _score(find_starts, samples, unit, measure):
    return mean(score(((d.text, d.breaks(unit), find_starts(d.text)) for d in own), unit)[measure] for own in samples)
