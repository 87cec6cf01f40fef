import io
import json
import logging
import random
import re
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest
import spacy
from hypothesis import HealthCheck, settings

from spacy_paraseg import split
from spacy_paraseg.cli import main

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

ROOT = Path(__file__).parent.parent
# Packages that an install may lack, each with a pattern for the errors that its absence causes.
OPTIONAL_PACKAGES = {
    "ja_ginza": r"find model 'ja_ginza'|needs GiNZA",
    "spacy_transformers": r"\[bert\]|module named '(torch|transformers)'",
    "tokenizers": r"\[tokens\]|module named 'tokenizers'",
    "distributed": r"\[dask\]|module named 'distributed'",
    "langchain_text_splitters": r"\[langchain\]|module named 'langchain",
    "llama_index": r"\[llama-index\]|module named 'llama_index'",
    "tiktoken": r"module named 'tiktoken'",
    "hmmlearn": r"module named 'hmmlearn'",
}


def reason_to_skip(error_message):
    for package, pattern in OPTIONAL_PACKAGES.items():
        if re.search(pattern, error_message) and not find_spec(package):
            return f"needs {package}, which is not installed"
    return None


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    """A module that imports a missing optional package is skipped."""
    report = yield
    if report.failed and (reason := reason_to_skip(report.longreprtext.splitlines()[-1])):
        report.outcome, report.longrepr = "skipped", (str(collector.path), 1, reason)
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    """So is a test or a fixture that fails for want of one."""
    try:
        return (yield)
    except (ImportError, OSError) as error:
        if reason := reason_to_skip(str(error)):
            pytest.skip(reason)
        raise


pytest_runtest_setup = pytest_runtest_call


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail if any test is skipped")


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if session.config.getoption("--no-skips") and reporter and reporter.stats.get("skipped"):
        reporter.write_line("\n--no-skips: the run fails, because tests were skipped", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def newsletters():
    return ROOT / "assets" / "newsletters"


@pytest.fixture
def command(capsysbinary, monkeypatch, tmp_path):
    """Runs `paraseg` in an empty folder, and gives its status, output and errors."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(logging.getLogger("spacy.paraseg"), "handlers", [])

    def run(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        try:
            status = main(list(map(str, arguments)))
        except SystemExit as stop:
            status = stop.code
        output, errors = (stream.decode() for stream in capsysbinary.readouterr())
        if status == 1 and (reason := reason_to_skip(errors)):
            pytest.skip(reason)
        return status, output, errors

    return run


@pytest.fixture(scope="session")
def wall():
    return (ROOT / "assets" / "sample.txt").read_text("utf-8").strip()


@pytest.fixture(scope="session")
def articles():
    """Three short articles on unrelated subjects, of four sentences each."""
    sentences = (ROOT / "assets" / "topics.txt").read_text("utf-8").strip().replace("。", "。 ").split()
    return ["".join(sentences[at : at + 4]) for at in (0, 4, 8)]


@pytest.fixture(scope="session")
def pieces():
    """The texts of the segments, checked to be lossless."""

    def pieces(text, **options):
        segments, end = split(text, **options), 0
        for segment in segments:
            assert segment.text == text[segment.start : segment.end] == segment.text.strip() != ""
            assert segment.start >= end
            assert not text[end : segment.start].strip()
            end = segment.end
        assert not text[end:].strip()
        return [segment.text for segment in segments]

    return pieces


@pytest.fixture(scope="session")
def ginza():
    nlp = spacy.load("ja_ginza")
    nlp.add_pipe("para_maxent")
    return nlp


@pytest.fixture(scope="session")
def toy_documents():
    """Documents in which every paragraph but the first, and nothing else, starts with さて."""
    chooser = random.Random(0)

    def sentence():
        subject, place, verb = map(
            chooser.choice, (["猫", "犬", "鳥", "馬"], ["庭", "森", "川", "町"], ["歩く", "走る", "眠る"])
        )
        return f"{subject}が{place}で{verb}。"

    def paragraph(opening):
        return opening + "".join(sentence() for _ in range(chooser.randint(2, 5)))

    return [[paragraph("さて、" if number else "") for number in range(5)] for _ in range(40)]


@pytest.fixture(scope="session")
def toy_corpus(toy_documents, tmp_path_factory):
    folder = tmp_path_factory.mktemp("toy corpus")
    for name in ("fiction", "news", "wikipedia", "speech", "reports"):
        (folder / name).mkdir()
        for split_name, documents in (("train", toy_documents[:32]), ("dev", toy_documents[32:])):
            lines = [json.dumps({"sections": [{"paragraphs": document}]}) + "\n" for document in documents]
            (folder / name / f"{split_name}.jsonl").write_text("".join(lines))
    return folder


@pytest.fixture(scope="session")
def house_style(tmp_path_factory):
    """Twenty files, and five more under `unseen`, whose paragraphs start at each sentence about a horse."""
    folder, chooser = tmp_path_factory.mktemp("house style"), random.Random(0)

    def sentence(animals):
        words = map(chooser.choice, (animals, ["庭", "森", "川", "町", "丘", "浜"], ["歩く", "走る", "眠る", "遊ぶ"]))
        return "{}が{}で{}。".format(*words)

    for number in range(25):
        paragraphs = (
            sentence("馬") + "".join(sentence("猫犬鳥") for _ in range(chooser.randint(2, 7))) for _ in range(30)
        )
        file = folder / ("seen" if number < 20 else "unseen") / f"{number}.txt"
        file.parent.mkdir(exist_ok=True)
        file.write_text("\n\n".join(paragraphs) + "\n", "utf-8")
    return folder


@pytest.fixture(scope="session")
def subjects():
    return {
        "food": ["野菜", "味噌", "豆腐", "料理", "醤油", "砂糖"],
        "sport": ["投手", "打者", "試合", "監督", "球場", "選手"],
        "weather": ["台風", "大雨", "気温", "予報", "湿度", "強風"],
    }


@pytest.fixture(scope="session")
def toy_article(subjects):
    """Makes a paragraph in which every noun is of the subject."""
    return lambda subject, chooser, sentences=10: "".join(
        "{}と{}と{}の{}だ。".format(*chooser.sample(subjects[subject], 4)) for _ in range(sentences)
    )


@pytest.fixture(scope="session")
def labelled_corpus(subjects, toy_article, tmp_path_factory):
    folder, chooser = tmp_path_factory.mktemp("labelled corpus"), random.Random(0)
    (folder / "news").mkdir()
    for split_name in ("train", "dev"):
        documents = [
            {"genre": subject, "sections": [{"paragraphs": [toy_article(subject, chooser, 5) for _ in range(2)]}]}
            for subject in list(subjects) * 8
        ]
        (folder / "news" / f"{split_name}.jsonl").write_text("".join(json.dumps(d) + "\n" for d in documents))
    return folder


@pytest.fixture(scope="session")
def tokenizer_file(wall, tmp_path_factory):
    """Like an embedding model's: it adds two marks, and its file tells it to cut texts short and to pad them."""
    from tokenizers import Tokenizer, models, pre_tokenizers, processors, trainers

    tokenizer = Tokenizer(models.BPE())
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(use_regex=False)
    alphabet = pre_tokenizers.ByteLevel.alphabet()
    trainer = trainers.BpeTrainer(
        vocab_size=500, special_tokens=["<s>"], initial_alphabet=alphabet, show_progress=False
    )
    tokenizer.train_from_iterator([wall], trainer)
    tokenizer.post_processor = processors.TemplateProcessing("<s> $A <s>", special_tokens=[("<s>", 0)])
    tokenizer.enable_truncation(16)
    tokenizer.enable_padding(length=16)
    tokenizer.save(str(file := tmp_path_factory.mktemp("embedding model") / "tokenizer.json"))
    return file


@pytest.fixture(scope="session")
def count_tokens(tokenizer_file):
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(str(tokenizer_file))
    tokenizer.no_truncation()
    tokenizer.no_padding()
    return lambda text: len(tokenizer.encode(text))
