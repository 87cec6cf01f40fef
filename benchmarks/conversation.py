"""Score the topics of podcasts, and count how often each corpus is taken for conversation.

docs/benchmarks.md has the method.
"""

import argparse
import gzip
import json
from itertools import accumulate
from pathlib import Path

import numpy as np

import spacy_paraseg
from spacy_paraseg.corpora.files import read_documents
from spacy_paraseg.models.topics.conversation import is_conversation
from spacy_paraseg.text.view import make_view

TOLERANCE_SECONDS = 30
CORPORA = ["fiction", "news", "news-mixed", "wikipedia", "reports", "speech", "unfamiliar", "talk"]


def recordings(file):
    with gzip.open(file, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def from_transcript(cues, method):
    """When each topic but the first starts, in seconds."""
    topics = spacy_paraseg.split(json.dumps({"segments": cues}), model="hmm", method=method, format="whisper")
    return [topic.start_time for topic in topics[1:]]


def from_plain_text(cues, method):
    """The same from the words alone, run together. The times only place the result."""
    topics = spacy_paraseg.split("".join(cue["text"] for cue in cues), model="hmm", method=method)
    ends = list(accumulate(len(cue["text"]) for cue in cues))
    offsets = [at for cue, end in zip(cues, ends, strict=True) for at in (end - len(cue["text"]), end - 0.5)]
    times = [time for cue in cues for time in (cue["start"], cue["end"])]
    return np.interp([topic.start for topic in topics[1:]], offsets, times).tolist()


def count_hits(true_starts, found_starts):
    """Each true start is matched to the earliest unmatched one found within the tolerance."""
    unmatched = list(found_starts)
    for start in true_starts:
        if near := [found for found in unmatched if abs(found - start) <= TOLERANCE_SECONDS]:
            unmatched.remove(min(near))
    return len(found_starts) - len(unmatched)


def chapters(options):
    mixed = recordings(options.data / "podcasts-mixed" / f"{options.split}.jsonl.gz")
    true = [[chapter["start"] for chapter in recording["chapters"][1:]] for recording in mixed]
    print("| input | F1 | rate |\n| --- | --- | --- |")
    for name, predict in (("transcript", from_transcript), ("plain text", from_plain_text)):
        found = [predict(recording["cues"], options.method) for recording in mixed]
        hits = sum(map(count_hits, true, found, strict=True))
        true_count, found_count = sum(map(len, true)), sum(map(len, found))
        print(f"| {name} | {2 * hits / (true_count + found_count):.3f} | {found_count / true_count:.2f} |", flush=True)
        if options.output:
            options.output.mkdir(parents=True, exist_ok=True)
            lines = "".join(json.dumps({"starts": starts}) + "\n" for starts in found)
            (options.output / f"{name.replace(' ', '-')}.jsonl").write_text(lines)


def episodes(options):
    lengths = []
    for episode in recordings(options.data / "podcasts" / f"{options.split}.jsonl.gz"):
        cues = episode["cues"]
        lengths.append(np.diff([cues[0]["start"], *from_transcript(cues, options.method), cues[-1]["end"]]))
    means = np.array([seconds.mean() / 60 for seconds in lengths])
    print(f"\n{((means >= 2) & (means <= 10)).sum()} of {len(means)} episodes have a topic every 2 to 10 minutes.")
    print(f"The means run from {means.min():.1f} to {means.max():.1f} minutes.")
    print(f"The shortest topic has {np.concatenate(lengths).min():.0f} seconds.")


def detection(options):
    print("| corpus | documents | taken for conversation |\n| --- | --- | --- |")
    for name in CORPORA:
        documents = read_documents(options.data / name / f"{options.split}.jsonl.gz")
        taken = [is_conversation(make_view(document.text, with_terms=False)) for document in documents]
        print(f"| {name} | {len(taken)} | {sum(taken)} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--split", default="test")
    parser.add_argument("--method")
    parser.add_argument("--detection", action="store_true", help="count the documents taken for conversation")
    parser.add_argument("--output", type=Path, help="a folder for the predicted starts")
    options = parser.parse_args()
    for step in [detection] if options.detection else [chapters, episodes]:
        step(options)


if __name__ == "__main__":
    main()
