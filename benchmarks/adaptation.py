"""Adapt a model to part of a corpus, and score it on the rest. docs/benchmarks.md has the method."""

import argparse
import gzip
import json
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

PARASEG = [sys.executable, "-m", "spacy_paraseg"]


def trial(model, learned, tested, folder):
    for name, lines in (("learn", learned), ("judge", tested)):
        Path(folder, f"{name}.jsonl").write_bytes(b"".join(lines))
    started = time.perf_counter()
    command = [*PARASEG, "train", "learn.jsonl", "--output", "new", "--model", model]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    seconds = time.perf_counter() - started
    command = [*PARASEG, "evaluate", "judge.jsonl", "--model", model, "--model", "new", "--json"]
    report = json.loads(subprocess.run(command, cwd=folder, check=True, capture_output=True).stdout)
    key = "f" if report["unit"] == "topics" else "mcc"
    before, after = (scores[key] for scores in report["models"].values())
    low, high = report["comparisons"][0]["intervals"][key]
    return f"{before:.3f} | {after:.3f} | {after - before:+.3f} ({low:+.3f} to {high:+.3f}) | {seconds:.0f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="a .jsonl.gz file")
    parser.add_argument("--model", default="maxent")
    parser.add_argument("--draws", type=int, default=3, help="how many sets of five documents to try for each half")
    options = parser.parse_args()
    lines = gzip.decompress(options.corpus.read_bytes()).splitlines(keepends=True)
    halves, chooser = (lines[: len(lines) // 2], lines[len(lines) // 2 :]), random.Random(0)
    print("| adapted on | bundled | adapted | gain, with its 95% interval | seconds |\n| --- | --- | --- | --- | --- |")
    with tempfile.TemporaryDirectory() as folder:
        for name, (learned, tested) in (("first", halves), ("second", halves[::-1])):
            print(f"| the {name} half | {trial(options.model, learned, tested, folder)} |", flush=True)
            for _ in range(options.draws):
                print(
                    f"| five of it | {trial(options.model, chooser.sample(learned, 5), tested, folder)} |", flush=True
                )


if __name__ == "__main__":
    main()
