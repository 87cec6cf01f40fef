from typing import NamedTuple

import numpy as np
import pytest

from spacy_paraseg.decode.segments import Prior
from spacy_paraseg.models.bert.interpolation import adapt


class LabelledInput(NamedTuple):
    inputs: None
    labels: np.ndarray
    weight: float = 1.0


def adapted(one_in, tuned, gaps=400):
    """The model is one number: the log-odds at every gap. It starts at even odds."""
    examples = [LabelledInput(None, np.arange(gaps + 1) % one_in == 0)] * 4

    def predict(weights, held):
        return [np.full(len(example.labels), weights["bias"]) for example in held]

    return adapt({"bias": 0.0}, examples, lambda train_examples: {"bias": tuned}, predict)


@pytest.mark.parametrize(
    ("one_in", "tuned", "gaps", "bias"), [(10, -4.4, 400, -2.2), (2, -3, 400, 0), (4, -1.1, 4, -0.11)]
)
def test_the_weights_move_only_as_far_as_the_held_out_text_bears_out(one_in, tuned, gaps, bias):
    assert adapted(one_in, tuned, gaps).weights["bias"] == pytest.approx(bias)


def test_where_breaks_are_rare_a_less_likely_one_is_worth_making():
    assert Prior().shifted(adapted(10, -4.4).threshold_shift(0.0)).threshold == pytest.approx(0.21, abs=0.01)
    assert adapted(2, -3).threshold_shift(0.3) == 0.3
