"""How the default method scores a text: the network's cues and, in a collection, lexical cohesion and the states."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Protocol

import numpy as np

from ...arrays import Floats, split_rows
from ...text.tokens.tags import PARTICLE
from ...text.view import View
from ..features.cohesion import boundary_log_likelihood_ratios, state_history_gains
from ..features.lexicon import Lexicon
from ..features.shifts import Shifts
from ..features.terms import Terms
from ..passages import Passage, map_passages, passages_to_score
from .announcements import find_announcements
from .baselines import cohesion
from .conversation import is_conversation, score_conversation
from .levels import Calibration, Levels
from .scores import TopicScores
from .states import EMISSION

# About a quarter of Japanese words are particles.
_ENOUGH_WORDS, _MIN_PARTICLE_SHARE = 30, 0.01
# The least probability of a section at a sentence that announces one.
_ANNOUNCED = 0.6
# A text less likely than this to be a collection is spared the cost of cohesion.
_NEGLIGIBLE = 0.05


class TopicNetwork(Protocol):
    def topic_logits(self, passages: Sequence[Passage], shifts: Shifts) -> Floats:
        """Shaped (sentences, 3), as `Levels` takes them."""


@dataclass(frozen=True)
class TopicScorer:
    network: TopicNetwork
    lexicon: Lexicon
    #: The states, shaped (vector width, states).
    directions: Floats
    calibration: Calibration

    def score(self, views: Sequence[View]) -> list[TopicScores]:
        special = list(map(self._score_without_network, views))
        prose = [view for view, scores in zip(views, special, strict=True) if scores is None]
        parts = iter(map_passages(self._score_passages, prose))
        return [scores or self._join(next(parts)) for scores in special]

    def _score_without_network(self, view: View) -> TopicScores | None:
        """Score conversation, or text that is not Japanese. Returns None for what the network reads."""
        if not _is_japanese(view):
            return cohesion(view)
        if not (self.calibration.detects_conversation and is_conversation(view)):
            return None
        vectors = np.concatenate([Shifts(Terms([p]), self.lexicon).vectors[p.scored] for p in passages_to_score(view)])
        return replace(score_conversation(view, self.lexicon), states=EMISSION.scores(vectors, self.directions))

    def _score_passages(self, passages: list[Passage]) -> list[tuple[Floats, ...]]:
        shifts = Shifts(terms := Terms(passages), self.lexicon)
        logits = self.network.topic_logits(passages, shifts)
        arrays = (logits, shifts.cohesion, EMISSION.scores(shifts.vectors, self.directions))
        return list(
            map(self._score_passage, passages, *(split_rows(array, terms.lengths) for array in arrays), strict=True)
        )

    def _score_passage(self, passage: Passage, logits: Floats, lexical: Floats, states: Floats) -> tuple[Floats, ...]:
        """The log-odds, cohesion and states of `TopicScores`, for the passage's scored sentences."""
        calibration = self.calibration
        levels = Levels(logits, passage.view.forced[passage.sentences], len(passage.text), calibration)
        collection = levels.collection_probability()
        for sentence in find_announcements(passage):
            levels.section[sentence] = max(levels.section[sentence], _ANNOUNCED)
        # Sections of one document share their words and their state, so these count only in a collection.
        table = np.zeros(lexical.shape)
        if collection >= _NEGLIGIBLE:
            by_state = boundary_log_likelihood_ratios(state_history_gains(states))
            table = calibration.cohesion_weight * lexical + levels.by_length(calibration.state_weight) * by_state
            table *= collection
        return levels.topic_log_odds(collection)[passage.scored], table[passage.scored], states[passage.scored]

    def _join(self, parts: list[tuple[Floats, ...]]) -> TopicScores:
        log_odds, table, states = parts[0] if len(parts) == 1 else map(np.concatenate, zip(*parts, strict=True))
        return TopicScores(log_odds, cohesion=table, states=states, term_weights=self.lexicon.term_weights)


def _is_japanese(view: View) -> bool:
    tags = view.tokens.tags
    return len(tags) < _ENOUGH_WORDS or int(np.count_nonzero(PARTICLE[tags])) >= _MIN_PARTICLE_SHARE * len(tags)
