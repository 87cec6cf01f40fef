import random

import numpy as np
import pytest
import spacy
from scipy.special import logit
from spacy.cli.train import train

from spacy_paraseg import load, split
from spacy_paraseg.models.topics.levels import THRESHOLD, Calibration, Levels


def test_it_divides_a_collection_and_says_what_each_part_is_about(articles):
    topics = split("".join(articles), model="hmm")
    assert [topic.text for topic in topics] == articles
    assert all(word in topic.keywords for word, topic in zip(["台風", "カレー", "高校野球"], topics, strict=True))
    assert "クリーム" in load("hmm").get_pipe("para_hmm").state_words(30)[topics[1].state]
    assert len({topic.state for topic in topics}) == 3


NOTES = [
    "猫は一日の大半を寝て過ごします。毛づくろいも猫の大切な習慣です。餌は一日二回に分けて与えましょう。",
    "株式市場は今週大きく値を下げました。円高が輸出企業の業績を圧迫しています。投資家は日銀に注目しています。",
    "富士山は日本で一番高い山です。夏には多くの登山者が山頂を目指します。山小屋で御来光を待つ人もいます。",
]
FOOTBALL = (
    "サッカー日本代表は三日、アジア予選でイランと対戦した。前半はパスがつながらず、シュートは一本に終わった。"
    "後半にコーナーキックから先制し、日本代表は予選の首位に立った。"
)
too_short = pytest.mark.xfail(strict=True, reason="the bundled weights find one topic too few in texts this short")


@pytest.mark.parametrize("count", [3, pytest.param(None, marks=too_short)])
def test_brief_notes_with_no_words_in_common_are_told_apart(pieces, count):
    assert [pieces(note, model="hmm") for note in NOTES] == [[note] for note in NOTES]
    assert pieces("".join(NOTES), model="hmm", count=count) == NOTES


def test_a_few_sentences_on_one_subject_stay_whole(articles, pieces):
    assert [pieces(article, model="hmm") for article in articles] == [[article] for article in articles]


@pytest.mark.parametrize("count", [4, pytest.param(None, marks=too_short)])
def test_it_separates_neighbours_in_the_same_state(articles, count):
    topics = split("".join([*articles, FOOTBALL]), model="hmm", count=count)
    assert [topic.text for topic in topics] == [*articles, FOOTBALL]
    assert topics[2].state == topics[3].state


def test_a_speaker_who_announces_a_new_subject_is_believed(pieces):
    parts = [
        "司会：駐車場が足りないという声があります。\n市長：来年、駅前に五十台分を増やします。",
        "司会：次に、学校給食の話題に移ります。\n市長：地元の野菜をもっと使いたいと考えています。",
    ]
    assert pieces("\n".join(parts), model="hmm") == parts


@pytest.mark.parametrize(("cue", "starts"), [(0.3, list(range(10, 200, 10))), (0.1, [])])
def test_weak_cues_are_judged_against_the_texts_own_down_to_a_floor(cue, starts):
    section = np.full(200, 0.005)
    section[10::10] = cue
    logits = np.column_stack([np.full(200, 20), logit(section), np.full(200, -20)])
    log_odds = Levels(logits, np.zeros(200, bool), 8000, Calibration()).topic_log_odds(collection=0)
    assert np.flatnonzero(log_odds > np.log(THRESHOLD / (1 - THRESHOLD))).tolist() == starts


def test_the_bundled_weights_are_small_and_fit_the_config(root):
    assert (root / "spacy_paraseg" / "models" / "weights" / "network.msgpack").stat().st_size < 15_000_000
    config = spacy.util.load_config(root / "configs" / "bundled" / "network.cfg")["components"]["para_hmm"]
    assert spacy.blank("ja").add_pipe("para_hmm", config={"model": config["model"]}).engine.model.is_trained


def test_a_changed_model_needs_training():
    nlp = spacy.blank("ja")
    nlp.add_pipe("para_hmm", config={"model": {"states": 7}})
    with pytest.raises(ValueError, match="--model hmm --from-scratch"):
        nlp("雨だ。")


def test_it_trains_through_spacy(root, labelled_corpus, toy_article, pieces, tmp_path):
    file = root / "configs" / "bundled" / "network.cfg"
    overrides = {
        "paths.data": str(labelled_corpus),
        "components.para_hmm.model.states": 3,
        "components.para_hmm.model.context.width": 16,
        "corpora.dev.corpora": {"news": 1},
        "training.max_steps": 100,
        "training.eval_frequency": 99,
        "training.batcher.size": 8,
    }
    for part, reader in spacy.util.load_config(file)["corpora"]["train"]["*"].items():
        key, amount = ("texts", 30) if "texts" in reader else ("corpora", 1)
        overrides[f"corpora.train.*.{part}.{key}"] = {"news": amount}
    train(file, tmp_path, overrides=overrides)
    story = [toy_article(subject, random.Random(1)) for subject in ("sport", "food", "weather")]
    assert pieces("".join(story), model=tmp_path / "model-best", count=3) == story
    assert len({topic.state for topic in split("".join(story), model=tmp_path / "model-best", count=3)}) == 3
