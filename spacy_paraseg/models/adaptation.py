"""Adapting trained weights to a user's text, as far as held-out text bears out.

Fine-tuning alone gains much on a new kind of text, but on a few documents of a familiar kind it loses up to 0.1 MCC.
So the weights move only part of the way from where they were to where fine-tuning takes them.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from scipy.special import logit

from ..arrays import Floats
from .progress import logger

#: Arrays or tensors, by name.
Weights = dict[str, Any]
#: A tuple of a run of sentences, its answers and its weight.
Lesson = Any

FROM_NOTHING = "start from nothing instead, with --from-scratch or start = null"
_FOLDS = 4
# Beyond this many gaps, one fold that is held out is evidence enough.
_HELD_OUT_GAPS = 5000
_STEPS = np.array([0, 0.1, 0.2, 0.35, 0.5, 0.7, 0.9])
# The loss, in nats, that the whole step must save on held-out text. It keeps a lucky few gaps from deciding.
_CAUTION = 20.0
# The default threshold suits text with this rate. Matching each text's count of breaks outright was too noisy.
_USUAL_BREAK_RATE, _LEAN_SLOPE, _TELLING_STEP = 0.35, 0.45, 0.5
# Such as around dialogue.
_SURE_LOG_ODDS = 2.2


def checked(start: str | None, **settings: float | None) -> dict[str, float] | None:
    """The changes to a model's own settings for adapting; None if it starts from nothing."""
    changes = {name: value for name, value in settings.items() if value is not None}
    for name, value in changes.items():
        if not start:
            raise ValueError(f"{name} here is for adapting; to train from nothing, set it in the component's model")
        if not 0 < value < np.inf:
            raise ValueError(f"{name} must be above 0, not {value}")
    return changes if start else None


class Adapted(NamedTuple):
    weights: Weights
    #: How far the weights moved, from 0 to 1.
    step: float
    #: The share of breaks among the gaps that are in any doubt.
    break_rate: float

    def lean(self, earlier: float) -> float:
        """Log-odds to add to each break's worth. Where breaks are rare, true probabilities seldom pass the threshold.

        After a small step the probabilities are still much as they were, and so is this.
        """
        wanted = _LEAN_SLOPE * float(logit(_USUAL_BREAK_RATE) - logit(self.break_rate))
        return earlier + min(1, self.step / _TELLING_STEP) * (wanted - earlier)


def adapt(
    start: Weights,
    lessons: Sequence[Lesson],
    tune: Callable[[Sequence[Lesson]], Weights],
    predict: Callable[[Weights, Sequence[Lesson]], Iterable[Floats]],
    most_gaps_for_rounds: int = 25_000,
) -> Adapted:
    """Each round tunes `start` on all the folds but one, and judges each step on that one. The rounds are averaged.

    `predict` gives each lesson's log-odds, shaped like its answers. A large corpus gets one round.
    """
    answers = _at_gaps(lesson.answers for lesson in lessons)
    if not ((answers == 0).any() and (answers == 1).any()):
        raise ValueError(f"too little to learn from: {(answers == 1).sum()} breaks among {len(answers)} gaps")
    lessons = _cut_into_folds(lessons)
    gaps = sum(len(lesson.answers) for lesson in lessons)
    folds = int(np.clip(gaps // _HELD_OUT_GAPS, _FOLDS, len(lessons)))
    rounds = _FOLDS if gaps < most_gaps_for_rounds else 1
    mean, truths, guesses = dict.fromkeys(start, 0), [], []
    for fold in range(rounds):
        logger.info("Adapting: round %d of %d", fold + 1, rounds)
        tuned, held = tune([lesson for i, lesson in enumerate(lessons) if i % folds != fold]), lessons[fold::folds]
        truths.append(_at_gaps(lesson.answers for lesson in held))
        guesses.append([_at_gaps(predict(_moved(start, tuned, step), held)) for step in _STEPS.tolist()])
        mean = {name: total + tuned[name] / rounds for name, total in mean.items()}
    known = np.concatenate(truths) >= 0
    answers, log_odds = np.concatenate(truths)[known], np.concatenate(guesses, axis=1)[:, known]
    best = ((np.logaddexp(0, log_odds) - log_odds * answers).sum(axis=1) + _CAUTION * _STEPS**2).argmin()
    step = _STEPS[best].item()
    logger.info("Adapting: the weights move %.0f%% of the way to the fine-tuned ones", 100 * step)
    doubtful = answers[log_odds[best] < _SURE_LOG_ODDS]
    return Adapted(_moved(start, mean, step), step, float((doubtful.sum() + 1) / (len(doubtful) + 2)))


def _at_gaps(arrays: Iterable[Any]) -> Floats:
    """A run's first sentence has no gap before it."""
    return np.concatenate([np.zeros(0), *(array[1:].ravel() for array in arrays)])


def _moved(start: Weights, end: Weights, step: float) -> Weights:
    return {name: values + step * (end[name] - values) for name, values in start.items()}


def _cut_into_folds(lessons: Sequence[Lesson]) -> Sequence[Lesson]:
    """Whole documents make the fairest folds, where there are enough of them."""
    if len(lessons) < _FOLDS:
        lessons = [
            type(lesson)(lesson[0].part(first, last), lesson.answers[first:last], lesson.weight)
            for lesson in lessons
            for first, last in pairwise(np.linspace(0, len(lesson.answers), _FOLDS + 1, dtype=int).tolist())
            if last - first > 1
        ]
    if len(lessons) < _FOLDS:
        raise ValueError(f"too little to learn from: adapting needs {2 * _FOLDS} sentences or more")
    return lessons
