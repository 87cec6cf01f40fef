"""What a model has learned, as tables."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from ..api import ModelName, Splitter
from ..arrays import Flags
from ..corpora.document import MAX_CHARS, Document
from ..corpora.files import Paths, read_documents
from ..evaluation.report import count_breaks, no_breaks
from ..formats.tables import Table
from ..models.progress import progress
from ..models.sample import Sample, answers_at
from ..models.topics.scores import STATE_WORDS
from ..pipeline.component import Segmenter
from ..pipeline.topics import TopicSegmenter
from . import cues
from .differences import separating_words
from .linear import is_linear
from .phrases import bundled_phrases, count_phrases


def explain_model(
    model: ModelName = "maxent",
    *,
    corpus: Paths | None = None,
    against: ModelName | None = None,
    top: int = 10,
    encoding: str | None = None,
) -> list[Table]:
    """A paragraph model's `top` strongest cues, or a topic model's states with that many words each.

    The cues are sought and counted in `corpus`, which is paragraphed text, or else among the bundled corpora's
    commonest phrases. `against` is a model to compare with on that text; for BERT it is `maxent` by default.
    """
    if not (isinstance(top, int) and top > 0):
        raise ValueError(f"top must be a whole number of 1 or more, not {top!r}")
    if against is not None and corpus is None:
        raise ValueError("against compares two models on paragraphed text, so give a corpus too")
    if against == model:
        raise ValueError("against must be another model")
    splitter = Splitter(model)
    if isinstance(segmenter := splitter.segmenter, TopicSegmenter):
        if corpus is not None:
            raise ValueError("a topic model lists its states' words itself, so give no corpus")
        return [state_table(segmenter, top)]
    if corpus is None:
        return cue_tables(segmenter, None, top)
    against = against or ("maxent" if segmenter.kind == "bert" else None)
    if (other := against and Splitter(against)) and other.unit != "paragraphs":
        raise ValueError("against must be a model for paragraphs")
    documents = [part for whole in read_documents(corpus, None, encoding) for part in whole.parts(MAX_CHARS)]
    if not count_breaks(documents, "paragraphs"):
        raise ValueError(no_breaks("paragraphs", "the corpus"))
    samples = [_read(splitter, document) for document in progress(documents, "Reading", "documents")]
    tables = cue_tables(segmenter, samples, top)
    if against and other:
        names = os.fspath(model), os.fspath(against)
        tables.append(separating_words(_judged(samples, splitter, other), names, top))
    return tables


def cue_tables(segmenter: Segmenter, samples: Sequence[Sample] | None, top: int) -> list[Table]:
    """The samples need their answers."""
    phrases = bundled_phrases() if samples is None else count_phrases(samples)
    tables = list(cues.phrase_tables(segmenter, phrases, top))
    if segmenter.kind == "bert":
        tables += cues.run_tables(segmenter, phrases, top)
    elif samples and is_linear(segmenter.model) and segmenter.model.attrs["recipe"]["features"]:
        tables[:0] = cues.feature_tables(segmenter.model, samples, top)
    is_svm = segmenter.kind == "svm" and is_linear(segmenter.model)
    strength = (
        "distance is from the SVM's plane" if is_svm else "α is the probability of a break on that evidence alone"
    )
    note = (
        f"¶ is the gap. A weight is the log-odds that a cue adds, and {strength}. The counts are of "
        f"{'the bundled corpora' if samples is None else 'the corpus'}, where other cues come with it, "
        "so its share can disagree with its weight, above all where its gaps are few."
    )
    return [replace(tables[0], note=note), *tables[1:]]


def state_table(segmenter: TopicSegmenter, top: int) -> Table:
    if not (states := segmenter.state_words(min(top, STATE_WORDS))):
        raise ValueError(f"the method {segmenter.method} learns nothing, so it has no states; give a text to explain")
    labels = dict(enumerate(segmenter.labels))
    rows = [{"state": i, "label": labels.get(i), "words": "、".join(words)} for i, words in enumerate(states)]
    return Table("States and their typical words", {"state": "d", "label": "", "words": ""}, rows)


def _read(splitter: Splitter, document: Document) -> Sample:
    view = splitter.read(document.text).view
    return Sample(view, answers_at(view, [0, *document.breaks("paragraphs")]))


def _judged(samples: Sequence[Sample], *splitters: Splitter) -> Iterator[tuple[Sample, Flags, Flags]]:
    for sample in progress(samples, "Comparing", "documents"):
        text, gaps = sample.view.clean.source, sample.view.clean.to_source(sample.view.starts)
        first, second = (np.isin(gaps, [found.start for found in splitter.split(text)]) for splitter in splitters)
        yield sample, first == sample.answers, second == sample.answers
