"""Scores models on documents, beside two baselines, and compares them with each other."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from ..arrays import Flags, Floats, Ints
from ..corpora.document import Document
from ..models.progress import logger, progress
from ..splitter import Splitter
from . import genres
from .counts import Reference, document_counts
from .measures import from_counts
from .significance import bootstrap, sign_test, wins_and_losses


class _Prediction(NamedTuple):
    #: Where each segment but the first starts.
    breaks: Ints
    #: The state of each segment.
    states: Sequence[int]

    @classmethod
    def without_states(cls, breaks: Ints) -> _Prediction:
        return cls(breaks, [0] * (len(breaks) + 1))


class _Result(NamedTuple):
    #: Each count, with shape (documents,).
    counts: dict[str, Floats]
    #: For each scored gap of all the documents.
    is_correct: Flags

    @property
    def scores(self) -> dict[str, float]:
        totals = {name: values.sum() for name, values in self.counts.items()}
        return {name: float(value) for name, value in from_counts(totals).items()}


def evaluate(
    documents: Sequence[Document], models: Mapping[str, Splitter], unit: str, training: Sequence[Document] = ()
) -> dict[str, Any]:
    """Score the named models on the documents' `paragraphs` or `topics`. Returns the report of docs/evaluation.md.

    Each model after the first is compared with the first. If there are `training` documents, each model's states are
    mapped to genres on those.
    """
    if unit == "topics":
        documents = [document for document in documents if len(document.sections) > 1]
    if not (breaks := count_breaks(documents, unit)):
        raise ValueError(no_breaks(unit))
    if undivided := sum(document.is_wall for document in documents):
        logger.warning("Long documents with no paragraph break, where any break counts as wrong: %d", undivided)
    references = [Reference.of(document.text, document.breaks(unit), unit) for document in documents]

    def compare_with_gold(predictions: list[_Prediction], on_training: Sequence[_Prediction] = ()) -> _Result:
        pairs = list(zip(references, (prediction.breaks for prediction in predictions), strict=True))
        rows = [document_counts(*pair) for pair in pairs]
        counts = {name: np.array([row[name] for row in rows], np.float64) for name in rows[0]}
        if unit == "topics" and genres.are_labelled(documents):
            tables = _contingencies(documents, predictions)
            training_tables = _contingencies(training, on_training) if on_training else []
            counts["correct_genre"] = np.array(genres.correct_sentences(tables, training_tables), np.float64)
        return _Result(counts, np.concatenate([reference.is_correct(found) for reference, found in pairs]))

    results = {}
    for name, model in models.items():
        predictions = _predict(name, model, [*documents, *training], unit)
        results[name] = compare_with_gold(predictions[: len(documents)], predictions[len(documents) :])
    no_break = _Prediction.without_states(np.zeros(0, np.int64))
    baselines = {"never": [no_break] * len(documents), "even": _even_baseline(references)}
    first, *others = results
    return {
        "unit": unit,
        "documents": len(documents),
        "characters": sum(document.chars for document in documents),
        "gaps": sum(int(reference.is_scored.sum()) for reference in references),
        "breaks": breaks,
        "models": {name: result.scores for name, result in results.items()},
        "baselines": {name: compare_with_gold(predictions).scores for name, predictions in baselines.items()},
        "comparisons": [
            {"model": name, "against": first, **_compare_models(results[first], results[name])} for name in others
        ],
    }


def count_breaks(documents: Sequence[Document], unit: str) -> int:
    """The number of the authors' breaks between `paragraphs` or `topics` that lie at scored gaps."""
    references = (Reference.of(document.text, document.breaks(unit), unit) for document in documents)
    return sum(int((reference.is_break & reference.is_scored).sum()) for reference in references)


def no_breaks(unit: str, text: str = "the text") -> str:
    """The error message for a corpus, called `text`, in which `count_breaks` is 0."""
    if unit == "topics":
        return f"{text} has no topics to go by: no document has a heading between two paragraphs"
    return f"{text} has no paragraph breaks to go by: put a blank line between paragraphs, and end sentences with 。"


def _predict(name: str, model: Splitter, documents: Sequence[Document], unit: str) -> list[_Prediction]:
    texts = (document.text for document in progress(documents, f"Scoring {name}", "documents"))
    predictions = []
    for division in model.divide_many((text, "text") for text in texts):
        if (segments := division.topics if unit == "topics" else division.paragraphs) is None:
            raise ValueError("topics are scored, and a model has no component for topics")
        breaks = np.array([segment.start for segment in segments[1:]], np.int64)
        predictions.append(_Prediction(breaks, [segment.state or 0 for segment in segments]))
    return predictions


def _contingencies(documents: Sequence[Document], predictions: Sequence[_Prediction]) -> list[genres.Contingency]:
    return [genres.contingency(doc, *prediction) for doc, prediction in zip(documents, predictions, strict=True)]


def _even_baseline(references: Sequence[Reference]) -> list[_Prediction]:
    """Segments of one length throughout: the gold segments' mean, in sentences."""
    sentences = sum(len(reference.offsets) + 1 for reference in references)
    mean_length = sentences / sum(int(reference.is_break.sum()) + 1 for reference in references)
    predictions = []
    for reference in references:
        stops = reference.offsets[reference.after_stop]
        count = max(1, round((len(stops) + 1) / mean_length))
        predictions.append(_Prediction.without_states(stops[np.arange(1, count) * (len(stops) + 1) // count - 1]))
    return predictions


def _compare_models(first: _Result, second: _Result) -> dict[str, Any]:
    wins, losses = wins_and_losses(second.is_correct, first.is_correct)
    first_scores = first.scores
    return {
        "differences": {name: value - first_scores[name] for name, value in second.scores.items()},
        "intervals": bootstrap(first.counts, second.counts),
        "sign_test": {
            "wins": wins,
            "losses": losses,
            "p_better": sign_test(wins, losses),
            "p_worse": sign_test(losses, wins),
        },
    }
