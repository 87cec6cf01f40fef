import json

import pytest
import spacy
from spacy.tokens import Doc, DocBin

from spacy_paraseg import load, split


def described(doc):
    return [(topic.text, topic._.topic_state, topic._.keywords) for topic in doc._.topics]


@pytest.fixture(scope="module")
def nlp():
    return load("hmm")


def test_the_attributes(nlp, articles):
    doc = nlp("\n\n".join(articles))
    assert described(doc) == [(s.text, s.state, s.keywords) for s in split(doc.text, model="hmm")]
    assert list(doc.spans["topics"]) == doc._.topics
    assert doc._.topic_states == [topic._.topic_state for topic in doc._.topics for _ in range(4)]
    assert doc._.para_sents[5]._.keywords == doc._.topics[1]._.keywords
    assert len(list(doc.sents)) == 12


def test_without_the_component_they_are_empty():
    doc = load()("雨だ。")
    assert (doc._.topics, doc._.topic_states, doc[:]._.topic_state, doc[:]._.keywords) == ([], [], None, [])


@pytest.mark.parametrize("name", ["blank", "ja_ginza"])
def test_one_line_works_in_any_japanese_pipeline(articles, name):
    nlp = spacy.blank("ja") if name == "blank" else spacy.load(name)
    nlp.add_pipe("para_hmm")
    assert [topic.text for topic in nlp("".join(articles))._.topics] == articles
    assert nlp(" ")._.topics == nlp("")._.topic_states == []


def test_alone_its_paragraphs_are_the_topics_divided_at_the_authors_breaks(nlp, articles):
    text = "今週の話題\n" + "".join(articles)
    assert [paragraph.text for paragraph in nlp(text)._.paragraphs] == ["今週の話題", *articles]


def test_running_again_replaces_its_own_paragraphs(nlp, articles):
    assert len(nlp(load("hmm", count=12)("".join(articles)))._.paragraphs) == 3


def test_topics_outrank_the_paragraph_count(articles):
    text = "".join(articles)
    assert [paragraph.text for paragraph in load(topics=True, count=1)(text)._.paragraphs] == articles
    paragraphs, topics = split(text, topics=True, count=5), split(text, model="hmm")
    assert len(paragraphs) == 5
    assert [(p.state, p.keywords) for p in paragraphs] == [
        (t.state, t.keywords) for p in paragraphs for t in topics if t.start <= p.start < t.end
    ]


def test_retokenising_between_the_components_is_noticed(articles):
    doc = load()("".join(articles))
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[:3])
    doc.spans.clear()
    assert [topic.text for topic in load("hmm").get_pipe("para_hmm")(doc)._.topics] == articles


def test_topics_survive_saving_merging_and_json(nlp, articles):
    doc, vocab = nlp("".join(articles)), spacy.blank("ja").vocab
    copies = [
        Doc(vocab).from_bytes(doc.to_bytes()),
        *DocBin().from_bytes(DocBin(docs=[doc]).to_bytes()).get_docs(spacy.blank("ja").vocab),
        Doc.from_docs([doc]),
        Doc(spacy.Vocab()).from_json(json.loads(json.dumps(doc.to_json()))),
    ]
    assert [described(copy) for copy in copies] == [described(doc)] * 4
    assert all(topic._.keywords for topic in doc._.topics)


@pytest.mark.parametrize("method", ["default", "cohesion"])
def test_a_saved_pipeline_keeps_its_method_and_topics(articles, tmp_path, method):
    nlp, text = load(topics=True, method=method), "".join(articles)
    nlp.initialize()
    nlp.to_disk(tmp_path)
    assert described(spacy.load(tmp_path)(text)) == described(nlp(text))
    assert split(text, model=tmp_path) == split(text, topics=True, method=method)
    with pytest.raises(ValueError, match=f"saved with the method {method}"):
        load(tmp_path, method="texttiling")
    with pytest.raises(ValueError, match=f"saved with the method {method}"):
        spacy.load(tmp_path, config={"components.para_hmm.method": "naive"})


def test_another_components_topics_force_no_breaks():
    nlp = load()
    doc = nlp.make_doc("大型の台風が北へ進んでいる。")
    doc.spans["topics"] = [doc[:1], doc[2:3]]
    assert len(nlp(doc)._.paragraphs) == 1


def test_a_method_without_topics_is_a_mistake():
    with pytest.raises(ValueError, match="ask for topics"):
        split("雨だ。", method="cohesion")
