"""What a model reads: a view, and in training the answers."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..text.sentences import skip_space
from ..text.view import View


@dataclass(frozen=True)
class Sample:
    view: View
    #: Whether each gap is a break, where that is known.
    answers: NDArray[np.bool_] | None = None
    #: How much the document counts in training, from 0 to 1.
    weight: float = 1.0

    @classmethod
    def of(cls, view: View, breaks: Sequence[int] | None, weight: float = 1.0) -> "Sample":
        """Take the answers from the breaks' source offsets. A break that is at no gap makes none."""
        if breaks is None:
            return cls(view)
        offsets = [skip_space(view.clean.source, at) for at in breaks]
        return cls(view, np.isin(view.clean.to_source(view.starts), offsets), weight)
