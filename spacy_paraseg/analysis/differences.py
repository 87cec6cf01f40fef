"""The words that tell one model's successes from another's: the last of the thesis's plans."""

from collections import Counter
from collections.abc import Iterable

import numpy as np

from ..arrays import Flags
from ..formats.tables import Table, printable
from ..formats.writers.markdown import escape
from ..text.view import View
from .probes import words_of
from .wording import quoted, sentence_at, side

_FEWEST_GAPS, _LEVEL = 5, 0.05


def separating_words(judged: Iterable[tuple[View, Flags, Flags]], names: tuple[str, str], top: int) -> Table:
    """Each view comes with whether each of the two models is right at each gap."""
    # This import takes half a second, which the other analyses should not wait for.
    from scipy.stats import false_discovery_control, hypergeom

    words: list[Counter[str]] = [Counter(), Counter()]
    wins = [0, 0]
    for view, first, second in judged:
        for gap in (np.flatnonzero((first != second)[1:]) + 1).tolist():
            pair, winner = words_of(view, slice(gap - 1, gap + 1)), int(second[gap])
            wins[winner] += 1
            words[winner].update(
                {f"{side(at)} has the word {quoted(word.text)}" for at in (-1, 1) for word in pair[sentence_at(1, at)]}
            )
    cues = sorted(cue for cue, count in (words[0] + words[1]).items() if count >= _FEWEST_GAPS)
    ours, theirs = (np.array([counts[cue] for cue in cues], np.int64) for counts in words)
    draw = hypergeom(sum(wins), wins[0], ours + theirs)
    chances = np.minimum(1, 2 * np.minimum(draw.cdf(ours), draw.sf(ours - 1)))
    rates = false_discovery_control(chances) if cues else chances
    columns = {"cue": "", "favours": "", "only first": ",d", "only second": ",d", "p": ".2g", "q": ".2g"}
    favoured = np.array(["neither", *names])[np.sign(ours * wins[1] - theirs * wins[0])].tolist()
    rows = zip(cues, favoured, *(column.tolist() for column in (ours, theirs, chances, rates)), strict=True)
    first_name, second_name = (escape(printable(name)) for name in names)
    note = (
        f"Only the first model, {first_name}, is right at {wins[0]:,} gaps, and only the second, {second_name}, "
        f"at {wins[1]:,}. The table counts those that have each word. p is from Fisher's exact test, two-sided. "
        "q allows for the number of words tested (Benjamini-Hochberg). "
        f"Trust only the words with a q under {_LEVEL}, of which there are {(rates < _LEVEL).sum()}."
    )
    records = sorted((dict(zip(columns, row, strict=True)) for row in rows), key=lambda row: row["p"])
    return Table("Words that separate two models' successes", columns, records[:top], note)
