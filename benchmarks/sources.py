"""What quality.py and topics.py share: a corpus's rows of scores, and its file of predictions."""

import json
from statistics import mean

#: Each source in this corpus, which a document's genre names, is scored by itself.
UNFAMILIAR = "unfamiliar"


def score_rows(corpus, documents, starts, measure):
    """Each row's name and scores. `measure` scores a list of (document, predicted starts)."""
    pairs = list(zip(documents, starts, strict=True))
    if corpus != UNFAMILIAR:
        return {corpus: measure(pairs)}
    by_source = {}
    for document, own in pairs:
        by_source.setdefault(document.sections[0].label, []).append((document, own))
    rows = {f"{corpus}, {source}": measure(own) for source, own in by_source.items()}
    return rows | {f"{corpus}, mean": mean_scores(list(rows.values()))}


def mean_scores(rows):
    return {key: mean(row[key] for row in rows) for key in rows[0]}


def write_starts(folder, corpus, starts):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"{corpus}.jsonl").write_text("".join(json.dumps({"starts": own}) + "\n" for own in starts))
