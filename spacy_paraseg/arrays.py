"""Names for the NumPy array types that the package passes around, and the division of a batch."""

from itertools import accumulate, pairwise

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]
Floats = NDArray[np.float64]
Hashes = NDArray[np.uint64]
Matrix = NDArray[np.float32]


def split_rows[T: np.generic](array: NDArray[T], lengths: Ints) -> list[NDArray[T]]:
    """Divide an array's rows into consecutive parts of these lengths, without copying."""
    return [array[start:end] for start, end in pairwise([0, *accumulate(lengths.tolist())])]
