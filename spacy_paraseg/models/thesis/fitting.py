"""Maximum entropy and the support vector machine. Fitting needs scikit-learn; scoring needs only arrays."""

from typing import Any

import numpy as np
from scipy.sparse import csr_array, issparse

from ...arrays import Flags, Floats

#: Gaps by features, dense or sparse.
Design = Any
Parameters = dict[str, Any]

FOLDS = 3
#: Fitting a kernel takes quadratic time, so above degree 1 the SVM sees a sample of the gaps.
MAX_KERNEL_GAPS = 20_000


def fit_maxent(design: Design, breaks: Flags, weights: Floats, *, C: float) -> Parameters:
    """Fit logistic regression. `breaks` has each gap's label, and `weights` its sample weight."""
    from sklearn.linear_model import LogisticRegression

    fitted = LogisticRegression(alpha=1 / C, max_iter=1000).fit(design, breaks, weights)
    return {"weights": fitted.coef_[0].astype(np.float32), "bias": fitted.intercept_.astype(np.float32)}


def fit_svm(
    design: Design, breaks: Flags, weights: Floats, *, C: float, degree: int, calibrated: bool = True
) -> Parameters:
    """Fit with the kernel (x·y + 1)^degree. Unless it is `calibrated`, its margins stand for the log-odds."""
    from sklearn.svm import SVC, LinearSVC

    if degree == 1:
        svm = LinearSVC(C=C, loss="hinge", max_iter=20_000, tol=0.01, random_state=0)
    else:
        svm = SVC(C=C, kernel="poly", degree=degree, gamma=1, coef0=1)
        sample = np.sort(np.random.default_rng(0).permutation(len(breaks))[:MAX_KERNEL_GAPS])
        design, breaks, weights = csr_array(design[sample]), breaks[sample], weights[sample]
    slope, offset = _platt(svm, design, breaks, weights) if calibrated else (1.0, 0.0)
    svm.fit(design, breaks, weights)
    bias = (slope * svm.intercept_ + offset).astype(np.float32)
    if degree == 1:
        return {"weights": (slope * svm.coef_[0]).astype(np.float32), "bias": bias}
    support = design[svm.support_]
    coefficients = slope * svm.dual_coef_.toarray()[0]
    return {
        "weights": coefficients,
        "bias": bias,
        "support_values": support.data,
        "support_columns": support.indices,
        "support_rows": support.indptr,
    }


def _platt(svm: Any, design: Design, breaks: Flags, weights: Floats) -> tuple[float, float]:
    """The line that turns margins into log-odds, by Platt's method on held-out folds."""
    from sklearn.linear_model import LogisticRegression
    from sklearn.model_selection import cross_val_predict

    margins = cross_val_predict(
        svm, design, breaks, cv=FOLDS, method="decision_function", params={"sample_weight": weights}
    )
    spread = margins.std() or 1.0
    line = LogisticRegression().fit(margins[:, None] / spread, breaks, weights)
    return line.coef_.item() / spread, line.intercept_.item()


def log_odds(design: Design, parameters: Parameters, degree: int) -> Floats:
    """Score each row of `design` with the parameters that `fit_maxent` or `fit_svm` gave, and the kernel's `degree`."""
    if degree > 1:
        arrays = tuple(parameters[f"support_{part}"] for part in ("values", "columns", "rows"))
        products = design @ csr_array(arrays, shape=(len(parameters["weights"]), design.shape[1])).T
        design = ((products.toarray() if issparse(products) else products).astype(np.float64) + 1) ** degree
    return np.asarray(design @ parameters["weights"] + parameters["bias"], np.float64)
