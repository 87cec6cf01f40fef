"""The counts that one document contributes. Every measure is a function of these, summed over documents."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple, SupportsFloat

import numpy as np

from ..arrays import Flags, Floats, Ints

#: The k of each of Tajima's D_k.
DISTANCES = (2, 4, 6, 8, 16)
# The decay rate in his D_e, and the distance beyond which a pair weighs under 1e-15.
_DECAY, _MAX_DISTANCE = 0.2, 175
_STOP = re.compile(r"[。！？](?=[^。！？」』）])")
# Papers and old systems write their full stops so. Beside 。, these marks are mostly something else.
_ANY_STOP = re.compile(r"(?:[！？｡]|(?<![\dＡ-Ｚａ-ｚ])．|．(?![\dＡ-Ｚａ-ｚ]))(?=[^．｡！？」』）])")
_SPEECH_OPENERS = "「『"


class Reference(NamedTuple):
    """A text's gold segmentation. Its gaps depend on no model: one follows each full stop, and one is at each break.

    Each array has shape (gaps,).
    """

    offsets: Ints
    is_break: Flags
    after_stop: Flags
    #: Whether the gap counts in precision, recall, accuracy and MCC.
    is_scored: Flags
    unit: str

    @classmethod
    def of(cls, text: str, breaks: Iterable[int], unit: str) -> Reference:
        """The reference for a text whose `paragraphs` or `topics` start at the offsets `breaks`."""
        stops = {stop.end() for stop in (_STOP if "。" in text else _ANY_STOP).finditer(text)}
        gold = set(breaks) - {0}
        offsets = sorted(stops | gold)
        is_break = np.array([at in gold for at in offsets], bool)
        after_stop = np.array([at in stops for at in offsets], bool)
        # Paragraph breaks around dialogue are trivial to find, and would inflate the scores.
        before_speech = np.array([text[at] in _SPEECH_OPENERS for at in offsets], bool)
        is_scored = np.ones(len(offsets), bool) if unit == "topics" else after_stop & ~before_speech
        return cls(np.array(offsets, np.int64), is_break, after_stop, is_scored, unit)

    def nearest_gaps(self, breaks: Ints) -> Ints:
        """The index of the gap that is nearest to each predicted break."""
        return np.searchsorted((self.offsets[:-1] + self.offsets[1:]) / 2, breaks)

    def is_correct(self, breaks: Ints) -> Flags:
        """For each scored gap, whether the predicted breaks agree with the reference there."""
        return (np.isin(self.offsets, breaks) == self.is_break)[self.is_scored]


def document_counts(reference: Reference, breaks: Ints) -> dict[str, float]:
    """The counts that `measures.from_counts` takes, given a model's breaks as sorted offsets."""
    exact = np.isin(reference.offsets, breaks)
    snapped = np.zeros(len(exact), bool)
    if len(snapped):
        snapped[reference.nearest_gaps(breaks)] = True
    gold, predicted = reference.is_break & reference.is_scored, exact & reference.is_scored
    # A topic that starts at no gap is a false positive.
    off_gap = len(breaks) - exact.sum() if reference.unit == "topics" else 0
    counts: dict[str, SupportsFloat] = {
        "tp": (gold & predicted).sum(),
        "fn": (gold & ~predicted).sum(),
        "fp": (~gold & predicted).sum() + off_gap,
        "tn": (reference.is_scored & ~gold & ~predicted).sum(),
        "predicted_near_gold": (predicted & _within_one(reference.is_break)).sum(),
        "gold_near_predicted": (gold & _within_one(exact)).sum(),
        "all_tp": (reference.is_break & exact).sum(),
        "all_gold": reference.is_break.sum(),
        "all_predicted": len(breaks),
        **window_errors(reference.is_break, snapped),
        **_pair_agreement(reference.is_break, snapped),
        "matched_sentences": _matched_sentences(reference.is_break, snapped),
        "sentences": len(snapped) + 1,
    }
    return {name: float(count) for name, count in counts.items()}


def window_errors(gold: Flags, predicted: Flags) -> dict[str, float]:
    """The number of `windows`, and those that are errors for `pk` and for `window_diff`, given a flag for each gap.

    A window is k gaps: half the mean gold segment, in sentences, and at least 2.
    """
    k = max(2, round((len(gold) + 1) / (int(gold.sum()) + 1) / 2))
    in_gold, in_predicted = (ids[k:] - ids[:-k] for ids in (_segment_ids(gold), _segment_ids(predicted)))
    return {
        "pk": int(((in_gold > 0) != (in_predicted > 0)).sum()),
        "window_diff": int((in_gold != in_predicted).sum()),
        "windows": len(in_gold),
    }


def _within_one(flags: Flags) -> Flags:
    padded = np.pad(flags, 1)
    return padded[:-2] | flags | padded[2:]


def _segment_ids(is_break: Flags) -> Ints:
    """The index of each sentence's segment."""
    return np.append(0, is_break.cumsum())


def _pair_agreement(gold: Flags, predicted: Flags) -> dict[str, float]:
    """For D_k and D_e: the weighted pairs of sentences, and those that both sides put together or both keep apart."""
    distances = np.arange(_MAX_DISTANCE)

    def pairs_in_one_segment(is_break: Flags) -> Floats:
        segments_by_length = np.bincount(np.bincount(_segment_ids(is_break)))
        lengths = np.flatnonzero(segments_by_length)
        return segments_by_length[lengths] @ (lengths[:, None] - distances).clip(0)

    pairs = (len(gold) + 1 - distances).clip(0)
    in_both = pairs_in_one_segment(gold | predicted)
    agreed = pairs - pairs_in_one_segment(gold) - pairs_in_one_segment(predicted) + 2 * in_both
    weights: dict[str, Any] = {f"d_{k}": distances < k for k in DISTANCES} | {"d_e": np.exp(-_DECAY * distances)}
    counts = {f"{name}_agreed": agreed @ weight for name, weight in weights.items()}
    return counts | {f"{name}_pairs": pairs @ weight for name, weight in weights.items()}


def _matched_sentences(gold: Flags, predicted: Flags) -> int:
    """The most sentences that are in the same segment on both sides, under a one-to-one matching of segments."""
    overlap_starts = np.append(0, np.flatnonzero(gold | predicted) + 1)
    overlap_sizes = np.diff(overlap_starts, append=len(gold) + 1)
    # Choosing an overlap rules out the others of its two segments, and those are the ones just before it.
    segment_ids = [_segment_ids(is_break)[overlap_starts] for is_break in (gold, predicted)]
    compatible = np.minimum(*(ids.searchsorted(ids) for ids in segment_ids))
    best = [0]
    for size, earlier in zip(overlap_sizes.tolist(), compatible.tolist(), strict=True):
        best.append(max(best[-1], best[earlier] + size))
    return best[-1]
