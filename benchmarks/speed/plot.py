"""Quality against speed."""

from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter

_OURS, _PEERS = "#2a6fc9", "#777777"


def draw(points, file):
    """`points` maps each unit's axis label to (name, is ours, characters a second, score)."""
    figure = Figure(figsize=(9, 3.6), layout="constrained")
    for axes, (label, own) in zip(figure.subplots(1, len(points)), points.items(), strict=True):
        for name, is_ours, speed, score in own:
            colour = _OURS if is_ours else _PEERS
            axes.scatter(speed, score, color=colour, s=45)
            offset = (0, -15 if name == "svm" else 8)
            axes.annotate(name, (speed, score), offset, textcoords="offset points", ha="center", color=colour)
        axes.set(xscale="log", xlabel="characters a second on articles, one core", ylabel=label, xlim=(1e2, 3e8))
        axes.set_ylim(-0.05, max(score for *_, score in own) * 1.2)
        axes.xaxis.set_major_formatter(EngFormatter(sep=""))
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(alpha=0.2)
    figure.savefig(file, dpi=110)
