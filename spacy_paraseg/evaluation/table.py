"""Formats an evaluation report as a table for the terminal."""

from collections.abc import Collection
from typing import Any

import numpy as np

from ..formats.tables import aligned
from .measures import NAMES
from .significance import MIN_DOCUMENTS

BASELINES = {"never": "never break", "even": "even intervals"}


def write_table(report: dict[str, Any], measures: Collection[str] = NAMES) -> str:
    """The report of `evaluate`, with a row for each of `measures`, and a column for each model, baseline and pair."""
    systems = [*report["models"].items(), *((BASELINES[name], s) for name, s in report["baselines"].items())]
    keys = [key for key in measures if key in systems[0][1]]
    columns = [[name, *(f"{scores[key]:.3f}" for key in keys)] for name, scores in systems]
    columns += [_difference_column(comparison, keys) for comparison in report["comparisons"]]
    table = np.array([aligned(["", *map(NAMES.get, keys)], left=True), *map(aligned, columns)]).T
    summary = (
        f"{report['unit'].capitalize()} in {_plural(report['documents'], 'document')} of {report['characters']:,} "
        f"characters: {_plural(report['breaks'], 'break')} among {_plural(report['gaps'], 'gap')}."
    )
    return (
        "\n\n".join([summary, "\n".join(map("  ".join, table)), *map(_significance_note, report["comparisons"])]) + "\n"
    )


def _plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def _difference_column(comparison: dict[str, Any], keys: list[str]) -> list[str]:
    intervals = comparison["intervals"]
    cells = (
        f"{comparison['differences'][key]:+.3f}" + (" [{:+.3f}, {:+.3f}]".format(*intervals[key]) if intervals else "")
        for key in keys
    )
    return [f"{comparison['model']} - {comparison['against']}", *cells]


def _significance_note(comparison: dict[str, Any]) -> str:
    model, against, test = comparison["model"], comparison["against"], comparison["sign_test"]
    intervals = (
        "In brackets: 95% intervals, from a bootstrap over the documents."
        if comparison["intervals"]
        else f"A bootstrap interval needs {MIN_DOCUMENTS} documents or more."
    )
    return (
        f"Where they differ, {model} is right at {_plural(test['wins'], 'gap')} and {against} at {test['losses']:,}.\n"
        f"One-sided sign test of {model} being better: p = {test['p_better']:.3g}. "
        f"Of its being worse: p = {test['p_worse']:.3g}.\n{intervals}"
    )
