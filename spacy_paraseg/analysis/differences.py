"""Error analysis: the words at gaps where only one of two models is right."""

from collections import Counter
from collections.abc import Iterable

import numpy as np

from ..arrays import Flags
from ..formats.tables import Table, printable
from ..formats.writers.markdown import escape
from ..text.view import View
from .descriptions import quoted, sentence_at, side
from .probes import words_of

_MIN_GAPS, _SIGNIFICANCE_LEVEL = 5, 0.05


def separating_words(correctness: Iterable[tuple[View, Flags, Flags]], names: tuple[str, str], top: int) -> Table:
    """The `top` words that are most significantly associated with one model being right and the other wrong.

    `correctness` has each view with, for each of the two models in `names`, whether it is right at each gap.
    """
    # This import takes half a second, which the other analyses should not wait for.
    from scipy.stats import false_discovery_control, hypergeom

    words: list[Counter[str]] = [Counter(), Counter()]
    wins = [0, 0]
    for view, first, second in correctness:
        for gap in (np.flatnonzero((first != second)[1:]) + 1).tolist():
            pair, winner = words_of(view, slice(gap - 1, gap + 1)), int(second[gap])
            wins[winner] += 1
            words[winner].update(
                {f"{side(at)} has the word {quoted(word.text)}" for at in (-1, 1) for word in pair[sentence_at(1, at)]}
            )
    cues = sorted(cue for cue, count in (words[0] + words[1]).items() if count >= _MIN_GAPS)
    first_wins, second_wins = (np.array([counts[cue] for cue in cues], np.int64) for counts in words)
    distribution = hypergeom(sum(wins), wins[0], first_wins + second_wins)
    p_values = np.minimum(1, 2 * np.minimum(distribution.cdf(first_wins), distribution.sf(first_wins - 1)))
    q_values = false_discovery_control(p_values) if cues else p_values
    columns = {"cue": "", "favours": "", "only first": ",d", "only second": ",d", "p": ".2g", "q": ".2g"}
    favoured = np.array(["neither", *names])[np.sign(first_wins * wins[1] - second_wins * wins[0])].tolist()
    rows = zip(
        cues, favoured, *(column.tolist() for column in (first_wins, second_wins, p_values, q_values)), strict=True
    )
    first_name, second_name = (escape(printable(name)) for name in names)
    significant = (q_values < _SIGNIFICANCE_LEVEL).sum()
    note = (
        f"Only the first model, {first_name}, is right at {wins[0]:,} gaps, and only the second, {second_name}, "
        f"at {wins[1]:,}. The table counts those that have each word. p is from Fisher's exact test, two-sided. "
        "q allows for the number of words tested (Benjamini-Hochberg). "
        f"Trust only the words with a q under {_SIGNIFICANCE_LEVEL}, of which there are {significant}."
    )
    records = sorted((dict(zip(columns, row, strict=True)) for row in rows), key=lambda row: row["p"])
    return Table("Words that separate two models' successes", columns, records[:top], note)
