"""Models scored on documents, beside two baselines and against each other."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from ..api import Splitter
from ..arrays import Flags, Floats, Ints
from ..corpora.document import Document
from ..models.progress import logger, progress
from . import genres
from .measures import measure
from .significance import bootstrap, sign_test, wins_and_losses
from .tally import Gaps, tally


class _Guess(NamedTuple):
    breaks: Ints
    #: One for each segment.
    states: Sequence[int]

    @classmethod
    def stateless(cls, breaks: Ints) -> _Guess:
        return cls(breaks, [0] * (len(breaks) + 1))


class _Result(NamedTuple):
    #: Each count, with a value for each document.
    counts: dict[str, Floats]
    are_right: Flags

    @property
    def scores(self) -> dict[str, float]:
        totals = {name: values.sum() for name, values in self.counts.items()}
        return {name: float(value) for name, value in measure(totals).items()}


def evaluate(
    documents: Sequence[Document], models: Mapping[str, Splitter], unit: str, training: Sequence[Document] = ()
) -> dict[str, Any]:
    """The report on `paragraphs` or `topics`, ready for JSON. Each model after the first is compared with the first.

    If there are `training` documents, each model's states are matched to genres on those.
    """
    if unit == "topics":
        documents = [document for document in documents if len(document.sections) > 1]
    if not (breaks := count_breaks(documents, unit)):
        raise ValueError(no_breaks(unit))
    if walls := sum(document.is_wall for document in documents):
        logger.warning("Long documents with no paragraph break, where any break counts as wrong: %d", walls)
    gaps = [Gaps.of(document.text, document.breaks(unit), unit) for document in documents]

    def judge(guesses: list[_Guess], learned: Sequence[genres.Meetings] = ()) -> _Result:
        pairs = list(zip(gaps, guesses, strict=True))
        tallies = [tally(row, guess.breaks) for row, guess in pairs]
        counts = {name: np.array([counted[name] for counted in tallies], np.float64) for name in tallies[0]}
        if unit == "topics" and genres.are_labelled(documents):
            met = [genres.meetings(document, *guess) for document, guess in zip(documents, guesses, strict=True)]
            counts["in_genre"] = np.array(genres.sentences_in_genre(met, learned), np.float64)
        return _Result(counts, np.concatenate([row.are_right(guess.breaks) for row, guess in pairs]))

    results = {
        name: judge(
            [_predict(model, doc, unit) for doc in progress(documents, f"Scoring {name}", "documents")],
            [genres.meetings(doc, *_predict(model, doc, unit)) for doc in training],
        )
        for name, model in models.items()
    }
    baselines = {"never": [_Guess.stateless(np.zeros(0, np.int64))] * len(gaps), "even": _evenly(gaps)}
    first, *others = results
    return {
        "unit": unit,
        "documents": len(documents),
        "characters": sum(document.chars for document in documents),
        "gaps": sum(int(row.judged.sum()) for row in gaps),
        "breaks": breaks,
        "models": {name: result.scores for name, result in results.items()},
        "baselines": {name: judge(guesses).scores for name, guesses in baselines.items()},
        "comparisons": [
            {"model": name, "against": first, **_compare(results[first], results[name])} for name in others
        ],
    }


def count_breaks(documents: Sequence[Document], unit: str) -> int:
    """Those that are judged."""
    rows = (Gaps.of(document.text, document.breaks(unit), unit) for document in documents)
    return sum(int((row.true & row.judged).sum()) for row in rows)


def no_breaks(unit: str, text: str = "the text") -> str:
    if unit == "topics":
        return f"{text} has no topics to go by: no document has a heading between two paragraphs"
    return f"{text} has no paragraph breaks to go by: put a blank line between paragraphs, and end sentences with 。"


def _predict(model: Splitter, document: Document, unit: str) -> _Guess:
    division = model.divide(document.text)
    if (segments := division.topics if unit == "topics" else division.paragraphs) is None:
        raise ValueError("topics are scored, and a model has no component for topics")
    return _Guess(np.array([segment.start for segment in segments[1:]], np.int64), [s.state or 0 for s in segments])


def _evenly(gaps: Sequence[Gaps]) -> list[_Guess]:
    """Segments of one length throughout: the true segments' mean, in sentences."""
    length = sum(len(row.offsets) + 1 for row in gaps) / sum(int(row.true.sum()) + 1 for row in gaps)
    guesses = []
    for row in gaps:
        stops = row.offsets[row.after_stop]
        count = max(1, round((len(stops) + 1) / length))
        guesses.append(_Guess.stateless(stops[np.arange(1, count) * (len(stops) + 1) // count - 1]))
    return guesses


def _compare(first: _Result, second: _Result) -> dict[str, Any]:
    wins, losses = wins_and_losses(second.are_right, first.are_right)
    before = first.scores
    return {
        "differences": {name: value - before[name] for name, value in second.scores.items()},
        "intervals": bootstrap(first.counts, second.counts),
        "sign_test": {
            "wins": wins,
            "losses": losses,
            "p_better": sign_test(wins, losses),
            "p_worse": sign_test(losses, wins),
        },
    }
