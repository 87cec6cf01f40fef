"""Time every model through every interface, beside Sudachi, spaCy and two peers. docs/benchmarks.md has the method."""

import argparse
import os
import tempfile
from pathlib import Path

# Each library reads these when it is imported, and the processes that we start inherit them.
os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", MKL_NUM_THREADS="1", RAYON_NUM_THREADS="1")

import calls
import processes
from texts import make_inputs

PARTS = ("ratios", "peers", "commands", "jobs", "long")
_UNITS = {"paragraphs": "paragraphs, MCC", "topics": "topics, F1"}


def table(head, rows):
    print(f"\n| {' | '.join(head)} |\n|{' --- |' * len(head)}")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)


def show_speeds(speeds, inputs):
    names = dict.fromkeys(name for name, _ in speeds)
    cells = {key: _speed(*figures) for key, figures in speeds.items()}
    table(["", *inputs], ([name, *(cells.get((name, kind), "") for kind in inputs)] for name in names))


def show_peers(data, inputs, plot_file):
    # Only this part needs the peers' libraries.
    import peers
    import plot
    import scores

    found, chosen = scores.compare(data)
    speeds = calls.compare(inputs, calls.slow_contenders(chosen))
    show_speeds(speeds, inputs)
    table(
        ["", "unit", "score", "settings"],
        ([*key, f"{score:.3f}", str(chosen.get(key, ""))] for key, score in found.items()),
    )
    if plot_file:
        points = {label: [] for label in _UNITS.values()}
        for (name, unit), score in found.items():
            is_ours = name not in (peers.RECURSIVE, peers.SEMANTIC)
            speed, _ = speeds[f"`split`, {name}" if is_ours else name, "an article"]
            points[_UNITS[unit]].append((name.partition("'")[0], is_ours, speed, score))
        plot.draw(points, plot_file)


def _speed(speed, ratio):
    return f"{speed / 1000:,.{int(speed < 10_000)}f}k ({float(f'{ratio:.3g}' if ratio > 1 else f'{ratio:.2g}'):g}×)"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", choices=PARTS, nargs="+", default=PARTS, help="ratios takes about a minute")
    parser.add_argument("--plot", type=Path, help="a PNG file for the plot of quality against speed")
    options = parser.parse_args()
    inputs = make_inputs(options.data)
    print(*(f"{kind}: {sum(map(len, texts)) // len(texts):,} characters." for kind, texts in inputs.items()))
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if "ratios" in options.only:
            show_speeds(calls.compare(inputs, calls.quick_contenders(), folder), inputs)
        if "peers" in options.only:
            show_peers(options.data, inputs, options.plot)
        if "commands" in options.only:
            head = ["seconds", *list(inputs)[:-1], f"{processes.FEW_RECORDS:,} records", "training"]
            table(head, ([model, *(f"{s:.1f}" for s in times)] for model, times in processes.commands(inputs, folder)))
            ours, blank = processes.start_up(inputs["an article"][0], folder)
            print(
                f"\nA short file takes {ours:.2f} s, and making spaCy's pipeline {blank:.2f} s ({ours / blank:.2f}×)."
            )
        if "jobs" in options.only:
            one, two, is_same = processes.jobs(inputs["short records"], folder)
            print(f"\nOne job takes {one:.1f} s, and two {two:.1f} s ({one / two:.2f}×). Same bytes: {is_same}.")
        if "long" in options.only:
            rows = processes.long_texts(inputs["an article"], folder)
            cells = ([kind, f"{a:.3g}", f"{b:.3g}", f"{b / a:.1f}×", f"{peak:.2f}"] for kind, a, b, peak in rows)
            table(["", "a million, s", "ten million, s", "ratio", "GB"], cells)
            print("\nAfter {:.1f} s: {}".format(*processes.refusal(folder)))


main()
