import gc
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
import spacy
from spacy.language import Language
from threadpoolctl import threadpool_limits

from spacy_paraseg import load, split, split_many
from spacy_paraseg.models.network.network import SentenceNetwork
from spacy_paraseg.splitter import Splitter, _load_stages


@pytest.mark.parametrize(("text", "count"), [("", 0), ("\u3000\n", 0), ("。", 1), ("了解。", 1)])
@pytest.mark.filterwarnings("error")
def test_tiny_input(pieces, text, count):
    assert len(pieces(text)) == len(load()(text)._.paragraphs) == count


@pytest.mark.parametrize("model", ["maxent", "svm"])
def test_the_sample_breaks_at_its_turns(pieces, wall, model):
    openings = [text[:2] for text in pieces(wall, model=model)]
    assert 3 <= len(openings) <= 8
    assert {"まず", "一方"} <= set(openings)


@pytest.mark.parametrize(
    ("settings", "name"),
    [
        ({"min_chars": 50, "max_chars": 10}, "min_chars"),
        ({"count": 0}, "count"),
        ({"count": 2.5}, "count"),
        ({"density": -1}, "density"),
        ({"density": float("nan")}, "density"),
        ({"count": 2, "density": 2}, "count and density"),
        ({"max_chars": 0}, "max_chars"),
        ({"max_chars": "9"}, "max_chars"),
        ({"line_breaks": "join"}, "line_breaks"),
    ],
)
def test_impossible_settings_are_named(settings, name):
    with pytest.raises(ValueError, match=name):
        split("雨だ。", **settings)
    with pytest.raises(ValueError, match=name):
        load(**settings)


def test_other_mistakes_are_named():
    with pytest.raises(TypeError, match="max_char"):
        split("雨だ。", max_char=5)
    with pytest.raises(TypeError, match="bytes"):
        split(b"abc")
    with pytest.raises(ValueError, match="format"):
        split("雨だ。", format="pdf")
    with pytest.raises(FileNotFoundError, match="no/such"):
        split("雨だ。", model="no/such")


def test_a_saved_pipeline_is_a_model_whose_settings_can_be_overridden(pieces, wall, tmp_path):
    load("svm", count=2).to_disk(tmp_path)
    assert pieces(wall, model=tmp_path) == pieces(wall, model="svm", count=2)
    assert pieces(wall, model=str(tmp_path), density=2) == pieces(wall, model="svm", density=2)
    assert len(load(tmp_path, count=3)(wall)._.paragraphs) == 3


def test_a_path_names_the_folder_that_it_leads_to_now(wall, tmp_path, monkeypatch):
    for count in (1, 2):
        (folder := tmp_path / str(count)).mkdir()
        monkeypatch.chdir(folder)
        load(count=count).to_disk("maxent")
        os.utime("maxent/meta.json", (0, 0))
        assert len(split(wall, model=Path("maxent"))) == count


def test_threads_can_share_a_pipeline_with_spacys_tokenizer(wall, tmp_path):
    nlp = spacy.blank("ja")
    nlp.add_pipe("sentencizer")
    nlp.add_pipe("para_maxent", config={"sentences": "doc"})
    nlp.to_disk(tmp_path)
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda text: split(text, model=tmp_path), [wall * 4] * 12))
    assert results == [split(wall * 4, model=tmp_path)] * 12


def test_a_saved_pipeline_keeps_a_new_hard_limit_and_damage_names_it(tmp_path):
    load().to_disk(tmp_path)
    assert {len(span.text) for span in load(tmp_path, max_chars=10)("ア" * 100)._.paragraphs} == {10}
    (tmp_path / "para_maxent" / "model").write_bytes(b"x")
    with pytest.raises(ValueError, match=f"{tmp_path.name}.*damaged"):
        load(tmp_path)


def test_huge_settings_are_harmless(pieces, wall):
    assert pieces(wall, min_chars=10**400) == [wall]
    assert pieces(wall, count=10**400, max_chars=10**400) == pieces(wall, count=99)


def test_threads_agree_with_one_thread(wall):
    texts = [wall[at:] for at in range(200)]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(split, texts)) == [split(text) for text in texts]


def test_scores_do_not_depend_on_the_number_of_blas_threads(wall):
    results = []
    for threads in (1, 2):
        with threadpool_limits(threads):
            results.append(Splitter().divide(wall * 100).log_odds)
    assert np.array_equal(*results)


def test_different_texts_leave_nothing_behind():
    def run(numbers):
        for number in numbers:
            split(f"倉庫{number}の{chr(0x4E00 + number)}を数えた。帳簿を閉じた。", count=2)
        gc.collect()
        return sys.getallocatedblocks()

    before = run(range(1000))
    assert run(range(1000, 3000)) - before < 500


def test_it_works_offline_with_an_empty_home_and_without_sklearn(wall, tmp_path):
    program = f"""
import socket, sys
def refuse(*arguments, **options): raise AssertionError("the network was used")
socket.socket.connect = socket.getaddrinfo = refuse
import spacy_paraseg
print([segment.start for segment in spacy_paraseg.split({wall!a})], "sklearn" in sys.modules)
try: spacy_paraseg.split("", model="someone/model")
except FileNotFoundError: print("missing")
"""
    environment = os.environ | {"HOME": str(tmp_path), "OPENBLAS_NUM_THREADS": "1"}
    output = subprocess.check_output([sys.executable, "-c", program], env=environment, text=True)
    assert output.splitlines() == [f"{[segment.start for segment in split(wall)]} False", "missing"]
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("text", ["", "雨だ。\n\n雪だ。風だ。"])
def test_a_short_text_keeps_its_authors_breaks_through_every_interface(pieces, text):
    wanted = text.split()
    assert pieces(text) == pieces(text, max_chars=140) == [span.text for span in load()(text)._.paragraphs] == wanted


def test_a_density_next_to_1_gives_what_1_does_at_any_length(wall):
    for length in range(20, 400, 7):
        assert split(wall[:length], density=1.0001) == split(wall[:length]) == split(wall[:length], density=0.9999)


def test_a_bundled_model_builds_no_pipeline(wall, monkeypatch):
    monkeypatch.setattr(Language, "__init__", lambda *_, **__: pytest.fail("a Language was built"))
    _load_stages.cache_clear()
    for options in ({}, {"model": "svm"}, {"model": "hmm"}, {"topics": True, "method": "cohesion"}):
        assert split(wall, **options)


@pytest.mark.parametrize("model", ["maxent", "svm"])
def test_with_topics_the_network_runs_once_for_a_text(wall, articles, monkeypatch, model):
    encode, encoded = SentenceNetwork.encode_inputs, []

    def counting(network, inputs):
        encoded.extend(inputs.lengths)
        return encode(network, inputs)

    monkeypatch.setattr(SentenceNetwork, "encode_inputs", counting)
    nlp, texts = load(model, topics=True), [wall, *articles]
    assert split(wall, model=model, topics=True)
    assert len(encoded) == 1
    assert nlp(wall)._.topics
    assert len(encoded) == 2
    assert len([*split_many(texts, model=model, topics=True), *nlp.pipe(texts)]) == 8
    assert len(encoded) == 2 + 8
