"""What a topic model says of a document."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from ...arrays import Floats, Hashes
from ..base import GapModel

#: How many typical words a trained model keeps for each state.
STATE_WORDS = 30


@dataclass(frozen=True)
class TopicScores:
    #: The log-odds that a topic starts at each gap.
    log_odds: Floats
    #: From a method with a rule of its own: what each break is worth, in place of the log-odds and the prior.
    gains: Floats | None = None
    #: At `[i, d]`, what a topic of sentences `i..i + d` adds to that. The last column holds for all longer topics.
    cohesion: Floats | None = None
    #: How well each sentence fits each state, shaped (sentences, states). A topic takes the state with the best sum.
    states: Floats | None = None
    #: How much each of some terms says about a subject, going by the language at large.
    term_weights: Callable[[Hashes], Floats] | None = None
    #: Whether the text was scored as conversation, whose lines are turns.
    is_conversation: bool = False


class TopicModel(GapModel[TopicScores]):
    """It is given only views that have a sentence."""

    #: One of `settings.METHODS`.
    method: str
    #: Each state's most typical words and, for the supervised method, its label.
    state_words: Sequence[list[str]] = ()
    labels: Sequence[str] = ()

    def configure_loaded(self, loaded: Any) -> GapModel[TopicScores]:
        if (found := getattr(loaded, "method", None)) != self.method:
            raise ValueError(f"it was saved with the method {found}, not {self.method}")
        return loaded
