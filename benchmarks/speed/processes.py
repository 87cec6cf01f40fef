"""What needs a process of its own: the command, training, and the time and memory of very long texts."""

import json
import subprocess
import sys
import time
from itertools import product
from pathlib import Path

from spacy_paraseg.corpora.unpunctuated import MARKS
from spacy_paraseg.settings import MODELS

PARASEG = ["-m", "spacy_paraseg"]
FEW_RECORDS, _ROUNDS = 2000, 5
_MEASURE = """
import re, sys, time
from spacy_paraseg import split
text = open(sys.argv[1], encoding="utf-8", newline="").read()
topics = sys.argv[2] == "True"
split(text[:1000], topics=topics)
start = time.perf_counter()
split(text, topics=topics)
print(time.perf_counter() - start, int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]) * 1024e-9)
"""


def run(*arguments, check=True):
    """Seconds, and the output."""
    start = time.perf_counter()
    done = subprocess.run([sys.executable, *map(str, arguments)], capture_output=True, check=check)
    return time.perf_counter() - start, done.stdout or done.stderr


def _write_records(file, texts):
    file.write_text("".join(json.dumps({"text": text}, ensure_ascii=False) + "\n" for text in texts), "utf-8")
    return file


def command_speed(texts, folder):
    """The command's characters a second on a JSON Lines file of the texts, less its time on a file of one."""
    files = _write_records(folder / "one.jsonl", texts[:1]), _write_records(folder / "all.jsonl", texts)
    start_up_seconds, seconds = (run(*PARASEG, "split", file, "--to", "jsonl")[0] for file in files)
    return sum(map(len, texts[1:])) / (seconds - start_up_seconds)


def commands(inputs, folder):
    """For each model, the seconds to split one of each input, or some records, and then to train."""
    files = [
        _write_records(folder / f"{kind}.jsonl", t[: FEW_RECORDS if "records" in kind else 1])
        for kind, t in inputs.items()
    ]
    newsletters = Path(__file__).parents[2] / "assets" / "newsletters"
    for model in MODELS:
        splitting = [run(*PARASEG, "split", file, "--to", "jsonl", "--model", model)[0] for file in files]
        yield model, [*splitting, run(*PARASEG, "train", newsletters, "--output", folder / model, "--model", model)[0]]


def start_up(article, folder):
    """The seconds to split a short file, and those only to make spaCy's pipeline."""
    (file := folder / "article.txt").write_text(article, "utf-8")
    pairs = [(run(*PARASEG, "split", file)[0], run("-c", "import spacy; spacy.blank('ja')")[0]) for _ in range(_ROUNDS)]
    return [min(times) for times in zip(*pairs, strict=True)]


def jobs(records, folder):
    """The seconds with one job and with two, and whether they wrote the same bytes."""
    file = _write_records(folder / "records.jsonl", records)
    (one, first), (two, second) = (run(*PARASEG, "split", file, "--to", "jsonl", "--jobs", count) for count in (1, 2))
    return one, two, first == second


def long_texts(articles, folder):
    """For each kind of text, without and with topics: the seconds for a million characters and for ten, and peak GB."""
    prose, file = "".join(articles), folder / "long.txt"
    units = {"prose": prose, "no punctuation": MARKS.sub("", prose), "only 「": "「", "only line breaks": "\n"}
    for (kind, unit), topics in product(units.items(), (False, True)):
        found = []
        for chars in (1_000_000, 10_000_000):
            file.write_text((unit * (chars // len(unit) + 1))[:chars], "utf-8", newline="")
            found.append([float(figure) for figure in run("-c", _MEASURE, file, topics)[1].split()])
        yield f"{kind}, with topics" if topics else kind, found[0][0], *found[1]


def refusal(folder):
    (file := folder / "too long.txt").write_text("雨だ。" * 7_000_000, "utf-8")
    seconds, message = run(*PARASEG, "split", file, check=False)
    return seconds, message.decode().rpartition(": ")[2].strip()
