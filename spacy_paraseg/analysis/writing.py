"""Explained breaks as text."""

from collections.abc import Iterator, Sequence

from ..formats.tables import printable
from .breaks import Break
from .descriptions import BASELINE, Contribution

_NO_BREAK = "No break is made. To see the likeliest places, give --count, or --max-chars if the text has no full stops."
_AUTHORS_ONLY = "The model chose no break. To see where it would, give --count, or --line-breaks ignore."


def write_breaks(breaks: Sequence[Break], top: int) -> str:
    """The breaks as text, each with its `top` strongest cues for a break, and half as many against."""
    blocks = ["\n".join(map(printable, _lines(number, found, top))) for number, found in enumerate(breaks, 1)]
    if all(found.score == 1 and not found.contributions for found in breaks):
        blocks.append(_AUTHORS_ONLY if breaks else _NO_BREAK)
    return "\n\n".join(blocks) + "\n"


def _lines(number: int, found: Break, top: int) -> Iterator[str]:
    chance = f", probability {found.score:.2f}" if found.contributions else ""
    yield f"Break {number}, at character {found.start}{chance}: {found.reason}."
    yield f"  {found.before} ¶ {found.after}"
    if not found.contributions:
        return
    cues = [contribution for contribution in found.contributions if contribution.cue != BASELINE]
    shown = [cue for cue in cues if cue.weight > 0][:top] + [cue for cue in cues if cue.weight < 0][: top // 2]
    if others := [cue.weight for cue in cues if cue not in shown]:
        shown.append(Contribution(f"{len(others)} other cue{'s' * (len(others) > 1)}", sum(others)))
    for contribution in shown + [cue for cue in found.contributions if cue.cue == BASELINE]:
        yield f"  {contribution.weight:+6.2f}  {contribution.cue}"
    yield f"= {found.log_odds:+6.2f}  log-odds"
