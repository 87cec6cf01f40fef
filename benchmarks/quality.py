"""Score a model on each corpus in a folder, with default settings. docs/benchmarks.md has the method."""

import argparse
from functools import partial
from pathlib import Path

import numpy as np
import spacy
from sources import UNFAMILIAR, mean_scores, score_rows, write_starts

import spacy_paraseg
from spacy_paraseg.corpora.files import read_documents
from spacy_paraseg.corpora.unpunctuated import sentences_of
from spacy_paraseg.evaluation.measures import score

TRAINED_ON = ["fiction", "news", "wikipedia", "speech", "reports"]
SHORT_CHARS = 140
SHARES = ["encoder_share", "reader_share", "linear_share"]


def make_predictor(model, pipeline, shares):
    """A function from texts to the starts of each one's paragraphs."""
    if pipeline is None and shares is None:
        return lambda texts: [[p.start for p in found] for found in spacy_paraseg.split_many(texts, model=model)]
    if pipeline is None:
        nlp = spacy.blank("ja", config={"nlp.tokenizer": {"@tokenizers": "spacy_paraseg.Tokenizer.v1", "lean": True}})
    else:
        nlp = spacy.blank("ja") if pipeline == "blank" else spacy.load(pipeline)
    nlp.add_pipe(f"para_{model}", config={"model": dict(zip(SHARES, shares, strict=True))} if shares else {})
    return lambda texts: [[p.start_char for p in doc._.paragraphs] for doc in nlp.pipe(texts)]


def sample(documents, budget):
    """Evenly spaced documents that spaCy's own tokenizer can take, of about `budget` characters in all."""
    short = [document for document in documents if document.chars <= 12_000]
    return short[:: max(1, sum(document.chars for document in short) // budget)]


def measure(pairs, predict):
    """The scores, with the shares of the authors' short paragraphs that stay whole when each is split alone."""
    scores = score(((document.text, document.breaks("paragraphs"), starts) for document, starts in pairs), "paragraphs")
    short = [text for document, _ in pairs for text in document.paragraphs if len(text) <= SHORT_CHARS]
    is_whole = np.array([len(starts) == 1 for starts in predict(short)])
    has_gap = np.array([len(sentences_of(text)) > 1 for text in short], bool)
    return scores | {"whole": is_whole.mean(), "whole_with_gap": is_whole[has_gap].mean()}


def show(name, scores):
    row = "| {name} | {mcc:.3f} | {f:.3f} | {rate:.2f} | {whole:.3f} | {whole_with_gap:.3f} |"
    print(row.format(name=name, **scores), flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--split", default="test")
    parser.add_argument("--model", default="maxent")
    parser.add_argument("--corpora", nargs="+", default=[*TRAINED_ON, UNFAMILIAR])
    parser.add_argument("--pipeline", help="add the component to blank or ja_ginza, in place of calling split_many")
    parser.add_argument("--shares", type=float, nargs=3, help=f"for bert: {', '.join(SHARES)}")
    parser.add_argument("--sample", type=int, metavar="CHARS", help="score about this much of each corpus")
    parser.add_argument("--output", type=Path, help="a folder for each corpus's predicted starts")
    options = parser.parse_args()
    predict = make_predictor(options.model, options.pipeline, options.shares)
    rows = {}
    print("| corpus | MCC | F1 | rate | short paragraphs kept whole | those of two sentences or more |")
    print("| --- " * 6 + "|")
    for corpus in options.corpora:
        if not (file := options.data / corpus / f"{options.split}.jsonl.gz").exists():
            continue
        documents = list(read_documents(file))
        documents = sample(documents, options.sample) if options.sample else documents
        starts = predict([document.text for document in documents])
        for name, scores in score_rows(corpus, documents, starts, partial(measure, predict=predict)).items():
            rows[name] = scores
            show(name, scores)
        if options.output:
            write_starts(options.output, corpus, starts)
    if trained_on := [rows[corpus] for corpus in TRAINED_ON if corpus in rows]:
        show("the kinds trained on, mean", mean_scores(trained_on))


if __name__ == "__main__":
    main()
