"""Score a model on each corpus in a folder, with default settings. docs/benchmarks.md has the method."""

import argparse
import json
from pathlib import Path
from statistics import mean

import spacy

import spacy_paraseg
from spacy_paraseg.corpora.files import read_documents
from spacy_paraseg.evaluation.measures import score

TRAINED_ON = ["fiction", "news", "wikipedia", "speech", "reports"]
UNSEEN = ["manual"]
SHARES = ["encoder_share", "reader_share", "linear_share"]


def make_predictor(model, pipeline, shares):
    if pipeline is None and shares is None:
        return lambda text: [segment.start for segment in spacy_paraseg.split(text, model=model)]
    if pipeline is None:
        nlp = spacy.blank("ja", config={"nlp.tokenizer": {"@tokenizers": "spacy_paraseg.Tokenizer.v1", "lean": True}})
    else:
        nlp = spacy.blank("ja") if pipeline == "blank" else spacy.load(pipeline)
    nlp.add_pipe(f"para_{model}", config={"model": dict(zip(SHARES, shares, strict=True))} if shares else {})
    return lambda text: [paragraph.start_char for paragraph in nlp(text)._.paragraphs]


def sample(documents, budget):
    """Evenly spaced documents that spaCy's own tokenizer can take, of about `budget` characters in all."""
    short = [document for document in documents if document.chars <= 12_000]
    return short[:: max(1, sum(document.chars for document in short) // budget)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--split", default="test")
    parser.add_argument("--model", default="maxent")
    parser.add_argument("--pipeline", help="add the component to blank or ja_ginza, in place of calling split")
    parser.add_argument("--shares", type=float, nargs=3, help=f"for bert: {', '.join(SHARES)}")
    parser.add_argument("--sample", type=int, metavar="CHARS", help="score about this much of each corpus")
    parser.add_argument("--output", type=Path, help="a folder for each corpus's predicted starts")
    options = parser.parse_args()
    predict = make_predictor(options.model, options.pipeline, options.shares)
    mcc = {}
    print("| corpus | MCC | F1 | rate |\n| --- | --- | --- | --- |")
    for name in TRAINED_ON + UNSEEN:
        if not (file := options.data / name / f"{options.split}.jsonl.gz").exists():
            continue
        documents = list(read_documents(file))
        documents = sample(documents, options.sample) if options.sample else documents
        texts = [document.text for document in documents]
        starts = [predict(text) for text in texts]
        true_starts = [document.breaks("paragraphs") for document in documents]
        scores = score(zip(texts, true_starts, starts, strict=True), "paragraphs")
        mcc[name] = scores["mcc"]
        print(f"| {name} | {scores['mcc']:.3f} | {scores['f']:.3f} | {scores['rate']:.2f} |", flush=True)
        if options.output:
            options.output.mkdir(parents=True, exist_ok=True)
            (options.output / f"{name}.jsonl").write_text("".join(json.dumps({"starts": s}) + "\n" for s in starts))
    print(f"Mean MCC without {', '.join(UNSEEN)}: {mean(mcc[name] for name in mcc if name not in UNSEEN):.3f}")


if __name__ == "__main__":
    main()
