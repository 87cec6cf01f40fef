"""Every component and every topic method can be sent to another process."""

import json
import pickle
import random
import subprocess
import sys

import pytest

from spacy_paraseg.corpora.document import Section
from spacy_paraseg.pipeline.loading import lean_pipeline
from spacy_paraseg.settings import METHODS
from spacy_paraseg.training.examples import make_example

PROGRAM = """
import json, multiprocessing, sys, spacy
if __name__ == "__main__":
    nlp, texts, results = spacy.load(sys.argv[1]), json.load(sys.stdin), {}
    for method in multiprocessing.get_all_start_methods():
        multiprocessing.set_start_method(method, force=True)
        results[method] = [doc.to_json()["spans"] for doc in nlp.pipe(texts, n_process=2, batch_size=1)]
    json.dump(results, sys.stdout)
"""


@pytest.fixture(scope="module")
def nlp(subjects, toy_article):
    """One pipeline with them all, since each process takes seconds to start."""
    nlp, chooser = lean_pipeline(), random.Random(0)
    documents = [[Section([toy_article(name, chooser, 3) for _ in "ab"], label=name) for name in subjects]] * 3
    examples = [make_example(nlp, sections) for sections in documents]
    for method in reversed(METHODS):
        pipe = nlp.add_pipe("para_hmm", method, config={"method": method})
        if not pipe.engine.model.is_trained:
            pipe.initialize(lambda: examples)
    nlp.add_pipe("para_maxent", "features", config={"model": {"features": ["1"]}}).initialize(lambda: examples)
    nlp.add_pipe("para_maxent")
    nlp.add_pipe("para_svm", config={"min_chars": 40})
    return nlp


def test_each_component_pickles(nlp, wall):
    copy = pickle.loads(pickle.dumps(nlp))
    for name in nlp.pipe_names:
        original, copied = (own.get_pipe(name)(own.make_doc(wall)).to_json()["spans"] for own in (nlp, copy))
        assert copied == original != {}


def test_a_saved_pipeline_runs_in_new_processes_with_only_spacy_imported(nlp, wall, articles, tmp_path):
    texts = [wall, "", "".join(articles), "了解。"]
    nlp.to_disk(tmp_path / "pipeline")
    (tmp_path / "run.py").write_text(PROGRAM)
    command = [sys.executable, "run.py", "pipeline"]
    results = json.loads(subprocess.check_output(command, input=json.dumps(texts), cwd=tmp_path, text=True))
    assert "spawn" in results
    assert list(results.values()) == [[nlp(text).to_json()["spans"] for text in texts]] * len(results)
