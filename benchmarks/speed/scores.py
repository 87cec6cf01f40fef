"""Each splitter's quality, on the same samples."""

from statistics import mean

import peers
from texts import CORPORA, documents, sample

import spacy_paraseg
from spacy_paraseg.evaluation.measures import score
from spacy_paraseg.settings import MODELS

# For each unit: its corpora, its measure, and the characters to take from each corpus's dev and test split.
_TASKS = {"paragraphs": (CORPORA, "mcc", 15_000, 50_000), "topics": (["news-mixed"], "f", 50_000, 100_000)}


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
            tried = [(_score(peers.make(peer, s), dev, unit, measure), s) for s in peers.settings_to_try(peer)]
            chosen[peer, unit] = max(tried, key=lambda found: found[0])[1]
            scores[peer, unit] = _score(peers.make(peer, chosen[peer, unit]), test, unit, measure)
    return scores, chosen


def _ours(model):
    return lambda text: [segment.start for segment in spacy_paraseg.split(text, model=model)]


def _score(find_starts, samples, unit, measure):
    return mean(score(((d.text, d.breaks(unit), find_starts(d.text)) for d in own), unit)[measure] for own in samples)
