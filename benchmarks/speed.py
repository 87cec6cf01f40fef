"""Time each interface beside Sudachi and spaCy, on one core, in one run. docs/benchmarks.md has the method."""

import argparse
import json
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import spacy
from threadpoolctl import threadpool_limits

import spacy_paraseg
from spacy_paraseg.corpora.files import read_documents
from spacy_paraseg.text.sudachi import analyse

BASELINE = 'spacy.blank("ja"), tokenising only'
ROUNDS = 3


def seconds(function, inputs):
    start = time.perf_counter()
    for item in inputs:
        function(item)
    return time.perf_counter() - start


def in_pieces(tokenizer):
    """spaCy's tokenizer refuses long texts, so it is given them 10,000 characters at a time."""
    return lambda text: [tokenizer(text[at : at + 10_000]) for at in range(0, len(text), 10_000)]


def print_speeds(contenders, inputs, baseline, rounds=ROUNDS):
    """Each contender takes a list of texts."""
    best = {}
    for _ in range(rounds):
        for kind, texts in inputs.items():
            for name, function in contenders.items():
                best[name, kind] = min(seconds(function, [texts]), best.get((name, kind), float("inf")))
    print(f"| | {' | '.join(inputs)} |\n|{' --- |' * (len(inputs) + 1)}")
    for name in contenders:
        speeds = {kind: sum(map(len, texts)) / best[name, kind] / 1000 for kind, texts in inputs.items()}
        cells = [f"{speeds[kind]:.3g}k ({best[baseline, kind] / best[name, kind]:.2f}×)" for kind in inputs]
        print(f"| {name} | {' | '.join(cells)} |", flush=True)


def read_texts(data, corpus):
    return [document.text for document in read_documents(data / corpus / "test.jsonl.gz")]


def compare(inputs):
    ours = spacy.blank("ja", config={"nlp": {"tokenizer": {"@tokenizers": "spacy_paraseg.Tokenizer.v1"}}})
    contenders = {
        "Sudachi alone": lambda text: sum(1 for _ in analyse(text)),
        BASELINE: in_pieces(spacy.blank("ja")),
        "our tokenizer": ours,
        "our tokenizer, lean": spacy_paraseg.load().tokenizer,
        "`split`": spacy_paraseg.split,
        '`split`, `model="svm"`': lambda text: spacy_paraseg.split(text, model="svm"),
        "`split`, `max_chars=200`": lambda text: spacy_paraseg.split(text, max_chars=200),
        "`load()`": spacy_paraseg.load(),
    }
    print_speeds({name: partial(seconds, function) for name, function in contenders.items()}, inputs, BASELINE)


def share_of_ginza(texts):
    nlp = spacy.load("ja_ginza")
    component = nlp.create_pipe("para_maxent")
    component(nlp(texts[0]))
    docs = []
    ginza = seconds(lambda text: docs.append(nlp(text)), texts)
    print(f"\npara_maxent adds {seconds(component, docs) / ginza:.1%} to ja_ginza.")


def command(texts):
    def run(arguments, texts=()):
        lines = "".join(json.dumps({"text": text}) + "\n" for text in texts).encode()
        return seconds(
            lambda _: subprocess.run([sys.executable, *arguments], input=lines, capture_output=True, check=True), [0]
        )

    paraseg = ["-m", "spacy_paraseg", "split", "--from", "jsonl", "--to", "jsonl"]
    blank = min(run(["-c", "import spacy; spacy.blank('ja')"]) for _ in range(ROUNDS))
    one = min(run(paraseg, texts[:1]) for _ in range(ROUNDS))
    print(f'The command takes {one:.2f} s for one article; making spacy.blank("ja") takes {blank:.2f} s.')
    print(f"It takes {run(paraseg, texts):.2f} s for {len(texts)} articles.")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    news, fiction = read_texts(data, "news"), read_texts(data, "fiction")
    with threadpool_limits(1):
        compare(
            {"100 characters": [text[:100] for text in news], "articles": news, "a book": ["".join(fiction)[:500_000]]}
        )
        share_of_ginza(news[:40])
    command(news)


if __name__ == "__main__":
    main()
