import re
from importlib.resources import files
from random import Random

import spacy
from spacy.cli.train import train

from spacy_paraseg.corpora.document import Document, Section
from spacy_paraseg.corpora.unpunctuated import dialogue_of, spoken
from spacy_paraseg.training.unpunctuated import configure_unpunctuated_corpus


def test_the_bundled_model_is_small():
    assert len((files("spacy_paraseg.models") / "weights" / "sentences.msgpack").read_bytes()) <= 5_000_000


def test_the_config_learns_sentence_ends_from_text_without_its_marks(root, toy_corpus, tmp_path):
    short = {"training.max_steps": 60, "training.eval_frequency": 60, "training.optimizer.learn_rate.warmup_steps": 5}
    train(root / "configs/bundled/sentences.cfg", tmp_path, overrides={"paths.data": str(toy_corpus), **short})
    nlp, true, found = spacy.load(tmp_path / "model-last"), set(), set()
    for number, example in enumerate(configure_unpunctuated_corpus(toy_corpus, "dev", {"news": 9999}, [], 0.5)(nlp)):
        assert not re.search("[。、]", example.text)
        true |= {(number, span.start_char) for span in example.reference.spans["paragraphs"]}
        found |= {(number, span.start_char) for span in nlp(example.predicted)._.paragraphs}
    assert 2 * len(true & found) / (len(true) + len(found)) > 0.8


def test_dialogue_gains_fillers_and_replies():
    sentences = dialogue_of(Document([Section(["彼は「雨だ。傘は、あるのですか」と聞いた。"])]))
    assert sentences == ["雨だ。", "傘は、あるのですか"]
    casual = list(spoken(sentences * 100, Random(0)))
    assert len(casual) > 200
    assert all(word in "".join(casual) for word in ("えー", "あのー", "あるんですか"))
