"""Every entry point, and any batch, gives the same results."""

import json
import random
import re
from itertools import count, islice

import pytest
import spacy

from spacy_paraseg import load, split, split_many


@pytest.fixture(scope="module")
def texts(wall, articles):
    """Of several lengths and layouts, with and without full stops."""
    chooser, sentences = random.Random(0), re.findall(".+?。", wall + "".join(articles))
    texts = ["", " ", "了解。", wall, "".join(articles), "It rained. The bank was shut. We went home. " * 5]
    texts.append("この装置は室内の温\n度を一定に保つために\n使われる。\n\n" + wall)
    texts.append("」\r\n雨が降った。雨が降った。…\f\r\n")
    for _ in range(20):
        first = chooser.randrange(len(sentences))
        own = sentences[first : first + chooser.randint(1, 20)]
        text = "".join(sentence + chooser.choice(["", "", "", "", " ", "\n", "\n\n"]) for sentence in own)
        texts.append(re.sub("[。、]", "", text) if chooser.random() < 0.2 else text)
    return texts


def described(segments):
    return [(s.start, s.end, s.score, s.state, s.keywords) for s in segments]


def described_doc(doc):
    return [(p.start_char, p.end_char, p._.para_score, p._.topic_state, p._.keywords) for p in doc._.paragraphs]


@pytest.mark.parametrize("options", [{}, {"model": "svm"}, {"model": "hmm"}, {"topics": True}], ids=str)
def test_results_are_the_same_alone_and_in_any_batch(texts, options):
    alone = {text: split(text, **options) for text in texts}
    for seed in range(3):
        batch = random.Random(seed).choices(texts, k=40)
        assert list(split_many(batch, **options)) == [alone[text] for text in batch]


@pytest.mark.parametrize("topics", [False, True])
@pytest.mark.parametrize("name", ["load", "blank", "ja_ginza"])
def test_every_pipeline_agrees_with_split(texts, name, topics):
    if name == "load":
        nlp = load(topics=topics)
    else:
        nlp = spacy.blank("ja") if name == "blank" else spacy.load(name, exclude=["ner"])
        for factory in ["para_hmm", "para_maxent"] if topics else ["para_maxent"]:
            nlp.add_pipe(factory)
    texts = texts[:12] if name == "ja_ginza" else texts
    expected = [described(split(text, topics=topics)) for text in texts]
    assert [described_doc(nlp(text)) for text in texts] == expected
    assert list(map(described_doc, nlp.pipe(texts))) == expected


def test_the_command_agrees_with_split(texts, command):
    lines = "".join(json.dumps({"text": text}) + "\n" for text in texts).encode()
    _, output, _ = command("split", "--from", "jsonl", "--to", "jsonl", "--topics", stdin=lines)
    for text, record in zip(texts, map(json.loads, output.splitlines()), strict=True):
        paragraphs, topics = split(text, topics=True), split(text, model="hmm")
        assert [(p["start"], p["score"]) for p in record["paragraphs"]] == [(p.start, p.score) for p in paragraphs]
        assert [(t["start"], t["state"], t["keywords"]) for t in record["topics"]] == [
            (t.start, t.state, t.keywords) for t in topics
        ]


def test_split_many_reads_only_as_far_as_it_must(wall):
    numbers = count()
    results = split_many(wall for _ in numbers)
    assert next(numbers) == 0
    assert list(islice(results, 2)) == [split(wall)] * 2
    assert next(numbers) < 1000


def test_the_texts_before_one_that_is_no_text_are_still_yielded(wall):
    results = split_many([wall, "雨だ。", None, wall])
    assert list(islice(results, 2)) == [split(wall), split("雨だ。")]
    with pytest.raises(TypeError, match="not NoneType"):
        next(results)


def test_the_texts_before_one_that_fails_in_a_batch_are_still_yielded():
    def count_tokens(text):
        if "雪" in text:
            raise KeyError("雪")
        return len(text)

    results = split_many(["雨だ。", "雪だ。", "風だ。"], max_tokens=10, tokenizer=count_tokens)
    assert next(results) == split("雨だ。")
    with pytest.raises(KeyError, match="雪"):
        next(results)


def test_split_many_names_mistakes_at_once():
    with pytest.raises(TypeError, match="call split"):
        split_many("雨だ。")
    with pytest.raises(ValueError, match="count"):
        split_many([], count=0)
