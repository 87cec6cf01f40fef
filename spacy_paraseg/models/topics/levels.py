"""Which level of structure a text has: unrelated documents, or the sections of one."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, logit

from ...arrays import Floats

#: Scores are scaled so that a topic is worth starting above this probability.
THRESHOLD = 0.35
# How far a text's own shifts set the bar for a section, and the length of a usual section.
_OWN_WEIGHT, _SECTION_CHARS = 0.2, 450
# The threshold that a text with no strong gap has, and how many gaps it counts for.
_STRICT, _STRICT_GAPS = 0.4, 1.5
# Log-odds added for a document, in a long text and in a brief one. In a long one, cohesion speaks for its start too.
_DOCUMENT_LOG_ODDS = (-0.4, 1.0)
_BRIEF_CHARS = 1000
_BAR = logit(THRESHOLD)


class Levels(NamedTuple):
    """For each gap of a run, the probability that a section starts there, and that an unrelated document does."""

    section: Floats
    document: Floats
    chars: int

    @classmethod
    def of(cls, log_odds: Floats, is_authors: NDArray[np.bool_], chars: int) -> Levels:
        """The columns of `log_odds` are for a paragraph and, given one, for a section and for a document."""
        paragraph, section, document = expit(log_odds).clip(1e-4, 1 - 1e-6).T
        paragraph = np.where(is_authors, 1, paragraph)
        paragraph[0] = 1e-4
        return cls(paragraph * section, paragraph * document, chars)

    def by_length(self, long: float, brief: float) -> float:
        """A value between two. A brief text has few of the cues and repeated words that the network goes by."""
        return long + (brief - long) / (1 + (self.chars / _BRIEF_CHARS) ** 2)

    def summary(self) -> Floats:
        """What tells a collection from one document."""
        strongest = np.sort(np.append(self.document, [0, 0]))[-2:].clip(1e-3, 1 - 1e-3)
        expected = np.array([self.document.sum(), self.document @ self.document, self.section.sum(), self.chars])
        return np.append(logit(strongest), np.log(expected + 0.1))

    def coarsest(self, collection: float) -> Floats:
        """The log-odds of a topic at each gap, given the probability that the text is a collection."""
        return logit(
            collection * expit(logit(self.document) + self.by_length(*_DOCUMENT_LOG_ODDS))
            + (1 - collection) * self._judged_sections()
        )

    def _judged_sections(self) -> Floats:
        """Text unlike the training text has weaker cues throughout, so each is judged against the text's others."""
        log_odds, usual_count = logit(self.section), self.chars / _SECTION_CHARS
        ranked, ranks = -np.sort(-log_odds), np.arange(len(log_odds))
        # Raise a text whose strongest gaps, as many as a text of its length usually has sections, are weak.
        lift = _OWN_WEIGHT * usual_count / (usual_count + 2) * (_BAR - np.interp(usual_count - 1, ranks, ranked))
        # The threshold that gives the best expected F is half of that F. A short text keeps close to a strict one.
        hits = expit(ranked + lift).cumsum()
        threshold = ((hits + _STRICT_GAPS * _STRICT) / (ranks + 1 + hits[-1] + _STRICT_GAPS)).max()
        return expit(log_odds + lift + _BAR - logit(threshold))
