"""The measures, from summed counts. docs/evaluation.md defines each."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from .counts import DISTANCES, Reference, document_counts

#: Each measure's key, and its name in a table.
NAMES = {
    "mcc": "MCC",
    "accuracy": "accuracy",
    "precision": "precision",
    "recall": "recall",
    "f": "F",
    "precision_near": "precision, within 1",
    "recall_near": "recall, within 1",
    "f_near": "F, within 1",
    "f_all": "F, all breaks",
    "rate": "breaks / author's",
    "pk": "Pk (lower is better)",
    "window_diff": "WindowDiff (lower is better)",
    **{f"d_{k}": f"D_{k}" for k in (*DISTANCES, "e")},
    "classification_rate": "classification rate",
    "genre_rate": "classification rate, by genre",
}


def score(documents: Iterable[tuple[str, Iterable[int], Iterable[int]]], unit: str) -> dict[str, float]:
    """Each measure of `paragraphs` or `topics`, given each document's text, gold starts and predicted starts."""
    totals: Counter[str] = Counter()
    for text, gold, predicted in documents:
        breaks = np.array(sorted(set(predicted) - {0}), np.int64)
        totals.update(document_counts(Reference.of(text, gold, unit), breaks))
    return {name: float(value) for name, value in from_counts(totals).items()}


def from_counts(counts: Mapping[str, Any]) -> dict[str, Any]:
    """Each measure, from sums of `document_counts`. Those are numbers, or arrays of shape (resamples,)."""
    tp, fn, fp, tn = (counts[name] * 1.0 for name in ("tp", "fn", "fp", "tn"))
    precision_near = _ratio(counts["predicted_near_gold"], tp + fp)
    recall_near = _ratio(counts["gold_near_predicted"], tp + fn)
    scores = {
        "mcc": mcc(tp, fn, fp, tn),
        "accuracy": _ratio(tp + tn, tp + fn + fp + tn),
        "precision": _ratio(tp, tp + fp),
        "recall": _ratio(tp, tp + fn),
        "f": _ratio(2 * tp, 2 * tp + fp + fn),
        "precision_near": precision_near,
        "recall_near": recall_near,
        "f_near": _ratio(2 * precision_near * recall_near, precision_near + recall_near),
        "f_all": _ratio(2 * counts["all_tp"], counts["all_predicted"] + counts["all_gold"]),
        "rate": _ratio(counts["all_predicted"], counts["all_gold"]),
        "pk": _ratio(counts["pk"], counts["windows"]),
        "window_diff": _ratio(counts["window_diff"], counts["windows"]),
        **{f"d_{k}": _ratio(counts[f"d_{k}_agreed"], counts[f"d_{k}_pairs"]) for k in (*DISTANCES, "e")},
        "classification_rate": _ratio(counts["matched_sentences"], counts["sentences"]),
    }
    if "correct_genre" in counts:
        scores["genre_rate"] = _ratio(counts["correct_genre"], counts["sentences"])
    return scores


def mcc(tp: Any, fn: Any, fp: Any, tn: Any) -> Any:
    """The Matthews correlation coefficient. The counts must be floats, since their product overflows an int64."""
    return _ratio(tp * tn - fp * fn, np.sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)))


def _ratio(part: Any, whole: Any) -> Any:
    """0 where `whole` is 0."""
    return part / np.where(whole, whole, 1)
