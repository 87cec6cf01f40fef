"""What a topic model says of a document."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from thinc.api import Model

from ...arrays import Floats, Hashes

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


TopicModel = Model[Any, TopicScores]
