"""What the network learns from: examples with their inputs worked out, the targets of its heads, and their losses."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from ...arrays import Floats, Matrix
from ..base import LabelledView
from .inputs import SentenceInputs
from .network import DOCUMENT, OUTPUTS, PARAGRAPH, SECTION, SVM_MARGIN

#: Shaped (sentences, OUTPUTS), as the network's outputs are: the probability of a boundary, or UNKNOWN.
Targets = NDArray[np.float32]
UNKNOWN = -1
# A longer text with no sections marked may well have some.
_ONE_SECTION_CHARS = 500
# The heads for topics have targets at only a third of the gaps, so their losses count for more.
TOPIC_LOSS_WEIGHT = 2


@dataclass(frozen=True)
class TrainingExample:
    """One or more passages, as the network reads them. They are kept from one epoch to the next."""

    inputs: SentenceInputs
    targets: Targets

    @classmethod
    def join(cls, examples: Sequence[Self]) -> Self:
        inputs = SentenceInputs.join([example.inputs for example in examples])
        return cls(inputs, np.concatenate([example.targets for example in examples]))


def make_targets(example: LabelledView) -> Targets:
    """The targets for each gap of a view. Those for a section and a document are known only at a paragraph break."""
    targets = np.full((len(example.view.starts), OUTPUTS), UNKNOWN, np.float32)
    breaks = example.breaks
    if topics := example.topics:
        starts = np.diff(topics.of_sentences, prepend=-1) > 0
        breaks = starts if breaks is None else starts | breaks
        if topics.unrelated:
            targets[breaks, DOCUMENT] = starts[breaks]
        else:
            targets[breaks, DOCUMENT] = 0
            if len(topics.labels) > 1 or topics.from_sectioned or len(example.view.clean.text) <= _ONE_SECTION_CHARS:
                targets[breaks, SECTION] = starts[breaks]
    if breaks is not None:
        targets[:, PARAGRAPH] = targets[:, SVM_MARGIN] = breaks
    return targets


def loss_and_gradient(outputs: Matrix | Floats, targets: Targets) -> tuple[float, Matrix]:
    """The mean log loss of the logistic outputs, and the gradient of the weighted sum of the losses for every output.

    The SVM's output has the squared hinge loss.
    """
    is_known = targets != UNKNOWN
    gradient = expit(outputs) - targets
    gradient[:, SECTION:] *= TOPIC_LOSS_WEIGHT
    signs = 2 * targets[:, SVM_MARGIN] - 1
    gradient[:, SVM_MARGIN] = -signs * np.maximum(0, 1 - signs * outputs[:, SVM_MARGIN]) / 2
    losses = np.delete(np.logaddexp(0, outputs) - outputs * targets, SVM_MARGIN, axis=1)
    judged = np.delete(is_known, SVM_MARGIN, axis=1)
    return float(losses[judged].sum() / max(1, judged.sum())), (gradient * is_known).astype(np.float32)
