"""The components learn through spaCy's own methods."""

import random

import numpy as np
import pytest
import spacy
from spacy.training import Example
from spacy.util import fix_random_seed
from thinc.api import Adam

from spacy_paraseg import load, split
from spacy_paraseg.corpora.document import Section
from spacy_paraseg.models.network.network import DOCUMENT, OUTPUTS, SECTION
from spacy_paraseg.pipeline.examples import label
from spacy_paraseg.pipeline.loading import lean_pipeline
from spacy_paraseg.training.examples import make_example

KINDS = ["maxent", "svm", "hmm"]


@pytest.fixture(scope="module")
def documents(subjects, toy_article):
    """Each has three sections of two paragraphs. A section opens with さて, and its second paragraph with また."""
    chooser = random.Random(0)

    def section(subject):
        return Section([cue + toy_article(subject, chooser, chooser.randint(3, 5)) for cue in ("さて、", "また、")])

    return [list(map(section, chooser.sample(list(subjects), 3))) for _ in range(6)]


@pytest.fixture(scope="module")
def vectors(subjects, tmp_path_factory):
    nlp, random = lean_pipeline(), np.random.default_rng(0)
    for word in [*(word for words in subjects.values() for word in words), *map(str, range(64))]:
        nlp.vocab.set_vector(word, random.normal(size=64).astype(np.float32))
    nlp.to_disk(folder := tmp_path_factory.mktemp("vectors"))
    return str(folder)


def examples_of(nlp, documents):
    return [make_example(nlp, sections) for sections in documents]


def scores(nlp, text):
    return [sentence._.para_score for sentence in nlp(text)._.para_sents]


@pytest.mark.parametrize("kind", KINDS)
def test_it_overfits_and_scores_the_same_after_saving(documents, vectors, tmp_path, kind):
    fix_random_seed(0)
    nlp, name = lean_pipeline(), f"para_{kind}"
    model = {"context": {"width": 16}} | ({"vectors": vectors, "states": 3} if kind == "hmm" else {})
    nlp.add_pipe(name, config={"model": model})
    examples, optimizer = examples_of(nlp, documents), Adam(0.01)
    nlp.initialize(lambda: examples)
    losses = [nlp.update(examples, sgd=optimizer)[name] for _ in range(60)]
    assert np.mean(losses[-10:]) < losses[0] / 5
    prefix = nlp.get_pipe(name).score_prefix
    measures = nlp.evaluate(examples_of(nlp, documents))
    assert measures[f"{prefix}_f"] > 0.9
    assert measures[f"{prefix}_likelihood"] > 0.9
    nlp.to_disk(tmp_path)
    assert scores(spacy.load(tmp_path), examples[0].text) == scores(nlp, examples[0].text)


def test_a_loaded_topic_model_can_be_trained_from_scratch_with_the_vectors_of_its_config(documents, vectors, tmp_path):
    nlp = lean_pipeline()
    nlp.add_pipe("para_hmm", config={"model": {"vectors": vectors, "states": 3}})
    nlp.initialize(lambda: examples_of(nlp, documents))
    nlp.to_disk(tmp_path)
    loaded = spacy.load(tmp_path)
    loaded.initialize(lambda: examples_of(loaded, documents))
    assert len(loaded.get_pipe("para_hmm").state_words()) == 3


@pytest.mark.parametrize("kind", KINDS)
def test_resumed_training_changes_that_pipeline_alone(documents, wall, kind):
    nlp, other = load(kind), load(kind)
    before, segments = scores(nlp, wall), split(wall, model=kind)
    seen = nlp(wall)
    optimizer = nlp.resume_training()
    for _ in range(3):
        nlp.update(examples_of(nlp, documents), sgd=optimizer)
    assert scores(nlp, seen) == scores(nlp, wall) != before
    assert scores(other, wall) == scores(load(kind), wall) == before
    assert split(wall, model=kind) == segments


def test_get_loss_gives_the_mean_log_loss_and_a_gradient_towards_the_true_breaks():
    nlp = load()
    examples = examples_of(nlp, [[Section(["雨だ。雪だ。", "風だ。"])]])
    loss, gradient = nlp.get_pipe("para_maxent").get_loss(examples, np.zeros((3, OUTPUTS), np.float32))
    assert loss == pytest.approx(np.log(2))
    assert np.sign(gradient).tolist() == [[0, 0, 0, 0], [1, 1, 0, 0], [-1, -1, 0, 0]]


def test_examples_with_no_paragraphs_teach_nothing(wall):
    nlp = load()
    before, example = scores(nlp, wall), spacy.training.Example.from_dict(nlp.make_doc(wall), {})
    assert nlp.update([example], sgd=nlp.resume_training()) == {"para_maxent": 0}
    assert scores(nlp, wall) == before


@pytest.mark.parametrize(
    ("factory", "config"), [("para_maxent", {"model": {"features": ["1"]}}), ("para_hmm", {"method": "naive"})]
)
def test_updating_a_model_that_initialize_fits_warns(documents, factory, config):
    nlp = lean_pipeline()
    nlp.add_pipe(factory, config=config)
    examples = examples_of(nlp, documents)
    optimizer = nlp.initialize(lambda: examples)
    with pytest.warns(UserWarning, match="update does not change it"):
        nlp.update(examples, sgd=optimizer)


def test_updating_before_initializing_is_a_mistake(documents):
    nlp = lean_pipeline()
    nlp.add_pipe("para_maxent", config={"bundled": False})
    with pytest.raises(ValueError, match=r"call nlp\.initialize"):
        nlp.update(examples_of(nlp, documents))


@pytest.mark.parametrize("kind", KINDS)
def test_initializing_with_no_examples_keeps_the_weights(wall, kind):
    nlp = load(kind)
    before = scores(nlp, wall)
    nlp.initialize()
    assert scores(nlp, wall) == before


def test_adapting_lowers_the_threshold_where_breaks_are_rare(toy_article):
    def threshold(sentences):
        nlp, chooser = load(), random.Random(0)
        pipe = nlp.get_pipe("para_maxent")
        documents = [[Section([toy_article("food", chooser, sentences) for _ in range(100 // sentences)])]] * 5
        pipe.initialize(lambda: examples_of(nlp, documents), start="bundled")
        return pipe.engine.shifted_prior.threshold

    assert threshold(20) < load().get_pipe("para_maxent").engine.prior.threshold < threshold(2)


def test_a_reference_may_have_its_own_whitespace_and_its_spans_in_any_order():
    nlp, lines = load(count=3), ["雨が上がった。", "庭に出た。", "虹が見えた。"]
    reference = nlp("\n\n".join(lines))
    reference.spans["topics"] = reference._.paragraphs[::-1]
    example = Example(nlp.make_doc("".join(lines)), reference)
    labelled = label(nlp.get_pipe("para_maxent").view([example.predicted])[0], example)
    assert labelled.breaks.tolist() == [True, True, True]
    assert labelled.topics.of_sentences.tolist() == [0, 1, 2]
    assert nlp.evaluate([example])["para_f"] == 1
    with pytest.raises(ValueError, match="differ in more than whitespace"):
        nlp.update([Example(nlp.make_doc(lines[0]), reference)])


def test_update_warns_if_no_example_has_labels():
    nlp = load()
    with pytest.warns(UserWarning, match="no example has"):
        nlp.update([Example.from_dict(nlp.make_doc("雨だ。雪だ。"), {})])


def test_single_documents_do_not_teach_a_trained_model_that_there_are_no_collections(articles):
    nlp = load("hmm")
    example = make_example(nlp, [Section([article]) for article in articles])
    pipe = nlp.get_pipe("para_hmm")
    network = pipe.engine.model.network
    (prepared,) = pipe.engine.model.prepare(pipe._label(example, nlp))
    _, gradient = pipe.get_loss([example], network.outputs(network.encode_inputs(prepared.inputs)))
    assert gradient[:, SECTION].any()
    assert gradient[:, DOCUMENT] == pytest.approx(0, abs=1e-6)
