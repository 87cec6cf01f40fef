"""Copy a trained component's model into the package, with its embeddings at a byte for each number.

    bundle.py MODEL OUTPUT [FOLDER]

With a folder of corpora, the paragraph head is calibrated first: a network that has seen its corpus many times is too
sure of itself on new text.
"""

import sys
from collections import defaultdict
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from spacy_paraseg.corpora.files import read_documents
from spacy_paraseg.models import bundled, storage  # noqa: F401
from spacy_paraseg.models.base import gaps_at
from spacy_paraseg.models.network.model import PLATT_SLOPE, NetworkClassifier
from spacy_paraseg.models.network.network import PARAGRAPH, SVM_MARGIN
from spacy_paraseg.text.view import make_view
from spacy_paraseg.training.weighted import find_split

CORPORA = ["fiction", "news", "wikipedia", "speech", "reports", "unfamiliar"]


def dev_sources(data):
    """For each source, its views and whether each of their gaps but the first is a break."""
    documents = defaultdict(list)
    for corpus in CORPORA:
        for document in read_documents(find_split(data, corpus, "dev")):
            documents[document.sections[0].label if corpus == "unfamiliar" else corpus].append(document)
    for own in documents.values():
        views = [make_view(document.text) for document in own]
        yield views, np.concatenate([gaps_at(v, d.breaks("paragraphs"))[1:] for v, d in zip(views, own, strict=True)])


def calibrate(network, sources):
    """Platt scaling of both paragraph outputs, in which each source counts alike."""
    labels = np.concatenate([own for _, own in sources])
    weights = np.concatenate([np.full(len(own), len(labels) / len(own)) for _, own in sources])
    for column, scale in ((PARAGRAPH, 1.0), (SVM_MARGIN, PLATT_SLOPE)):
        classifier = NetworkClassifier(network, is_svm=column == SVM_MARGIN)
        log_odds = np.concatenate([own[1:] for views, _ in sources for own in classifier.score(views)])
        line = LogisticRegression().fit(log_odds[:, None], labels, weights)
        head_weights, biases = (network.heads.get_param(name) for name in ("W", "b"))
        head_weights[column] *= line.coef_.item()
        biases[column] = biases[column] * line.coef_.item() + line.intercept_.item() / scale


trained, output, *data = map(Path, sys.argv[1:])
model = storage.load(trained.read_bytes())
if data:
    calibrate(model.network, list(dev_sources(data[0])))
output.write_bytes(storage.dump(model, quantize=True))
