import pytest
import spacy
from spacy.training import Example
from spacy.util import fix_random_seed
from thinc.api import Adam

from spacy_paraseg import split
from spacy_paraseg.corpora.document import Section
from spacy_paraseg.models.network.model import NetworkModel
from spacy_paraseg.training.examples import make_example
from spacy_paraseg.training.thesis import configure_thesis_corpus

LEAN = {"nlp": {"tokenizer": {"@tokenizers": "spacy_paraseg.Tokenizer.v1", "lean": True}}}
NO_PRIOR = {"threshold": 0.5, "short_weight": 0, "long_weight": 0}
SMALL_CONTEXT = {"width": 16, "depth": 2}


def trained(factory, model, documents, nlp=None):
    fix_random_seed(0)
    nlp = nlp or spacy.blank("ja", config=LEAN)
    pipe = nlp.add_pipe(factory, config={"model": model, "prior": NO_PRIOR})
    examples, optimizer = [make_example(nlp, [Section(document)]) for document in documents], Adam(0.01)
    pipe.initialize(lambda: examples, nlp=nlp)
    for _ in range(60 if isinstance(pipe.engine.model, NetworkModel) else 0):
        pipe.update(examples, sgd=optimizer)
    return nlp


@pytest.mark.parametrize(
    ("factory", "model"),
    [
        *(
            ("para_maxent", {"features": sets, "context": None})
            for sets in (["1"], ["2"], ["3"], ["4"], ["1", "5"], ["cues"])
        ),
        *(("para_svm", {"features": ["1", "4"], "context": None, "degree": degree}) for degree in (1, 2, 3)),
        ("para_maxent", {"context": SMALL_CONTEXT}),
        ("para_svm", {"context": SMALL_CONTEXT}),
        ("para_svm", {"features": ["4"], "degree": 2, "C": 0.5}),
        ("para_svm", {"features": ["4"]}),
    ],
)
def test_it_learns_a_cue_and_keeps_it_when_saved(pieces, toy_documents, tmp_path, factory, model):
    trained(factory, model, toy_documents[:32]).to_disk(tmp_path)
    for document in toy_documents[32:]:
        assert pieces("".join(document), model=tmp_path) == document


@pytest.mark.parametrize(("factory", "model"), [("para_maxent", {"C": 10_000}), ("para_svm", {"degree": 2})])
def test_other_settings_fit_a_classifier_on_the_bundled_network(toy_documents, tmp_path, factory, model):
    nlp = trained(factory, model, toy_documents[:32])
    nlp.to_disk(tmp_path)
    examples = [make_example(nlp, [Section(document)]) for document in toy_documents[32:]]
    assert spacy.load(tmp_path).evaluate(examples)["para_mcc"] == nlp.evaluate(examples)["para_mcc"] > 0.7


def test_the_same_seed_gives_the_same_model(toy_documents):
    first, second = (trained("para_maxent", {"context": SMALL_CONTEXT}, toy_documents) for _ in range(2))
    assert first.get_pipe("para_maxent").to_bytes() == second.get_pipe("para_maxent").to_bytes()


def test_set_6_trains_and_is_scored_but_refuses_new_text(toy_documents, toy_corpus):
    # Paragraphs of exactly two sentences with no cue: only the neighbouring answers tell.
    documents = [["猫が歩く。猫が歩く。"] * 19] * 5
    nlp = trained("para_maxent", {"features": ["6"], "context": None}, documents)
    example = make_example(nlp, [Section(documents[0])])
    with pytest.raises(ValueError, match="experiments only"):
        nlp(example.text)
    example.predicted.user_data["paraseg_answers"] = list(range(0, 190, 10))
    assert nlp.evaluate([example])["para_mcc"] == 1
    assert nlp.evaluate(list(configure_thesis_corpus(toy_corpus, "news", "dev")(nlp)))["para_rate"] > 0


def test_dependencies_come_from_the_parser_in_training_and_use(toy_documents):
    model = {"features": ["dependencies"], "context": None, "C": 10}
    nlp = trained("para_maxent", model, toy_documents[:8], spacy.load("ja_ginza", exclude=["ner"]))
    assert [span.text for span in nlp("".join(toy_documents[-1]))._.paragraphs] == toy_documents[-1]
    with pytest.raises(ValueError, match="needs a parser"):
        nlp("雨だ。雪だ。", disable=["parser", "bunsetu_recognizer"])


@pytest.mark.parametrize(
    ("model", "documents"),
    [({}, [["雨だ。雪だ。風だ。"]] * 20), ({}, [["雨だ。", "雪だ。"]] * 20), ({"C": 2}, [["雨だ。", "雪だ。風だ。"]])],
)
def test_data_with_too_few_breaks_is_refused(model, documents):
    with pytest.raises(ValueError, match="too little to learn from"):
        trained("para_maxent", model, documents)


@pytest.mark.parametrize(
    ("model", "cause"),
    [
        ({"features": ["7"]}, "no set '7'"),
        ({"context": None}, "needs a set"),
        ({"degree": 0}, "degree"),
    ],
)
def test_a_bad_model_config_is_named(model, cause):
    with pytest.raises(ValueError, match=cause):
        spacy.blank("ja").add_pipe("para_svm", config={"model": model})


def test_punctuation_style_does_not_change_scores(wall):
    academic = wall.replace("。", "．").replace("、", "，")
    assert [segment.start for segment in split(academic)] == [segment.start for segment in split(wall)]


def test_a_fitted_classifier_trains_only_on_the_bundled_network():
    nlp = spacy.blank("ja")
    nlp.add_pipe("para_maxent", config={"model": {"C": 2, "context": {"width": 3}}})
    reference = nlp.make_doc("雨だ。雪だ。")
    reference.spans["paragraphs"] = [reference[:3], reference[3:]]
    with pytest.raises(ValueError, match="bundled network"):
        nlp.initialize(lambda: [Example(nlp.make_doc(reference.text), reference)])
