import numpy as np
import pytest
from scipy.sparse import csr_array
from scipy.special import expit
from sklearn.svm import SVC

from spacy_paraseg.models.thesis.fitting import fit_maxent, fit_svm, log_odds


def noisy_data(size):
    random = np.random.default_rng(0)
    design = random.normal(0, 0.5, (size, 4)).astype(np.float32)
    chances = expit(design @ [2, -1, 1, 0] - 0.5)
    return design, random.random(size) < chances, chances


@pytest.mark.parametrize("degree", [None, 1, 2])
def test_probabilities_are_calibrated(degree):
    design, answers, chances = noisy_data(2000)
    weights = np.ones(2000)
    fitted = (
        fit_svm(design, answers, weights, C=1, degree=degree) if degree else fit_maxent(design, answers, weights, C=1)
    )
    assert abs(expit(log_odds(design, fitted, degree or 1)) - chances).mean() < 0.07


@pytest.mark.parametrize("degree", [1, 2, 3])
def test_the_kernel_is_the_thesiss(degree):
    design, answers, _ = noisy_data(300)
    fitted = fit_svm(csr_array(design), answers, np.ones(300), C=0.5, degree=degree)
    kernel = (design @ design.T + 1) ** degree
    margins = SVC(C=0.5, kernel="precomputed").fit(kernel, answers).decision_function(kernel)
    assert np.corrcoef(margins, log_odds(csr_array(design), fitted, degree))[0, 1] > 0.999
    assert ("support_values" in fitted) == (degree > 1)


def test_without_calibration_the_scores_are_the_margins():
    design, answers, _ = noisy_data(300)
    fitted = fit_svm(csr_array(design), answers, np.ones(300), C=1, degree=2, calibrated=False)
    kernel = (design @ design.T + 1) ** 2
    margins = SVC(kernel="precomputed").fit(kernel, answers).decision_function(kernel)
    assert log_odds(csr_array(design), fitted, 2) == pytest.approx(margins, abs=0.01)
