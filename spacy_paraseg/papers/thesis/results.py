"""The thesis's tables of accuracy and significance, and the same without its protocol's leak."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product
from statistics import fmean, median
from typing import Any, NamedTuple

import numpy as np

from ...arrays import Flags
from ...evaluation.measures import mcc
from ...evaluation.significance import sign_test, wins_and_losses
from ...formats.tables import Table
from ...models.base import LabelledView
from . import published
from .runs import FEATURE_ROWS, MOST_GAPS, SIZES, Experiment, rows_of

NEVER, _RULE = "never break", "break unless 。 ends the sentence"
_LONGEST_PARAGRAPH, _LEVEL = 10, 0.05

#: Each row's name, and each of its runs' decisions.
Decisions = dict[str, list[Flags]]


class Truth(NamedTuple):
    """The gaps of all of a split's documents, in a row."""

    breaks: Flags
    #: Those that are gaps only because a paragraph ends there.
    leaked: Flags

    @classmethod
    def of(cls, samples: Sequence[LabelledView]) -> Truth:
        leaked = [sample.view.clean.text[start - 1] != "。" for sample in samples for start in sample.view.starts[1:]]
        return cls(np.concatenate([np.asarray(sample.breaks)[1:] for sample in samples]), np.array(leaked))


def result_tables(experiment: Experiment) -> Iterator[Table]:
    yield _counts(experiment)
    yield _paragraph_lengths(experiment)
    for corpus, sizes in SIZES.items():
        truth = Truth.of(experiment.texts[corpus, "test"])
        available = len(Truth.of(experiment.texts[corpus, "train"]).breaks)
        for gaps in reversed(sizes):
            decisions = {NEVER: [np.zeros_like(truth.breaks)], _RULE: [truth.leaked]}
            decisions |= {row.name: experiment.decisions(row._replace(gaps=gaps)) for row in rows_of(corpus)}
            used = min(gaps, available)
            title = f"{corpus.capitalize()}, {used:,} training gaps" + f" of the {gaps:,} asked for" * (
                used < gaps < MOST_GAPS
            )
            yield _accuracies(title, decisions, truth, (corpus, gaps))
            if gaps == MOST_GAPS:
                yield _sign_tests(f"Sign tests on the {corpus}", decisions, truth)


def _counts(experiment: Experiment) -> Table:
    columns = {"corpus": "", "split": ""} | dict.fromkeys(
        ["gaps", "breaks", "leaked", "thesis's gaps", "thesis's breaks"], ",d"
    )
    rows = []
    for key, samples in experiment.texts.items():
        breaks, leaked = Truth.of(samples)
        values = (*key, len(breaks), int(breaks.sum()), int(leaked.sum()), *published.COUNTS[key])
        rows.append(dict(zip(columns, values, strict=True)))
    note = "A leaked gap has no 。 before it. It is a gap only because a paragraph ends there, so it is always a break."
    return Table("Data", columns, rows, note)


def _paragraph_lengths(experiment: Experiment) -> Table:
    def lengths(sample: LabelledView) -> list[int]:
        starts = np.flatnonzero(np.append(np.asarray(sample.breaks), True))
        return np.diff(starts).clip(max=_LONGEST_PARAGRAPH).tolist()

    counts = {name: Counter(n for s in experiment.texts[name, "test"] for n in lengths(s)) for name in SIZES}
    rows = [
        {"sentences": f"{n}{' or more' * (n == _LONGEST_PARAGRAPH)}"} | {name: counts[name][n] for name in counts}
        for n in range(1, _LONGEST_PARAGRAPH + 1)
    ]
    return Table("Paragraphs of each length in the test text", {"sentences": ""} | dict.fromkeys(counts, ",d"), rows)


def _accuracies(title: str, decisions: Decisions, truth: Truth, setting: tuple[str, int]) -> Table:
    fair, rows = ~truth.leaked, []
    for name, runs in decisions.items():
        accuracies = [float((run == truth.breaks).mean()) for run in runs]
        row: dict[str, Any] = {"model": name, "accuracy": fmean(accuracies)}
        row |= {"lowest": min(accuracies), "highest": max(accuracies)} if len(runs) > 1 else {}
        row["thesis"] = published.ACCURACY.get((name, *setting))
        row["accuracy, no leak"] = fmean((run == truth.breaks)[fair].sum() / max(1, fair.sum()) for run in runs)
        row["MCC, no leak"] = fmean(_mcc(run[fair], truth.breaks[fair]) for run in runs)
        rows.append(row)
    columns = {"model": ""} | dict.fromkeys(["accuracy", "lowest", "highest", "thesis", "accuracy, no leak"], ".4f")
    return Table(title, columns | {"MCC, no leak": ".3f"}, rows)


def _mcc(predicted: Flags, true: Flags) -> float:
    tn, fn, fp, tp = np.bincount(2 * predicted + true, minlength=4).astype(np.float64)
    return float(mcc(tp, fn, fp, tn))


def _compared(names: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Each model that the thesis tests, with what it is tested against."""
    yield from ((name, NEVER) for name in names[1:])
    yield from ((f"{kind} {row}", f"{kind} 1") for kind in ("MaxEnt", "SVM") for row in FEATURE_ROWS[1:])
    yield from ((f"MaxEnt {row}", f"SVM {row}") for row in FEATURE_ROWS)
    yield from (("BERT data 2", f"{kind} {row}") for kind in ("MaxEnt", "SVM") for row in FEATURE_ROWS[:4])
    yield "BERT data 2", "BERT data 1"
    yield from ((name, "BERT data 2") for name in ("BERT data 2, focal loss", "BERT data 2+6") if name in names)
    yield from (("BERT data 2+6", f"{kind} 1+6") for kind in ("MaxEnt", "SVM") if "BERT data 2+6" in names)


def _sign_tests(title: str, decisions: Decisions, truth: Truth) -> Table:
    def outcomes(model: str, against: str, kept: Flags | slice) -> list[tuple[int, int]]:
        pairs = product(*([(run == truth.breaks)[kept] for run in decisions[name]] for name in (model, against)))
        return [wins_and_losses(*pair) for pair in pairs]

    rows = []
    for model, against in _compared(list(decisions)):
        found = outcomes(model, against, slice(None))
        chances = [sign_test(*outcome) for outcome in found]
        row: dict[str, Any] = {"model": model, "against": against}
        row |= dict(zip(("wins", "losses"), map(fmean, zip(*found, strict=True)), strict=True))
        row |= {"p": median(chances), "p, worse": median(sign_test(losses, wins) for wins, losses in found)}
        row["p, no leak"] = median(sign_test(*outcome) for outcome in outcomes(model, against, ~truth.leaked))
        if len(found) > 1:
            row["pairs of runs"], row["ahead"] = len(found), sum(wins > losses for wins, losses in found)
            row["significant"] = sum(chance < _LEVEL for chance in chances)
        rows.append(row)
    columns = {"model": "", "against": "", "wins": ",.0f", "losses": ",.0f"}
    columns |= dict.fromkeys(["p", "p, worse", "p, no leak"], ".2g")
    note = (
        "One-sided, over the gaps where just one of the two is right. With several runs, each is tested against each: "
        f"the counts are means, p is the median, and significant means a p under {_LEVEL}."
    )
    return Table(title, columns | dict.fromkeys(["pairs of runs", "ahead", "significant"], "d"), rows, note)
