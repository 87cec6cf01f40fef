"""Paragraphs: the author's breaks and the topics' starts, and the model's breaks among them."""

from collections.abc import Sequence

import numpy as np
from scipy.special import expit

from ..arrays import Floats, Ints
from ..settings import Settings
from ..text.view import View
from .limit import Limit
from .results import Segment
from .segments import Gaps, Prior, choose

# The models know only Japanese. In other text their scores mean little, and lengths decide.
_FOREIGN_TRUST, _FOREIGN_PRIOR = 0.2, Prior(short_weight=1.0, long_weight=0.5, usual_chars=400)


def gap_probabilities(view: View, log_odds: Floats, gaps: Ints | None = None) -> list[float | None]:
    """The probability of a break at each gap, or at these: 1 where it is forced, and None at the start of the text."""
    gaps = np.arange(len(log_odds)) if gaps is None else gaps
    probabilities = np.where(view.forced[gaps], 1.0, expit(log_odds[gaps])).round(4).tolist()
    return [probability if gap else None for gap, probability in zip(gaps.tolist(), probabilities, strict=True)]


def find_paragraphs(
    view: View,
    log_odds: Floats,
    settings: Settings,
    prior: Prior,
    edges: Ints | None = None,
    topic_starts: Sequence[int] = (),
) -> list[Segment]:
    """Divide a view, given a model's log-odds for each gap. If `edges` is given, cuts keep to those source offsets."""
    starts = view.clean.to_source(view.starts)
    log_odds = log_odds + view.evidence
    gains = log_odds - prior.threshold_log_odds
    if prior.long_weight and view.is_foreign:
        own = gains - view.evidence
        gains, prior = _FOREIGN_TRUST * (own - own[~view.forced].mean()) + view.evidence, _FOREIGN_PRIOR
    gaps = Gaps(starts, view.forced, gains).forcing(topic_starts[1:])
    bounds = choose(view, gaps, settings, prior, edges, Limit.of(view.clean.source, settings))
    chosen = starts.searchsorted([start for start, _ in bounds], side="right") - 1
    scores = dict(zip(starts[chosen].tolist(), gap_probabilities(view, log_odds, chosen), strict=True))
    return [Segment(view.clean.source[start:end], start, end, scores.get(start)) for start, end in bounds]


def paragraphs_of_topics(view: View, topics: Sequence[Segment]) -> list[Segment]:
    """With no paragraph model, the paragraphs are the topics, divided further at the author's breaks."""
    authors = view.clean.to_source(view.starts[view.forced][1:]).tolist()
    scores = {topic.start: topic.score for topic in topics} | dict.fromkeys(authors, 1.0)
    starts = sorted(scores)
    bounds = zip(starts, view.ends_of(starts), strict=True)
    return [Segment(view.clean.source[start:end], start, end, scores[start]) for start, end in bounds]
