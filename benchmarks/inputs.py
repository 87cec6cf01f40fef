"""Score `split` on text that is not clean, at the clean text's offsets. docs/benchmarks.md has the method."""

import argparse
import json
import re
from itertools import accumulate
from pathlib import Path

import numpy as np

from spacy_paraseg.corpora.files import read_documents
from spacy_paraseg.corpora.unpunctuated import MARKS, sentences_of
from spacy_paraseg.evaluation.measures import score
from spacy_paraseg.splitter import Splitter


def wrapped(line_end):
    return lambda text: [letter + line_end * (at % 40 == 39) for at, letter in enumerate(text)]


def replaced(old, new):
    return lambda text: [new[old.index(letter)] if letter in old else letter for letter in text]


def in_stretches(text):
    return [MARKS.sub("", letter) if at // 400 % 2 else letter for at, letter in enumerate(text)]


# Each gives what becomes of every character.
CHANGES = {
    "speech": {
        "clean": list,
        "no marks": replaced("。、？！", [""] * 4),
        "spaces for marks": replaced("。、？！", " " * 4),
        "commas only": replaced("。？！", "、" * 3),
        "marks in stretches": in_stretches,
    },
    "news": {
        "clean": list,
        "wrapped, LF": wrapped("\n"),
        "wrapped, CRLF": wrapped("\r\n"),
        "wrapped, blank lines": wrapped("\n\n"),
        "．，": replaced("。、", "．，"),
        "spaced": lambda text: [letter + " " for letter in text],
        "no marks": replaced("。、？！", [""] * 4),
    },
}


def divide(splitter, text, change):
    """The clean offsets of the paragraphs' and the sentences' starts."""
    pieces = change(text)
    ends = np.cumsum([len(piece) for piece in pieces])
    division = splitter.divide("".join(pieces))
    found = [paragraph.start for paragraph in division.paragraphs], division.view.clean.to_source(division.view.starts)
    return [ends.searchsorted(starts[1:], side="right").tolist() for starts in found]


def true_sentences(text):
    return [at for at in accumulate(map(len, sentences_of(text))) if at < len(text)]


def f1(pairs):
    pairs = [(set(true), set(found)) for true, found in pairs]
    return 2 * sum(len(true & found) for true, found in pairs) / sum(len(true) + len(found) for true, found in pairs)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--split", default="test")
    parser.add_argument("--output", type=Path, help="a folder for each row's predicted starts")
    options, splitter = parser.parse_args(), Splitter()
    print("| corpus | input | sentence F1 | MCC | F1 of all breaks |\n| --- | --- | --- | --- | --- |")
    for corpus, changes in CHANGES.items():
        documents = list(read_documents(options.data / corpus / f"{options.split}.jsonl.gz"))
        texts, breaks = [d.text for d in documents], [d.breaks("paragraphs") for d in documents]
        for name, change in changes.items():
            paragraphs, sentences = zip(*(divide(splitter, text, change) for text in texts), strict=True)
            mcc = score(zip(texts, breaks, paragraphs, strict=True), "paragraphs")["mcc"]
            ends, every = (
                f1(zip(map(true_sentences, texts), sentences, strict=True)),
                f1(zip(breaks, paragraphs, strict=True)),
            )
            print(f"| {corpus} | {name} | {ends:.3f} | {mcc:.3f} | {every:.3f} |", flush=True)
            if options.output:
                options.output.mkdir(parents=True, exist_ok=True)
                lines = "".join(json.dumps({"starts": starts}) + "\n" for starts in paragraphs)
                (options.output / (re.sub(r"\W+", "-", f"{corpus} {name}") + ".jsonl")).write_text(lines)


if __name__ == "__main__":
    main()
