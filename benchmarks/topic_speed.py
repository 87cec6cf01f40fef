"""Time topics beside paragraphs alone, and the training of Tajima's methods. docs/benchmarks.md has the method."""

import argparse
import time
from functools import partial
from pathlib import Path

from spacy.util import load_config, load_model_from_config, registry
from speed import ROUNDS, seconds
from threadpoolctl import threadpool_limits

import spacy_paraseg
from spacy_paraseg.corpora.files import read_documents

CONFIGS = Path(__file__).parent.parent / "configs"


def beside_paragraphs(inputs):
    interfaces = {
        "`split`": (spacy_paraseg.split, partial(spacy_paraseg.split, topics=True)),
        "`load()`": (spacy_paraseg.load(), spacy_paraseg.load(topics=True)),
    }
    print(f"| | {' | '.join(inputs)} |\n|{' --- |' * (len(inputs) + 1)}")
    for name, pair in interfaces.items():
        cells = []
        for texts in inputs.values():
            rounds = [[seconds(function, texts) for function in pair] for _ in range(ROUNDS)]
            alone, both = map(min, zip(*rounds, strict=True))
            cells.append(f"{sum(map(len, texts)) / both / 1000:.0f}k ({both / alone:.2f}×)")
        print(f"| {name} | {' | '.join(cells)} |", flush=True)


def growth(text):
    for chars in (10**5, 10**6, 10**7):
        taken = seconds(partial(spacy_paraseg.split, topics=True), [(text * (chars // len(text) + 1))[:chars]])
        print(f"{chars:,} characters take {taken:.2f} s.", flush=True)


def training(data):
    for method in ("unigram", "naive", "absent", "poisson", "supervised", "default"):
        overrides = {"paths.data": str(data), "components.para_hmm.method": method}
        config = load_config(CONFIGS / "tajima.cfg", overrides, interpolate=True)
        nlp = load_model_from_config(config, auto_fill=True)
        examples = list(registry.resolve(config["corpora"])["train"](nlp))
        start = time.perf_counter()
        nlp.get_pipe("para_hmm").initialize(examples.copy, nlp=nlp)
        print(f"{method} trains on {len(examples)} texts in {time.perf_counter() - start:.1f} s.", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    news, mixed, fiction = (
        [document.text for document in read_documents(data / name / "test.jsonl.gz")]
        for name in ("news", "news-mixed", "fiction")
    )
    book = "".join(fiction)
    with threadpool_limits(1):
        beside_paragraphs(
            {
                "100 characters": [text[:100] for text in news],
                "articles": news,
                "ten articles": mixed,
                "a book": [book[:500_000]],
            }
        )
        growth(book)
        training(data)


if __name__ == "__main__":
    main()
