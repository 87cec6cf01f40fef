import pytest

from spacy_paraseg import load
from spacy_paraseg.pipeline.examples import UNRELATED
from spacy_paraseg.training.mixing import configure_mixed_corpus


@pytest.fixture(scope="module")
def references(labelled_corpus):
    nlp = load("hmm", method="cohesion")
    return lambda **options: [
        example.reference for example in configure_mixed_corpus(labelled_corpus, "train", {"news": 4}, **options)(nlp)
    ]


def test_a_text_is_ten_labelled_documents_that_the_seed_chooses(references):
    first, again, other = (references(labels=["food", "sport"], seed=seed) for seed in (1, 1, 2))
    assert [doc.text for doc in first] == [doc.text for doc in again] != [doc.text for doc in other]
    assert [(len(doc.spans["topics"]), len(doc.spans["paragraphs"])) for doc in first] == [(10, 20)] * 4
    assert {topic.label_ for doc in first for topic in doc.spans["topics"]} == {"food", "sport"}
    assert all(doc.user_data[UNRELATED] for doc in first)


def test_an_excerpt_is_a_run_of_whole_paragraphs(references):
    assert [len(doc.spans["paragraphs"]) for doc in references(excerpts=True, max_chars=60)] == [10] * 4


@pytest.mark.parametrize("options", [{"labels": ["food"]}, {"max_chars": 20}])
def test_too_few_documents_are_refused(references, options):
    with pytest.raises(ValueError, match="a text needs 10"):
        references(**options)


def test_a_text_can_keep_to_one_label(references):
    assert [len({topic.label_ for topic in doc.spans["topics"]}) for doc in references(same_label=True)] == [1] * 4
