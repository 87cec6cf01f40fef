import pytest
from spacy.util import fix_random_seed
from thinc.api import Adam

from spacy_paraseg.corpora.document import Section
from spacy_paraseg.models.network.model import NetworkModel
from spacy_paraseg.pipeline.loading import lean_pipeline
from spacy_paraseg.training.examples import make_example


@pytest.fixture
def trained(toy_documents, tmp_path):
    """Saves a model of the toy documents, and gives its folder."""

    def trained(kind, **model):
        fix_random_seed(0)
        nlp = lean_pipeline()
        pipe = nlp.add_pipe(f"para_{kind}", config={"model": {"context": None, **model}})
        examples = [make_example(nlp, [Section(document)]) for document in toy_documents]
        pipe.initialize(lambda: examples, nlp=nlp)
        optimizer = Adam(0.01)
        for _ in range(40 if isinstance(pipe.engine.model, NetworkModel) else 0):
            nlp.update(examples, sgd=optimizer)
        nlp.to_disk(tmp_path / kind)
        return tmp_path / kind

    return trained


@pytest.fixture(scope="session")
def toy_file(toy_corpus):
    return toy_corpus / "news" / "train.jsonl"
