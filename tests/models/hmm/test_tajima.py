import random

import pytest
import spacy
from spacy.cli.train import train
from spacy.training import Example

from spacy_paraseg import load, split

METHODS = ["unigram", "naive", "absent", "poisson", "supervised"]


@pytest.fixture(scope="module", params=METHODS)
def trained(request, root, labelled_corpus, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    overrides = {
        "paths.data": str(labelled_corpus),
        "components.para_hmm.method": request.param,
        "components.para_hmm.model.states": 3,
        "components.para_hmm.model.smoothing": 0.1,
        "corpora.train.labels": [],
        "corpora.train.texts": {"news": 6},
        "corpora.dev.texts": {"news": 2},
    }
    train(root / "configs" / "papers" / "tajima.cfg", folder, overrides=overrides)
    return folder / "model-best"


@pytest.fixture
def story(toy_article):
    chooser = random.Random(1)
    return [toy_article(subject, chooser) for subject in ("sport", "food", "weather", "sport")]


def test_each_method_trains_through_spacy_and_finds_the_subjects(trained, story):
    topics = split("".join(story), model=trained)
    assert [topic.text for topic in topics] == story
    assert len({topic.state for topic in topics}) == 3
    assert topics[0].state == topics[3].state
    assert spacy.load(trained).meta["performance"]["topic_f"] > 0.6


def test_a_state_lists_its_typical_words(trained, story, subjects):
    nlp = spacy.load(trained)
    pipe, state = nlp.get_pipe("para_hmm"), nlp(story[1])._.topic_states[0]
    assert set(pipe.state_words(6)[state]) == set(subjects["food"])
    assert pipe.labels == (("food", "sport", "weather") if pipe.engine.model.method == "supervised" else ())


def test_settings_constrain_the_viterbi_path(trained, story, pieces):
    text = "".join(story)
    assert [len(pieces(text, model=trained, count=count)) for count in (1, 2, 7)] == [1, 2, 7]
    assert {s.start for s in split(text, model=trained)} < {s.start for s in split(text, model=trained, density=2)}
    assert max(map(len, pieces(text, model=trained, max_chars=50))) <= 50


@pytest.mark.parametrize(
    "text", ["。", "。。。！", "ｘｙｚ", "量子の研究だ。宇宙の観測だ。" * 50, "試合と" * 3000 + "。選手だ。"]
)
def test_unknown_words_and_huge_sentences_make_one_topic(trained, pieces, text):
    assert pieces(text, model=trained) == [text]


def test_initialising_without_examples_keeps_the_weights(trained):
    nlp = spacy.load(trained)
    nlp.config["initialize"]["components"] = {}
    before = nlp.get_pipe("para_hmm").to_bytes()
    nlp.initialize()
    assert nlp.get_pipe("para_hmm").to_bytes() == before


def learn(method, texts, **model):
    nlp = spacy.blank("ja")
    pipe = nlp.add_pipe("para_hmm", config={"method": method, "model": model})
    nlp.initialize(lambda: [Example.from_dict(nlp.make_doc(text), {}) for text in texts])
    return pipe


def test_plain_text_is_enough_and_the_seed_fixes_the_model(story):
    first, second = (learn("naive", ["".join(story), ""], states=3, seed=7) for _ in range(2))
    assert first.to_bytes() == second.to_bytes()
    assert len(first.state_words()) == 3


@pytest.mark.parametrize("method", METHODS)
def test_an_untrained_method_says_how_to_train_it(method):
    for use in (lambda: split("雨だ。", model="hmm", method=method), lambda: load("hmm", method=method)("")):
        with pytest.raises(ValueError, match=f"--from-scratch --components.para_hmm.method {method}"):
            use()


@pytest.mark.parametrize(
    ("method", "text", "model", "message"),
    [
        ("naive", "雨だ。雪だ。", {}, "too little to learn from"),
        ("unigram", "。", {}, "too little to learn from"),
        ("supervised", "雨だ。雪だ。", {}, r'spans\["topics"\]'),
        ("naive", "", {"states": 0}, "states must be"),
        ("naive", "", {"words": "some"}, "words must be"),
        ("bayes", "", {}, "method must be one of"),
    ],
)
def test_mistakes_in_training_are_named(method, text, model, message):
    with pytest.raises(ValueError, match=message):
        learn(method, [text], **model)
