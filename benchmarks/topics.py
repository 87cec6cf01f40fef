"""Score a way of finding topics on each corpus in a folder. docs/benchmarks.md has the method."""

import argparse
import gzip
import json
from collections import defaultdict
from functools import partial
from itertools import accumulate
from pathlib import Path
from statistics import mean

import numpy as np
import spacy
from sources import UNFAMILIAR, score_rows, write_starts

import spacy_paraseg
from spacy_paraseg.corpora.files import read_documents
from spacy_paraseg.evaluation.counts import window_errors
from spacy_paraseg.evaluation.measures import score

CORPORA = ["news-mixed", "wikipedia", "reports", UNFAMILIAR]
FEWEST_SECTIONS = 3


def make_predictor(options):
    """A function from texts to the starts of each one's topics."""
    if not options.blank:
        split_many = partial(spacy_paraseg.split_many, model=options.model, method=options.method)
        return lambda texts: [[topic.start for topic in topics] for topics in split_many(texts)]
    nlp = spacy.blank(
        "ja", config={"nlp": {"tokenizer": {"@tokenizers": "spacy_paraseg.Tokenizer.v1", "split_mode": "A"}}}
    )
    nlp.add_pipe("para_hmm", config={"method": options.method or "default"})
    return lambda texts: [[topic.start_char for topic in doc._.topics] for doc in nlp.pipe(texts)]


def measure(pairs):
    sectioned = [(document, starts) for document, starts in pairs if len(document.sections) >= FEWEST_SECTIONS]
    return score(((document.text, document.breaks("topics"), starts) for document, starts in sectioned), "topics")


def japanese(options):
    predict = make_predictor(options)
    print("| corpus | F1 | Pk | rate |\n| --- | --- | --- | --- |")
    for corpus in options.corpora:
        if not (file := options.data / corpus / f"{options.split}.jsonl.gz").exists():
            continue
        documents = list(read_documents(file))
        starts = predict([document.text for document in documents])
        for name, scores in score_rows(corpus, documents, starts, measure).items():
            print(f"| {name} | {scores['f']:.3f} | {scores['pk']:.3f} | {scores['rate']:.2f} |", flush=True)
        if options.output:
            write_starts(options.output, corpus, starts)


def choi(options):
    """Choi's English texts have a sentence to a line, and Pk counts those lines."""
    nlp = spacy.blank("en")
    nlp.add_pipe("para_hmm", config={"method": options.method or "cohesion"})
    pk = defaultdict(list)
    with gzip.open(options.data / "choi" / "test.jsonl.gz", "rt", encoding="utf-8") as file:
        for document in map(json.loads, file):
            sections = ["".join(section["paragraphs"]) for section in document["sections"]]
            text = "".join(sections)
            true = set(accumulate(section.count("\n") for section in sections))
            found = {text.count("\n", 0, topic.start_char) for topic in nlp(text)._.topics}
            gaps = range(1, text.count("\n"))
            counts = window_errors(np.isin(gaps, list(true)), np.isin(gaps, list(found)))
            pk[document["genre"]].append(float(counts["pk"] / counts["windows"]))
    print("| sentences in a segment | Pk |\n| --- | --- |")
    for lengths, values in sorted(pk.items()):
        print(f"| {lengths} | {mean(values):.3f} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--split", default="test")
    parser.add_argument("--model", default="hmm")
    parser.add_argument("--method")
    parser.add_argument("--corpora", nargs="+", default=CORPORA)
    parser.add_argument("--blank", action="store_true", help="add the component to the tokens of spacy.blank('ja')")
    parser.add_argument("--choi", action="store_true", help="score Choi's English texts, in a blank English pipeline")
    parser.add_argument("--output", type=Path, help="a folder for each corpus's predicted starts")
    options = parser.parse_args()
    (choi if options.choi else japanese)(options)


if __name__ == "__main__":
    main()
