"""From the network's three outputs to the log-odds of a topic, at the coarsest level of structure that a text has."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit, logit

from ...arrays import Flags, Floats

#: Scores are scaled so that a topic is worth starting above this probability.
THRESHOLD = 0.35
_THRESHOLD_LOG_ODDS = float(logit(THRESHOLD))
_SHORT_TEXT_CHARS = 1000


@dataclass(frozen=True, kw_only=True)
class Calibration:
    """How the probabilities are read. The defaults were chosen on the dev splits, and a model saves its own."""

    #: Logistic regression for whether a text is a collection: a weight for each of its statistics, and then the bias.
    collection_weights: tuple[float, ...] = (0.4, 0.62, 1.73, 1.56, -0.54, -0.81, 4.87)
    #: Log-odds added for a new document, in a long text and in a short one. In a long one, cohesion speaks for it too.
    document_bias: tuple[float, float] = (-1.0, 0.4)
    #: In a collection, the weight of lexical cohesion; and that of the states, in a long text and in a short one.
    cohesion_weight: float = 0.1
    state_weight: tuple[float, float] = (0.05, 0.9)
    #: The length of a usual section, and how far a text's scores are shifted towards sections of that length.
    section_chars: float = 450
    length_weight: float = 0.0
    #: The threshold for a section in a text with no strong gap, and how many gaps that prior counts for.
    prior_threshold: float = 0.2
    prior_gaps: float = 6.0
    #: The lowest threshold. Without it, a long text with no clear section would be divided at its weakest hints.
    min_threshold: float = 0.25
    #: Whether conversation is scored in its own way, without the network.
    detects_conversation: bool = True


class Levels:
    """For each gap of one passage, the probability that a section starts there, and that an unrelated document does."""

    def __init__(self, logits: Floats, is_authors_break: Flags, chars: int, calibration: Calibration) -> None:
        """The columns of `logits` are for a paragraph and, given one, for a section and for a document."""
        paragraph, section, document = expit(logits).clip(1e-4, 1 - 1e-6).T
        paragraph[is_authors_break] = 1
        paragraph[0] = 1e-4
        self.section, self.document = paragraph * section, paragraph * document
        self.chars, self._calibration = chars, calibration

    def by_length(self, values: tuple[float, float]) -> float:
        """Interpolate between the values for a long text and a short one, which has few cues and repeated words."""
        long, short = values
        return long + (short - long) / (1 + (self.chars / _SHORT_TEXT_CHARS) ** 2)

    def statistics(self) -> Floats:
        """What tells a collection from one document: the two likeliest documents, the expected counts, the length."""
        strongest = np.sort(np.concatenate([self.document, [0, 0]]))[-2:].clip(1e-3, 1 - 1e-3)
        totals = np.array([self.document.sum(), self.document @ self.document, self.section.sum(), self.chars])
        return np.concatenate([logit(strongest), np.log(totals + 0.1)])

    def collection_probability(self) -> float:
        *weights, bias = self._calibration.collection_weights
        return float(expit(self.statistics() @ weights + bias))

    def topic_log_odds(self, collection: float) -> Floats:
        """For each gap, given the probability that the text is a collection."""
        documents = expit(logit(self.document) + self.by_length(self._calibration.document_bias))
        return logit(collection * documents + (1 - collection) * self._rescaled_sections())

    def _rescaled_sections(self) -> Floats:
        """Text unlike the training text has weaker cues throughout, so each text gets its own threshold."""
        settings, log_odds = self._calibration, logit(self.section)
        ranked, ranks = np.sort(log_odds)[::-1], np.arange(len(log_odds))
        # If a text had sections of the usual length, the weakest of them would be at the threshold.
        usual_count = self.chars / settings.section_chars
        weakest = np.interp(usual_count - 1, ranks, ranked)
        shift = settings.length_weight * usual_count / (usual_count + 2) * (_THRESHOLD_LOG_ODDS - weakest)
        # The threshold that gives the best expected F1 is half of that F1.
        true_positives = expit(ranked + shift).cumsum()
        half_f1 = (true_positives + settings.prior_gaps * settings.prior_threshold) / (
            ranks + (1 + true_positives[-1] + settings.prior_gaps)
        )
        return expit(log_odds + (shift + _THRESHOLD_LOG_ODDS - logit(max(half_f1.max(), settings.min_threshold))))
