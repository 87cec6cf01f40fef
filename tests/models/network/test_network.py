import numpy as np
import pytest
from spacy.util import fix_random_seed

from spacy_paraseg.models.network.inputs import SentenceInputs
from spacy_paraseg.models.network.network import SECTION, SVM_MARGIN, make_network
from spacy_paraseg.models.network.training import TOPIC_LOSS_WEIGHT, UNKNOWN, loss_and_gradient
from spacy_paraseg.models.passages import Passage
from spacy_paraseg.text.view import make_view


@pytest.fixture(scope="module")
def passages(wall, articles):
    return [Passage.of(make_view(text)) for text in ("雨だ。", wall, *articles)]


@pytest.fixture
def network(passages):
    """A small one, with random weights in every layer."""
    fix_random_seed(0)
    network = make_network(width=6, vector_width=4, word_dropout=0, word_vectors=False)
    network.initialize()
    vocabulary = network.vocabulary.extended([SentenceInputs.of(passages)], [1.0], size=300, min_documents=1)
    state = network.with_vocabulary(vocabulary).to_state()
    state["weights"] = [weights + np.random.normal(0, 0.1, weights.shape) for weights in state["weights"]]
    return network.from_state(state)


def test_every_parameters_gradient_matches_finite_differences(network, passages):
    inputs, random = SentenceInputs.of(passages), np.random.default_rng(1)
    outputs, finish = network.begin_update(inputs, dropout=0.0)
    d_outputs = random.normal(size=outputs.shape).astype(np.float32)
    finish(d_outputs.copy())

    def predict():
        return network.outputs(network.encode_inputs(inputs))

    assert predict() == pytest.approx(outputs, abs=1e-3)
    for layer in network.layers.walk():
        for name in layer.param_names:
            weights, gradient = layer.get_param(name), layer.get_grad(name)
            step, totals = 2e-4 * gradient / np.linalg.norm(gradient), []
            for moved in (weights + step, weights - step):
                layer.set_param(name, moved)
                totals.append((predict() * d_outputs).sum())
            layer.set_param(name, weights)
            assert totals[0] - totals[1] == pytest.approx(2 * (gradient * step).sum(), rel=0.05), (layer.name, name)


def test_the_gradient_of_the_log_loss_matches_finite_differences():
    random = np.random.default_rng(0)
    outputs, targets = random.normal(size=(30, 4)), random.choice([0, 1, UNKNOWN], (30, 4)).astype(np.int8)
    step = 1e-6 * random.normal(size=outputs.shape)
    step[:, SVM_MARGIN] = 0
    loss, gradient = loss_and_gradient(outputs, targets)
    known = (np.delete(targets, SVM_MARGIN, axis=1) != UNKNOWN).sum()
    change = loss_and_gradient(outputs + step, targets)[0] - loss
    gradient[:, SECTION:] /= TOPIC_LOSS_WEIGHT
    assert change * known == pytest.approx((gradient * step).sum(), rel=1e-3)
    assert not gradient[targets == UNKNOWN].any()


def test_the_passages_of_a_batch_do_not_see_each_other(network, passages):
    alone = np.concatenate([network.encode([passage]) for passage in passages])
    assert network.encode(passages) == pytest.approx(alone, abs=1e-6)
