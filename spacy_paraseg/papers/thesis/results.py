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
from .runs import FEATURE_ROWS, MAX_GAPS, SIZES, Experiment, rows_of

NEVER, _RULE = "never break", "break unless 。 ends the sentence"
_LONGEST_PARAGRAPH, _SIGNIFICANCE_LEVEL = 10, 0.05

#: Each row's name, and each of its runs' decisions.
Decisions = dict[str, list[Flags]]


class GoldGaps(NamedTuple):
    """The gaps of all of a split's documents, end to end."""

    breaks: Flags
    #: Those that are gaps only because a paragraph ends there.
    leaked: Flags

    @classmethod
    def of(cls, texts: Sequence[LabelledView]) -> GoldGaps:
        leaked = [text.view.clean.text[start - 1] != "。" for text in texts for start in text.view.starts[1:]]
        return cls(np.concatenate([np.asarray(text.breaks)[1:] for text in texts]), np.array(leaked))


def result_tables(experiment: Experiment) -> Iterator[Table]:
    """The data's counts, and then accuracies and sign tests for each corpus. The experiment must be trained."""
    yield _counts(experiment)
    yield _paragraph_lengths(experiment)
    for corpus, sizes in SIZES.items():
        gold = GoldGaps.of(experiment.texts[corpus, "test"])
        available = len(GoldGaps.of(experiment.texts[corpus, "train"]).breaks)
        for gaps in reversed(sizes):
            decisions = {NEVER: [np.zeros_like(gold.breaks)], _RULE: [gold.leaked]}
            decisions |= {row.name: experiment.decisions(row._replace(gaps=gaps)) for row in rows_of(corpus)}
            title = f"{corpus.capitalize()}, {min(gaps, available):,} training gaps"
            if available < gaps < MAX_GAPS:
                title += f" of the {gaps:,} asked for"
            yield _accuracies(title, decisions, gold, (corpus, gaps))
            if gaps == MAX_GAPS:
                yield _sign_tests(f"Sign tests on the {corpus}", decisions, gold)


def _counts(experiment: Experiment) -> Table:
    columns = {"corpus": "", "split": ""} | dict.fromkeys(
        ["gaps", "breaks", "leaked", "thesis's gaps", "thesis's breaks"], ",d"
    )
    rows = []
    for key, texts in experiment.texts.items():
        breaks, leaked = GoldGaps.of(texts)
        values = (*key, len(breaks), int(breaks.sum()), int(leaked.sum()), *published.COUNTS[key])
        rows.append(dict(zip(columns, values, strict=True)))
    note = "A leaked gap has no 。 before it. It is a gap only because a paragraph ends there, so it is always a break."
    return Table("Data", columns, rows, note)


def _paragraph_lengths(experiment: Experiment) -> Table:
    def lengths(text: LabelledView) -> list[int]:
        starts = np.flatnonzero(np.append(np.asarray(text.breaks), True))
        return np.diff(starts).clip(max=_LONGEST_PARAGRAPH).tolist()

    counts = {name: Counter(n for s in experiment.texts[name, "test"] for n in lengths(s)) for name in SIZES}
    rows = [
        {"sentences": f"{n}{' or more' * (n == _LONGEST_PARAGRAPH)}"} | {name: counts[name][n] for name in counts}
        for n in range(1, _LONGEST_PARAGRAPH + 1)
    ]
    return Table("Paragraphs of each length in the test text", {"sentences": ""} | dict.fromkeys(counts, ",d"), rows)


def _accuracies(title: str, decisions: Decisions, gold: GoldGaps, setting: tuple[str, int]) -> Table:
    fair, rows = ~gold.leaked, []
    for name, runs in decisions.items():
        accuracies = [float((run == gold.breaks).mean()) for run in runs]
        row: dict[str, Any] = {"model": name, "accuracy": fmean(accuracies)}
        row |= {"lowest": min(accuracies), "highest": max(accuracies)} if len(runs) > 1 else {}
        row["thesis"] = published.ACCURACY.get((name, *setting))
        row["accuracy, no leak"] = fmean((run == gold.breaks)[fair].sum() / max(1, int(fair.sum())) for run in runs)
        row["MCC, no leak"] = fmean(_mcc(run[fair], gold.breaks[fair]) for run in runs)
        rows.append(row)
    columns = {"model": ""} | dict.fromkeys(["accuracy", "lowest", "highest", "thesis", "accuracy, no leak"], ".4f")
    return Table(title, columns | {"MCC, no leak": ".3f"}, rows)


def _mcc(predicted: Flags, true: Flags) -> float:
    tn, fn, fp, tp = np.bincount(2 * predicted + true, minlength=4).astype(np.float64)
    return float(mcc(tp, fn, fp, tn))


def _compared_pairs(names: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Each model that the thesis tests, with what it is tested against."""
    yield from ((name, NEVER) for name in names[1:])
    yield from ((f"{kind} {row}", f"{kind} 1") for kind in ("MaxEnt", "SVM") for row in FEATURE_ROWS[1:])
    yield from ((f"MaxEnt {row}", f"SVM {row}") for row in FEATURE_ROWS)
    yield from (("BERT data 2", f"{kind} {row}") for kind in ("MaxEnt", "SVM") for row in FEATURE_ROWS[:4])
    yield "BERT data 2", "BERT data 1"
    yield from ((name, "BERT data 2") for name in ("BERT data 2, focal loss", "BERT data 2+6") if name in names)
    yield from (("BERT data 2+6", f"{kind} 1+6") for kind in ("MaxEnt", "SVM") if "BERT data 2+6" in names)


def _sign_tests(title: str, decisions: Decisions, gold: GoldGaps) -> Table:
    def outcomes(model: str, against: str, kept: Flags | slice) -> list[tuple[int, int]]:
        pairs = product(*([(run == gold.breaks)[kept] for run in decisions[name]] for name in (model, against)))
        return [wins_and_losses(*pair) for pair in pairs]

    rows = []
    for model, against in _compared_pairs(list(decisions)):
        found = outcomes(model, against, slice(None))
        p_values = [sign_test(*outcome) for outcome in found]
        row: dict[str, Any] = {"model": model, "against": against}
        row |= dict(zip(("wins", "losses"), map(fmean, zip(*found, strict=True)), strict=True))
        row |= {"p": median(p_values), "p, worse": median(sign_test(losses, wins) for wins, losses in found)}
        row["p, no leak"] = median(sign_test(*outcome) for outcome in outcomes(model, against, ~gold.leaked))
        if len(found) > 1:
            row["pairs of runs"], row["ahead"] = len(found), sum(wins > losses for wins, losses in found)
            row["significant"] = sum(p_value < _SIGNIFICANCE_LEVEL for p_value in p_values)
        rows.append(row)
    columns = {"model": "", "against": "", "wins": ",.0f", "losses": ",.0f"}
    columns |= dict.fromkeys(["p", "p, worse", "p, no leak"], ".2g")
    note = (
        "One-sided, over the gaps where just one of the two is right. With several runs, each is tested against each: "
        f"the counts are means, p is the median, and significant means a p under {_SIGNIFICANCE_LEVEL}."
    )
    return Table(title, columns | dict.fromkeys(["pairs of runs", "ahead", "significant"], "d"), rows, note)
