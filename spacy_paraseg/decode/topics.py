"""Topics: runs of whole paragraphs where the text has paragraphs, each with a state and keywords."""

from dataclasses import replace

import numpy as np
from scipy.special import expit

from ..arrays import Ints
from ..models.topics.levels import THRESHOLD
from ..models.topics.scores import TopicScores
from ..settings import Settings
from ..text.outline import Outline
from ..text.view import View
from .keywords import find_keywords
from .limit import Limit
from .results import Segment
from .segments import Gaps, Prior, choose

#: A topic may be of any length.
TOPIC_PRIOR = Prior(threshold=THRESHOLD, short_weight=0.0, long_weight=0.0)


def find_topics(
    view: View, scores: TopicScores, settings: Settings, prior: Prior, edges: Ints | None = None
) -> list[Segment]:
    """Divide a view into topics, given a topic model's scores, and give each its state and keywords.

    `edges`, if given, are the only source offsets at which a topic may start, such as a Doc's token starts.
    """
    if not len(view.starts):
        return []
    limit = Limit.of(view.clean.source, settings)
    outline = Outline.of(view, limit.allows if limit else None, scores.is_conversation)
    starts = view.clean.to_source(view.starts[outline.gaps])
    log_odds = outline.gather(scores.log_odds)
    if scores.gains is None:
        gains = log_odds - prior.threshold_log_odds
    else:
        gains = outline.gather(scores.gains)
        prior = replace(prior, short_weight=0, long_weight=0)
    bounds = choose(view, Gaps(starts, outline.gaps == 0, gains), settings, prior, edges, limit, scores.cohesion)

    probabilities = dict(zip(starts[1:].tolist(), expit(log_odds[1:]).round(4).tolist(), strict=True))
    offsets = view.clean.from_source(np.array([start for start, _ in bounds]))
    states = range(len(bounds))
    if scores.states is not None:
        first_sentences = view.starts.searchsorted(offsets, side="right") - 1
        states = np.add.reduceat(scores.states, first_sentences).argmax(axis=1).tolist()
    keywords = find_keywords(view, offsets, scores.term_weights)
    return [
        Segment(view.clean.source[start:end], start, end, probabilities.get(start), state, words)
        for (start, end), state, words in zip(bounds, states, keywords, strict=True)
    ]
