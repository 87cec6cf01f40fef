"""What a model has learned, as tables."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..arrays import Flags
from ..corpora.document import MAX_CHARS, Document
from ..corpora.files import Paths, read_documents
from ..evaluation.report import count_breaks, no_breaks
from ..formats.tables import Table
from ..models.base import GapModel, LabelledView, gaps_at
from ..models.bert.architecture import BertModel
from ..models.progress import progress
from ..models.topics.scores import TopicModel
from ..splitter import ModelName, Splitter
from ..text.view import View
from . import cues
from .differences import separating_words
from .linear import has_feature_weights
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
    if isinstance(scorer := splitter.engine.model, TopicModel):
        if corpus is not None:
            raise ValueError("a topic model lists its states' words itself, so give no corpus")
        return [state_table(scorer, top)]
    if corpus is None:
        return cue_tables(scorer, None, top)
    against = against or ("maxent" if isinstance(scorer, BertModel) else None)
    if (other := against and Splitter(against)) and other.unit != "paragraphs":
        raise ValueError("against must be a model for paragraphs")
    documents = [part for whole in read_documents(corpus, None, encoding) for part in whole.parts(MAX_CHARS)]
    if not count_breaks(documents, "paragraphs"):
        raise ValueError(no_breaks("paragraphs", "the corpus"))
    texts = [_labelled_view(splitter, document) for document in progress(documents, "Reading", "documents")]
    tables = cue_tables(scorer, texts, top)
    if against and other:
        names = os.fspath(model), os.fspath(against)
        tables.append(separating_words(_correctness(texts, splitter, other), names, top))
    return tables


def cue_tables(scorer: GapModel, texts: Sequence[LabelledView] | None, top: int) -> list[Table]:
    """The tables for a paragraph model. The cues are counted in `texts`, or else in the bundled corpora."""
    phrases = bundled_phrases() if texts is None else count_phrases(texts)
    tables = list(cues.phrase_tables(scorer, phrases, top))
    if isinstance(scorer, BertModel):
        tables += cues.ngram_tables(scorer, phrases, top)
    elif texts and has_feature_weights(scorer):
        tables[:0] = cues.feature_tables(scorer, texts, top)
    is_svm = cues.svm_weights(scorer) is not None
    strength = (
        "distance is from the SVM's plane" if is_svm else "α is the probability of a break on that evidence alone"
    )
    note = (
        f"¶ is the gap. A weight is the log-odds that a cue adds, and {strength}. The counts are of "
        f"{'the bundled corpora' if texts is None else 'the corpus'}, where other cues come with it, "
        "so its share can disagree with its weight, above all where its gaps are few."
    )
    return [replace(tables[0], note=note), *tables[1:]]


def state_table(scorer: TopicModel, top: int) -> Table:
    """Each state of a topic model, with its label and its `top` most typical words."""
    if not (states := [words[:top] for words in scorer.state_words]):
        raise ValueError(f"the method {scorer.method} learns nothing, so it has no states; give a text to explain")
    labels = dict(enumerate(scorer.labels))
    rows = [{"state": i, "label": labels.get(i), "words": "、".join(words)} for i, words in enumerate(states)]
    return Table("States and their typical words", {"state": "d", "label": "", "words": ""}, rows)


def _labelled_view(splitter: Splitter, document: Document) -> LabelledView:
    view = splitter.view(document.text)
    return LabelledView(view, gaps_at(view, [0, *document.breaks("paragraphs")]))


def _correctness(texts: Sequence[LabelledView], *splitters: Splitter) -> Iterator[tuple[View, Flags, Flags]]:
    """Each text's view, and whether each model is right at each of its gaps."""
    for text in progress(texts, "Comparing", "documents"):
        divisions = (splitter.divide(text.view.clean.source) for splitter in splitters)
        first, second = (gaps_at(text.view, [found.start for found in own.paragraphs]) for own in divisions)
        yield text.view, first == text.breaks, second == text.breaks
