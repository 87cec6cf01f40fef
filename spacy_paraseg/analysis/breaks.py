"""Why each break in a text was made."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from ..decode.limit import Limit
from ..decode.results import Segment
from ..models.network.model import NetworkClassifier
from ..models.progress import progress
from ..models.topics.scores import TopicScores
from ..splitter import ModelName, Splitter
from ..text.outline import Outline
from ..text.view import View
from .descriptions import Contribution, quoted
from .linear import additive_contributions, has_feature_weights
from .probes import log_odds
from .shapley import shapley_contributions

_EXCERPT_CHARS, _KEYWORDS = 24, 3
_SHORT_ENOUGH = "the text here is short enough to stay one paragraph"
# How many sentences on each side of a gap a model reads for its Shapley values.
_CONTEXT_SENTENCES = {"paragraphs": 2, "topics": 16}


@dataclass(frozen=True)
class Break:
    """The start of a segment other than the first."""

    start: int
    #: The segment's `score`.
    score: float | None
    #: A little of the text on each side.
    before: str
    after: str
    reason: str
    #: The strongest first. Their weights add up to `log_odds`. A break that no model chose has none.
    contributions: list[Contribution] = field(default_factory=list)
    log_odds: float | None = None


def explain(
    text: str,
    *,
    model: ModelName = "maxent",
    topics: bool = False,
    method: str | None = None,
    format: str = "text",
    **settings: Any,
) -> list[Break]:
    """Explain why `split`, with the same arguments, makes each break. Returns a `Break` for each, in order."""
    splitter = Splitter(model, topics=topics, method=method, **settings)
    view, paragraphs, topic_segments, *_ = splitter.divide(text, format)
    is_topics = splitter.unit == "topics"
    segments = (topic_segments or []) if is_topics else paragraphs
    starts = view.clean.to_source(view.starts).tolist()
    gaps = {start: gap for gap, start in enumerate(starts) if is_topics or not view.forced[gap]}
    chosen = [gaps[segment.start] for segment in segments[1:] if segment.start in gaps]
    attributions = _attribute(splitter, view, chosen)
    changes = {after.start: _describe_topic_change(before, after) for before, after in pairwise(topic_segments or ())}

    def reason(segment: Segment) -> str:
        if segment.score is None:
            return f"{'max_tokens' if splitter.engine.settings.max_tokens else 'max_chars'} leaves no better place"
        if segment.start in changes:
            return changes[segment.start]
        if segment.start not in gaps:
            return "the speaker changes" if view.hints.is_spoken else "the author broke here"
        if segment.score > (threshold := splitter.engine.shifted_prior.threshold):
            return f"over the threshold of {threshold:.2f}"
        return f"under the threshold of {threshold:.2f}, but the lengths or the settings need a break"

    breaks = []
    for previous, segment in progress(list(pairwise(segments)), "Explaining", "breaks"):
        total, found = next(attributions) if segment.start in gaps else (None, [])
        before = "…" * (len(previous.text) > _EXCERPT_CHARS) + previous.text[-_EXCERPT_CHARS:]
        after = segment.text[:_EXCERPT_CHARS] + "…" * (len(segment.text) > _EXCERPT_CHARS)
        found.sort(key=lambda contribution: -abs(contribution.weight))
        breaks.append(Break(segment.start, segment.score, before, after, reason(segment), found, total))
    return breaks


def _describe_topic_change(*topics: Segment) -> str:
    keywords = ("".join(map(quoted, topic.keywords[:_KEYWORDS])) or "no keyword" for topic in topics)
    return "a topic of {} ends, and one of {} starts".format(*keywords)


def _attribute(splitter: Splitter, view: View, gaps: Sequence[int]) -> Iterator[tuple[float, list[Contribution]]]:
    """For each of the gaps, the log-odds that the decoder used, and the contributions that add up to them."""
    model = splitter.engine.model
    own = log_odds(scores := splitter.engine.score([view])[0])
    if isinstance(scores, TopicScores):
        limit = Limit.of(view.clean.source, splitter.engine.settings)
        outline, totals = Outline.of(view, limit.allows if limit else None, scores.is_conversation), own.copy()
        totals[outline.gaps] = outline.gather(own)
        layout = "the author's paragraphs and headings"
    else:
        totals = own + view.evidence
        layout = "any pause, and the text's length" if view.hints.is_spoken else _SHORT_ENOUGH
    if isinstance(model, NetworkClassifier) or has_feature_weights(model):
        parts = additive_contributions(model, view, gaps)
    else:
        parts = (
            shapley_contributions(model, view, gap, float(own[gap]), _CONTEXT_SENTENCES[splitter.unit]) for gap in gaps
        )
    for gap, found in zip(gaps, parts, strict=True):
        added = float(totals[gap] - own[gap])
        yield float(totals[gap]), found + [Contribution(layout, added)] * bool(added)
