"""Where Baum-Welch starts. From a random guess it only memorises which rare words fell to which state."""

import numpy as np
from scipy.sparse import csr_array, issparse

from ...arrays import Ints
from .emissions import Observations

#: A stretch this long is likely to be on one subject, and has enough words to show which.
STRETCH_SENTENCES = 10
_DIMENSIONS = 30


def initial_path(observations: Observations, states: int, stay: int, seed: int) -> Ints:
    """A state for each step, from k-means over stretches of `stay` steps. Word counts go through LSA first."""
    from sklearn.cluster import KMeans
    from sklearn.feature_extraction.text import TfidfTransformer
    from sklearn.preprocessing import normalize
    from sklearn.utils.extmath import randomized_svd

    steps = observations.shape[0]
    if steps < states:
        raise ValueError(f"too little to learn from: {steps} sentences or words for {states} states")
    stretch = np.arange(steps) // min(stay, steps // states)
    points = csr_array((np.ones(steps), (stretch, np.arange(steps)))) @ observations
    if issparse(points):
        weighted = TfidfTransformer(sublinear_tf=True).fit_transform(points)
        places, scales, _ = randomized_svd(weighted, _DIMENSIONS, random_state=seed)
        points = places * scales
    path: Ints = KMeans(states, n_init=3, random_state=seed).fit_predict(normalize(points))[stretch]
    return path
