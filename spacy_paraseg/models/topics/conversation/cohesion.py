"""The posterior probability of a topic boundary between blocks of speech, over all the ways to divide them."""

import numpy as np
from scipy.sparse import csr_array

from ....arrays import Floats, Ints
from .words import Words

# The concentration of the Dirichlet prior, which is uniform over the text's words.
_CONCENTRATION = 280.0
_WORD_WEIGHT, _VECTOR_WEIGHT = 0.72, 2.3
# A segment's mean vector is shrunk towards the text's, as if it had this many more characters of average speech.
_VECTOR_PRIOR_CHARS = 1300


def segment_scores(words: Words, edges: Floats) -> Floats:
    """At `[i, j]`, the cohesion of the segment from `edges[i]` to `edges[j]`, in nats. Only `i < j` means anything.

    A word counts once in each block between two edges, since speakers repeat themselves and each other.
    """
    blocks = len(edges) - 1
    entries = np.unique(words.ids * blocks + edges.searchsorted(words.offsets, side="right") - 1)
    word, block = np.divmod(entries, blocks)
    repetition = _dirichlet_scores(word, block, words.weights, blocks)
    presence = csr_array((np.ones(len(word)), (block, word)), shape=(blocks, len(words.weights)))
    return _WORD_WEIGHT * repetition + _VECTOR_WEIGHT * _vector_scores(presence, words, (edges[-1] - edges[0]) / blocks)


def boundary_posteriors(scores: Floats) -> Floats:
    """The probability that a segment starts at each edge, by forward-backward over the log-scores at `[i, j]`."""
    edges = len(scores)
    forward, backward = np.zeros(edges), np.zeros(edges)
    for j in range(1, edges):
        forward[j] = np.logaddexp.reduce(forward[:j] + scores[:j, j])
    for i in reversed(range(edges - 1)):
        backward[i] = np.logaddexp.reduce(scores[i, i + 1 :] + backward[i + 1 :])
    return np.exp(forward + backward - forward[-1])


def _dirichlet_scores(word: Ints, block: Ints, weights: Floats, blocks: int) -> Floats:
    """The Dirichlet-multinomial log-likelihood of each segment, less that under the prior's mean.

    `word` and `block` list each word in each block that has it, sorted by word and then by block.
    """
    # Pair each entry with each earlier entry of its word. `rank` is 0 for the nearest, 1 for the next, and so on.
    earlier = np.arange(len(word)) - word.searchsorted(word)
    later = np.arange(len(word)).repeat(earlier)
    rank = np.arange(len(later)) - (earlier.cumsum() - earlier).repeat(earlier)
    gains = weights[word[later]] * np.log1p(1 / (_CONCENTRATION / weights.sum() + rank))
    # A segment gains from each pair that lies within it.
    cells = block[later - rank - 1] * (blocks + 1) + block[later] + 1
    pairs = np.bincount(cells, gains, (blocks + 1) ** 2).reshape(blocks + 1, -1)
    repeats = pairs[::-1].cumsum(axis=0)[::-1].cumsum(axis=1)
    # The normaliser, by Stirling's approximation.
    sizes = _segment_sums(np.bincount(block, weights[word], blocks))
    return repeats - (_CONCENTRATION + sizes) * np.log1p(sizes / _CONCENTRATION) + sizes


def _vector_scores(presence: csr_array, words: Words, block_chars: float) -> Floats:
    """The squared length of each segment's summed word vectors, centred on the text, over the segment's size."""
    weights = np.sqrt(words.weights) * words.vectors.any(axis=1)
    totals = weights * presence.sum(axis=0)
    centred = words.vectors - totals @ words.vectors / (totals.sum() + 1e-9)
    # Scale each block's sum to about the same length, and then all of them to a mean square of 1.
    vectors = presence @ (centred * weights[:, None]) / np.sqrt(presence @ weights**2 + 0.5)[:, None]
    vectors /= np.sqrt((vectors**2).sum(axis=1).mean() + 1e-9)
    sums = np.vstack([np.zeros(vectors.shape[1]), vectors.cumsum(axis=0)])
    products = sums @ sums.T
    squared_lengths = products.diagonal()[:, None] + products.diagonal() - 2 * products
    return squared_lengths / (_segment_sums(np.ones(len(vectors))) + _VECTOR_PRIOR_CHARS / block_chars)


def _segment_sums(values: Floats) -> Floats:
    """At `[i, j]`, the sum of `values[i:j]`."""
    totals = np.append(0, values.cumsum())
    return np.maximum(totals - totals[:, None], 0)
