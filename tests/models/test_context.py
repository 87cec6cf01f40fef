import numpy as np
import pytest
from spacy_paraseg.models.context.encoder import encode, initial_weights


@pytest.fixture
def network():
    random = np.random.default_rng(0)
    weights = {name: random.normal(0, 0.5, values.shape) for name, values in initial_weights(5, 6, 4, random).items()}
    return weights, random.normal(size=(50, 5)), np.array([1, 40, 9])


def test_gradients_match_finite_differences(network):
    weights, inputs, lengths = network
    random = np.random.default_rng(1)
    target = random.normal(size=(50, 6))
    d_inputs, gradients = encode(weights, inputs, lengths)[1](target)
    for values, gradient in [(inputs, d_inputs), *((weights[name], gradients[name]) for name in weights)]:
        step = random.normal(size=values.shape) * 1e-7
        before = (encode(weights, inputs, lengths)[0] * target).sum()
        values += step
        after = (encode(weights, inputs, lengths)[0] * target).sum()
        assert after - before == pytest.approx((gradient * step).sum(), rel=1e-3)


def test_runs_do_not_see_each_other(network):
    weights, inputs, lengths = network
    assert encode(weights, inputs, lengths)[0][1:41] == pytest.approx(encode(weights, inputs[1:41], np.array([40]))[0])
