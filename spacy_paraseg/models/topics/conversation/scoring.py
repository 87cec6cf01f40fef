"""The probability that a topic starts at each sentence of a conversation.

Sentences of speech are too short, and too uneven, to be the unit of cohesion. So boundaries are found between blocks
of equal length, and each is then given to the best sentence near it.
"""

from functools import partial
from itertools import pairwise

import numpy as np
from scipy.special import logit

from ....arrays import Floats, Ints
from ....text.outline import Outline
from ....text.view import View
from ...features.lexicon import Lexicon
from ..scores import TopicScores
from .cohesion import boundary_posteriors, segment_scores
from .cues import cue_log_odds
from .words import Words, content_tokens, keyword_weights

# Lengths are in characters, of which speech has about six a second. They shrink in proportion in a shorter text.
_FULL_SCALE_CHARS = 4500
_BLOCK_CHARS = (60, 100, 150)
_MIN_TOPIC_CHARS, _USUAL_TOPIC_CHARS = 420, 1800
# A boundary this near to a gap counts towards the gap's probability.
_TOLERANCE_CHARS = 180
# A long text is scored in runs, each with a margin of context, so that time and memory stay linear.
_RUN_CHARS, _MARGIN_CHARS = 12_000, 3000
# The prior on segments: a penalty for each, in nats, and a weight on the logarithm of its length.
_SEGMENT_PENALTY, _LENGTH_WEIGHT = 4.4, 0.65
# How much cues count in choosing the sentence for a boundary.
_CUE_WEIGHT = 0.12
_MAX_LOG_ODDS, _SUPPRESSION_LOG_ODDS, _SUPPRESSION_ROUNDS = 7.0, -4.0, 3


def score_conversation(view: View, lexicon: Lexicon) -> TopicScores:
    """Score a view for which `is_conversation` holds. The scores have no states.

    A gap that is the best one near it gets the log-odds that a topic starts within about half a minute of it.
    The others get low log-odds, which rank them for when the settings ask for more topics.
    """
    chars = len(view.clean.text)
    scale = min(1.0, chars / _FULL_SCALE_CHARS)
    outline = Outline.of(view, None, is_conversation=True)
    cues = cue_log_odds(view)
    # An announcement inside a paragraph counts for the paragraph's start.
    cues = np.minimum(cues[outline.gaps], 0) + outline.gather(np.maximum(cues, 0))
    offsets = view.starts[outline.gaps]
    expected = _expected_boundaries(view, lexicon, offsets, cues, scale)

    def probability_within(distance: float) -> Floats:
        before, after = np.interp([offsets - distance, offsets + distance], *expected)
        return (after - before).clip(1e-6, 1 - 1e-6)

    nearby = probability_within(_TOLERANCE_CHARS * scale)
    priorities = np.log(nearby + probability_within(_TOLERANCE_CHARS * scale / 3)) + _CUE_WEIGHT * cues
    rounds = _suppression_rounds(offsets, priorities, chars, _MIN_TOPIC_CHARS * scale)
    own = logit(nearby).clip(-_MAX_LOG_ODDS, np.where(rounds, 0, _MAX_LOG_ODDS))
    log_odds = np.full(len(view.starts), _SUPPRESSION_LOG_ODDS * _SUPPRESSION_ROUNDS - _MAX_LOG_ODDS)
    log_odds[outline.gaps] = own + _SUPPRESSION_LOG_ODDS * rounds
    return TopicScores(log_odds, term_weights=partial(keyword_weights, lexicon), is_conversation=True)


def _expected_boundaries(
    view: View, lexicon: Lexicon, offsets: Ints, cues: Floats, scale: float
) -> tuple[Floats, Floats]:
    """Points in the text, and the expected number of boundaries before each, averaged over the sizes of block."""
    chars, tokens = len(view.clean.text), content_tokens(view)
    points = np.linspace(0, chars, round(3 * chars / (_BLOCK_CHARS[0] * scale)))
    expected = np.zeros(len(points))
    for start, end in pairwise(np.linspace(0, chars, max(1, round(chars / _RUN_CHARS)) + 1)):
        span = first, stop = max(0, int(start) - _MARGIN_CHARS), min(chars, int(end) + _MARGIN_CHARS)
        words = Words.of(tokens, slice(*tokens.starts.searchsorted(span)), lexicon)
        if not len(words.ids):
            continue
        gaps, own = slice(*offsets.searchsorted(span)), slice(*points.searchsorted([start, end]))
        for size in _BLOCK_CHARS:
            edges, step = np.linspace(first, stop, round((stop - first) / (size * scale)) + 1, retstep=True)
            edge_cues = np.zeros(len(edges))
            np.maximum.at(edge_cues, edges.searchsorted(offsets[gaps] - step / 2), cues[gaps])
            scores = segment_scores(words, edges) + _length_prior(edges, scale) + edge_cues[:, None]
            posteriors = boundary_posteriors(scores)
            posteriors[[0, -1]] = 0
            # Spread each edge's probability over the block that is centred on it.
            before = np.interp(points[own.start : own.stop + 1], edges + step / 2, posteriors.cumsum())
            expected[own.start + 1 : own.stop + 1] += np.diff(before)
    return points, expected.cumsum() / len(_BLOCK_CHARS)


def _length_prior(edges: Floats, scale: float) -> Floats:
    """At `[i, j]`, the log-prior of the segment from `edges[i]` to `edges[j]`."""
    lengths = (edges - edges[:, None]) / scale
    # A short text has few repeated words to outweigh the penalty.
    prior = _LENGTH_WEIGHT * np.log(np.maximum(lengths, 1) / _USUAL_TOPIC_CHARS) - _SEGMENT_PENALTY * np.cbrt(scale)
    return np.where(lengths < _MIN_TOPIC_CHARS, -np.inf, prior)


def _suppression_rounds(offsets: Ints, priorities: Floats, chars: int, radius: float) -> Ints:
    """Non-maximum suppression: the round in which each gap is taken, as the best with none taken within the radius.

    The radius halves with each round, and the text's two ends count as taken.
    """
    rounds = np.full(len(offsets), _SUPPRESSION_ROUNDS)
    ranked = np.argsort(-priorities, kind="stable").tolist()
    for number in range(_SUPPRESSION_ROUNDS):
        lows, highs = offsets.searchsorted(offsets - radius, side="right"), offsets.searchsorted(offsets + radius)
        free = (offsets >= radius) & (offsets <= chars - radius)
        for gap in np.flatnonzero(rounds < number):
            free[lows[gap] : highs[gap]] = False
        for gap in ranked:
            if free[gap]:
                free[lows[gap] : highs[gap]] = False
                rounds[gap] = number
        radius /= 2
    return rounds
