"""The measures, from summed counts. docs/evaluation.md defines each."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from .tally import DISTANCES, Gaps, tally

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


def measure(counts: Mapping[str, Any]) -> dict[str, Any]:
    """The counts may be numbers, or arrays with one for each of many samples. A share of nothing is 0."""
    hits, misses, extras, quiet = (counts[name] * 1.0 for name in ("hits", "misses", "extras", "quiet"))
    guessed, true = hits + extras, hits + misses
    precision_near, recall_near = _share(counts["guessed_near"], guessed), _share(counts["found_near"], true)
    scores = {
        "mcc": correlation(hits, misses, extras, quiet),
        "accuracy": _share(hits + quiet, true + extras + quiet),
        "precision": _share(hits, guessed),
        "recall": _share(hits, true),
        "f": _share(2 * hits, guessed + true),
        "precision_near": precision_near,
        "recall_near": recall_near,
        "f_near": _share(2 * precision_near * recall_near, precision_near + recall_near),
        "f_all": _share(2 * counts["all_hits"], counts["all_guessed"] + counts["all_true"]),
        "rate": _share(counts["all_guessed"], counts["all_true"]),
        "pk": _share(counts["pk"], counts["windows"]),
        "window_diff": _share(counts["window_diff"], counts["windows"]),
        **{f"d_{k}": _share(counts[f"d_{k}"], counts[f"d_{k}_of"]) for k in (*DISTANCES, "e")},
        "classification_rate": _share(counts["matched"], counts["sentences"]),
    }
    if "in_genre" in counts:
        scores["genre_rate"] = _share(counts["in_genre"], counts["sentences"])
    return scores


def correlation(hits: Any, misses: Any, extras: Any, quiet: Any) -> Any:
    """Matthews's, from counts that are floats."""
    spread = (hits + extras) * (hits + misses) * (quiet + extras) * (quiet + misses)
    return _share(hits * quiet - extras * misses, np.sqrt(spread))


def score(documents: Iterable[tuple[str, Iterable[int], Iterable[int]]], unit: str) -> dict[str, float]:
    """Measure `paragraphs` or `topics`, given each document's text, true starts and predicted starts."""
    totals: Counter[str] = Counter()
    for text, true, predicted in documents:
        totals.update(tally(Gaps.of(text, true, unit), np.array(sorted(set(predicted) - {0}), np.int64)))
    return {name: float(value) for name, value in measure(totals).items()}


def _share(part: Any, whole: Any) -> Any:
    return part / np.where(whole, whole, 1)
