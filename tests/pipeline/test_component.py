import pytest
import spacy
from spacy.tokens import Doc, DocBin

from spacy_paraseg import load, split


def result(doc):
    return [(span.start_char, span.end_char, span._.para_score) for span in doc._.paragraphs]


def blank(factory="para_maxent", **config):
    nlp = spacy.blank("ja")
    nlp.add_pipe(factory, config=config)
    return nlp


@pytest.mark.parametrize("text", ["{}", "\n 題\n\n{}\n", "この装置は室内の温\n度を一定に保つために\n使われる。\n\n{}"])
def test_pipelines_agree_with_split(ginza, wall, text):
    text = text.format(wall)
    assert result(load()(text)) == result(ginza(text)) == [(s.start, s.end, s.score) for s in split(text)]


def test_attributes(wall):
    doc = blank("para_svm", count=3)(wall)
    assert doc._.paragraphs == list(doc.spans["paragraphs"])
    assert [token.i for token in doc if token._.is_para_start] == [span.start for span in doc._.paragraphs]
    assert len(doc._.paragraphs) == 3
    first, *others = doc._.para_sents
    assert first._.para_score is None
    assert all(0 < sentence._.para_score < 1 for sentence in others)
    assert doc[1:3]._.para_score is None


def test_without_a_parser_it_sets_sentence_starts():
    assert [sentence.text for sentence in blank()("\n「雨だ。雪だ。」と言った．風だ。").sents] == [
        "\n「雨だ。雪だ。」と言った．",
        "風だ。",
    ]


def test_it_mends_ginzas_sentences_and_leaves_the_parse(ginza):
    text = "店主は「今日は休みです。明日また来てください。」と言った．私は家に戻った｡雨だった。"
    doc, untouched = ginza(text), ginza(text, disable=["para_maxent"])
    assert [sentence.text[0] for sentence in doc._.para_sents] == ["店", "私", "雨"]
    assert (
        doc.to_array(["HEAD", "DEP", "SENT_START"]).tolist()
        == untouched.to_array(["HEAD", "DEP", "SENT_START"]).tolist()
    )


def test_the_docs_own_sentences_can_be_taken_as_given():
    nlp = blank(sentences="doc")
    with pytest.raises(ValueError, match="sentence starts"):
        nlp("「雨だ。雪だ。」と言った。")
    nlp.add_pipe("sentencizer", first=True)
    doc = nlp("「雨だ。雪だ。」と言った。")
    assert (
        [span.text for span in doc._.para_sents]
        == [span.text for span in doc.sents]
        == ["「雨だ。", "雪だ。」", "と言った。"]
    )


def test_an_oversized_token_stands_alone():
    assert [span.text for span in blank(max_chars=51)("雨だ。" + "ア" * 500 + "だ。")._.paragraphs] == [
        "雨だ。",
        "ア" * 500,
        "だ。",
    ]


def test_a_doc_without_tags_is_scored_like_any_other(wall):
    nlp = load()
    assert result(nlp(Doc(nlp.vocab, words=list(wall), spaces=[False] * len(wall)))) == result(nlp(wall))


def test_predict_changes_nothing(wall):
    nlp = load()
    doc = nlp.make_doc(wall)
    before = doc.to_bytes()
    ((view, scores),) = nlp.get_pipe("para_maxent").predict([doc])
    assert len(scores) == len(view.starts) > 1
    assert doc.to_bytes() == before


def test_results_survive_saving_and_joining_docs(wall):
    doc = load()(wall)
    vocab = spacy.blank("ja").vocab
    (binned,) = DocBin().from_bytes(DocBin(docs=[doc]).to_bytes()).get_docs(vocab)
    assert result(binned) == result(Doc(spacy.Vocab()).from_bytes(doc.to_bytes())) == result(doc)
    assert result(Doc.from_docs([doc, doc]))[: len(result(doc))] == result(doc)


@pytest.mark.parametrize("config", [{"bundled": False}, {"model": {"features": ["1"]}}])
def test_an_untrained_component_says_so(wall, config):
    with pytest.raises(ValueError, match="train it first"):
        blank(**config)(wall)


def test_bytes_carry_the_weights_and_damage_is_named(wall):
    source, copy = blank(), blank(bundled=False)
    data = source.get_pipe("para_maxent").to_bytes()
    assert result(copy.from_bytes(source.to_bytes())(wall)) == result(source(wall))
    with pytest.raises(ValueError, match="damaged"):
        copy.get_pipe("para_maxent").from_bytes(data[:-100])


def test_the_weights_of_a_topic_component_are_refused():
    with pytest.raises(ValueError, match="another kind of component"):
        load().get_pipe("para_maxent").from_bytes(load("hmm", method="cohesion").get_pipe("para_hmm").to_bytes())


def test_the_error_handler_hears_only_of_the_doc_at_fault():
    nlp, failed = blank(sentences="doc"), []
    nlp.set_error_handler(lambda name, pipe, docs, error: failed.extend(doc.text for doc in docs))
    docs = [load()("雨だ。"), nlp.make_doc("雪だ。"), load()("風だ。")]
    assert [doc.text for doc in nlp.get_pipe("para_maxent").pipe(docs)] == ["雨だ。", "風だ。"]
    assert failed == ["雪だ。"]
