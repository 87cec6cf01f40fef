import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files

import pytest
import spacy

from spacy_paraseg import load, split
from spacy_paraseg.models import passages
from spacy_paraseg.models.bert.windows import WindowNetwork


@pytest.fixture(scope="module")
def nlp():
    return load("bert")


@pytest.fixture(scope="module")
def texts(wall, articles):
    return [wall, "", "了解。", *articles, " \n", wall[100:], "\n\n".join(articles), wall * 12]


def breaks(doc):
    return [paragraph.start_char for paragraph in doc._.paragraphs]


def scores(doc):
    return [sentence._.para_score for sentence in doc._.para_sents]


def test_it_finds_where_the_subject_turns(wall, pieces):
    openings = {text[:3] for text in pieces(wall, model="bert")}
    assert {"まず、", "一方、", "最後に"} <= openings
    assert len(openings) <= 6


def test_the_weights_are_within_their_limit():
    assert len((files("spacy_paraseg.models") / "weights" / "bert.msgpack").read_bytes()) <= 40_000_000


def test_settings_and_topics_apply(wall, articles, pieces):
    assert len(pieces(wall, model="bert", count=7)) == 7
    assert max(map(len, pieces(wall, model="bert", max_chars=30))) <= 30
    assert pieces("".join(articles), model="bert", topics=True, count=1) == pieces("".join(articles), model="hmm")


def test_a_batch_is_one_pass_with_the_results_of_one_by_one(nlp, texts, monkeypatch):
    alone, passes, forward = [nlp(text) for text in texts], [], WindowNetwork.forward
    monkeypatch.setattr(WindowNetwork, "forward", lambda *given: passes.append(len(given[1])) or forward(*given))
    for doc, expected in zip(nlp.pipe(texts), alone, strict=True):
        assert breaks(doc) == breaks(expected)
        assert scores(doc) == pytest.approx(scores(expected), abs=1.1e-4)
    assert passes == [7]


def test_split_agrees_with_the_pipeline_from_many_threads(nlp, texts):
    with ThreadPoolExecutor(4) as pool:
        found = pool.map(lambda text: [segment.start for segment in split(text, model="bert")], texts)
    assert list(found) == [breaks(nlp(text)) for text in texts]


def test_a_doc_that_fails_does_not_take_its_batch_with_it(wall):
    nlp, failed = spacy.blank("ja"), []
    nlp.add_pipe("para_bert", config={"sentences": "doc"})
    nlp.set_error_handler(lambda name, component, docs, error: failed.extend(doc.text for doc in docs))
    with_sentences = nlp.create_pipe("sentencizer")(nlp.make_doc(wall))
    assert [doc.text for doc in nlp.pipe(["雨が降る。", with_sentences])] == [wall]
    assert failed == ["雨が降る。"]


def test_a_text_read_in_passages_scores_much_as_it_does_whole(nlp, wall, monkeypatch):
    whole = scores(nlp(wall * 20))
    monkeypatch.setattr(passages, "PASSAGE_SENTENCES", 100)
    assert scores(nlp(wall * 20)) == pytest.approx(whole, abs=0.05)


@pytest.mark.parametrize(
    "odd", ["あの" * 5000 + "話です。", "終端は</s>と[SEP]と<pad>です。", "\ud800だ。", "\u200b。"]
)
def test_an_odd_sentence_stays_whole_and_leaves_far_gaps_much_as_they_were(wall, pieces, odd):
    text = wall.replace("どの席にも", odd + "どの席にも")
    assert any(odd in piece for piece in pieces(text, model="bert"))
    before, after = ([segment.score for segment in split(t, model="bert", count=99)[:6]] for t in (wall, text))
    assert after == pytest.approx(before, abs=0.1)


def test_the_encoder_scores_alone(nlp, wall):
    alone = spacy.blank("ja")
    alone.add_pipe("para_bert", config={"model": {"reader_share": 0, "linear_share": 0}})
    doc = alone(wall)
    assert scores(doc) != scores(nlp(wall))
    assert wall.index("一方、") in breaks(doc)


def test_another_encoder_has_no_weights_until_it_is_trained():
    nlp = spacy.blank("ja")
    nlp.add_pipe("para_bert", config={"model": {"encoder": "mine"}})
    with pytest.raises(ValueError, match="train it first"):
        nlp("雨が降る。")


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_several_processes_agree_with_one(wall, tmp_path, method):
    (program := tmp_path / "program.py").write_text(
        "import multiprocessing, sys, spacy_paraseg\n"
        "if __name__ == '__main__':\n"
        "    multiprocessing.set_start_method(sys.argv[1])\n"
        "    nlp = spacy_paraseg.load('bert')\n"
        "    for doc in [nlp(sys.argv[2]), *nlp.pipe([sys.argv[2]] * 2, n_process=2, batch_size=1)]:\n"
        "        print([paragraph.start_char for paragraph in doc._.paragraphs])\n"
    )
    run = subprocess.run([sys.executable, program, method, wall], capture_output=True, check=True, timeout=200)
    assert run.stdout.decode().splitlines() == [str([segment.start for segment in split(wall, model="bert")])] * 3


def test_without_the_extra_the_other_models_work_and_this_one_says_what_to_install(root):
    program = (
        "import importlib.metadata, sys\n"
        "sys.modules.update(dict.fromkeys(['spacy_transformers', 'transformers', 'torch', 'tokenizers']))\n"
        "load = importlib.metadata.EntryPoint.load\n"
        "importlib.metadata.EntryPoint.load = lambda point: None if 'transformers' in point.value else load(point)\n"
        "from spacy_paraseg.cli import main\n"
        "print([main(['split', sys.argv[1], '--model', model]) for model in ('maxent', 'hmm', 'bert')])\n"
    )
    run = subprocess.run([sys.executable, "-c", program, root / "assets" / "sample.txt"], capture_output=True)
    assert b"[0, 0, 1]" in run.stdout
    assert run.stderr.decode().startswith('paraseg: para_bert needs the bert extra: run pip install ".[bert]"')
