"""Time para_bert beside the full ja_ginza pipeline, on the same cores, and follow its memory. Needs a Unix system."""

import argparse
import resource
import subprocess
import sys
from functools import partial
from pathlib import Path

import spacy
from speed import print_speeds, read_texts, seconds

import spacy_paraseg

BASELINE = "ja_ginza, `nlp.pipe`"


def compare(news, book):
    ginza, bert = spacy.load("ja_ginza"), spacy_paraseg.load("bert")
    contenders = {
        BASELINE: lambda texts: list(ginza.pipe(texts, batch_size=16)),
        '`load("bert")`, `nlp.pipe`': lambda texts: list(bert.pipe(texts)),
        '`split`, `model="bert"`': partial(seconds, partial(spacy_paraseg.split, model="bert")),
    }
    inputs = {
        "100 characters": [text[:100] for text in news[:200]],
        "articles": news[:30],
        "15,000 characters": [book[:15_000]],
    }
    print_speeds(contenders, inputs, BASELINE, rounds=2)


def measure_growth(book, chars):
    spacy_paraseg.split(book[:100], model="bert")
    took = seconds(partial(spacy_paraseg.split, model="bert"), [(book * (1 + chars // len(book)))[:chars]])
    print(
        f"{chars:,} characters: {took:.1f} s, peak resident size {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss:,}"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--chars", type=int, help="only give the time and memory for one text of this length")
    options = parser.parse_args()
    book = "".join(read_texts(options.data, "fiction"))
    if options.chars:
        return measure_growth(book, options.chars)
    # A new process for each, and before this one has grown, since a peak never falls and is inherited.
    for chars in (100, 200_000, 1_000_000):
        subprocess.run([sys.executable, __file__, options.data, "--chars", str(chars)], check=True)
    return compare(read_texts(options.data, "news"), book)


if __name__ == "__main__":
    main()
