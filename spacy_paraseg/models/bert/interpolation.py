"""Adapting trained weights to a user's text, as far as that helps on held-out text.

Fine-tuning alone gains much on a new kind of text, but on a few documents of a familiar kind it loses up to 0.1 MCC.
So the weights move only part of the way from where they were to where fine-tuning takes them.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from ...arrays import Floats
from ..network.model import threshold_shift_for
from ..progress import logger

#: Arrays or tensors, by name.
Weights = dict[str, Any]
#: A tuple of a passage, its labels and its weight.
LabelledInput = Any

_FOLDS = 4
# Beyond this many gaps, one fold that is held out is evidence enough.
_HELD_OUT_GAPS = 5000
_STEPS = np.array([0, 0.1, 0.2, 0.35, 0.5, 0.7, 0.9])
# The loss, in nats, that the whole step must save on held-out text. It keeps a lucky few gaps from deciding.
_STEP_PENALTY = 20.0
# After a step this long, the threshold follows the new text's rate of breaks in full.
_FULL_SHIFT_STEP = 0.5
# A round over this many takes a CPU about half a minute, so a larger corpus gets only one.
_MAX_GAPS_FOR_ROUNDS = 3000
# Such as around dialogue.
_SURE_LOG_ODDS = 2.2


class Adapted(NamedTuple):
    weights: Weights
    #: How far the weights moved, from 0 to 1.
    step: float
    #: The share of breaks among the gaps that are in any doubt.
    break_rate: float

    def threshold_shift(self, earlier: float) -> float:
        """After a small step the probabilities are still much as they were, and so is the model's shift."""
        return earlier + min(1, self.step / _FULL_SHIFT_STEP) * (threshold_shift_for(self.break_rate) - earlier)


def adapt(
    start: Weights,
    examples: Sequence[LabelledInput],
    fine_tune: Callable[[Sequence[LabelledInput]], Weights],
    predict: Callable[[Weights, Sequence[LabelledInput]], Iterable[Floats]],
) -> Adapted:
    """Each round fine-tunes `start` on all the folds but one, and scores each step on that one. Rounds are averaged.

    `predict` gives each example's log-odds, shaped like its labels. A large corpus gets one round.
    """
    labels = _at_gaps(example.labels for example in examples)
    if not ((labels == 0).any() and (labels == 1).any()):
        raise ValueError(f"too little to learn from: {(labels == 1).sum()} breaks among {len(labels)} gaps")
    examples = _cut_into_folds(examples)
    gaps = sum(len(example.labels) for example in examples)
    folds = int(np.clip(gaps // _HELD_OUT_GAPS, _FOLDS, len(examples)))
    rounds = _FOLDS if gaps < _MAX_GAPS_FOR_ROUNDS else 1
    mean, gold, predictions = dict.fromkeys(start, 0), [], []
    for fold in range(rounds):
        logger.info("Adapting: round %d of %d", fold + 1, rounds)
        tuned, held_out = (
            fine_tune([example for i, example in enumerate(examples) if i % folds != fold]),
            examples[fold::folds],
        )
        gold.append(_at_gaps(example.labels for example in held_out))
        predictions.append([_at_gaps(predict(_interpolate(start, tuned, step), held_out)) for step in _STEPS.tolist()])
        mean = {name: total + tuned[name] / rounds for name, total in mean.items()}
    known = np.concatenate(gold) >= 0
    labels, log_odds = np.concatenate(gold)[known], np.concatenate(predictions, axis=1)[:, known]
    best = ((np.logaddexp(0, log_odds) - log_odds * labels).sum(axis=1) + _STEP_PENALTY * _STEPS**2).argmin()
    step = _STEPS[best].item()
    logger.info("Adapting: the weights move %.0f%% of the way to the fine-tuned ones", 100 * step)
    doubtful = labels[log_odds[best] < _SURE_LOG_ODDS]
    return Adapted(_interpolate(start, mean, step), step, float((doubtful.sum() + 1) / (len(doubtful) + 2)))


def _at_gaps(arrays: Iterable[Any]) -> Floats:
    """A passage's first sentence has no gap before it."""
    return np.concatenate([np.zeros(0), *(array[1:].ravel() for array in arrays)])


def _interpolate(start: Weights, end: Weights, step: float) -> Weights:
    return {name: values + step * (end[name] - values) for name, values in start.items()}


def _cut_into_folds(examples: Sequence[LabelledInput]) -> Sequence[LabelledInput]:
    """Whole documents make the fairest folds, where there are enough of them."""
    if len(examples) < _FOLDS:
        examples = [
            type(example)(example[0].part(first, last), example.labels[first:last], example.weight)
            for example in examples
            for first, last in pairwise(np.linspace(0, len(example.labels), _FOLDS + 1, dtype=int).tolist())
            if last - first > 1
        ]
    if len(examples) < _FOLDS:
        raise ValueError(f"too little to learn from: adapting needs {2 * _FOLDS} sentences or more")
    return examples
