import json
import random
from itertools import pairwise
from pathlib import Path

import pytest
from scipy.special import expit

from spacy_paraseg import load, split
from spacy_paraseg.analysis.breaks import explain
from spacy_paraseg.models.topics.conversation import is_conversation
from spacy_paraseg.text.view import make_view

RUNNING = """最近ランニング始めたんですよ えー、いいじゃないですか 朝に川沿いを五キロぐらい走ってて 五キロはすごいですね
最初は膝が痛くてさ あー、わかります 靴を変えたらだいぶ楽になって やっぱりシューズ大事ですよね
そうそう、店で足を測ってもらって マラソンとか出るんですか 秋にハーフマラソン申し込んじゃいました おー、頑張ってください
完走できるかちょっと不安なんですけどね 大丈夫ですよ"""
PHONE = """で、全然話変わるんですけど、携帯の会社を乗り換えたんですよ へえ、どこにしたんですか
格安のところにして、料金が半分になって 半分は大きいですね でも昼はちょっと回線が遅いんですよ あー、よく聞きますね
手続きはネットで三十分ぐらいでした 番号はそのままなんですか そのままです、カードを差し替えるだけで なるほど
料金プランも分かりやすいし 僕も乗り換えようかな おすすめですよ"""
CAT = """あとさ、うち猫を飼い始めたんですよ えっ、いいなあ 保護猫で、まだ生後三か月で 名前はなんていうんですか
きなこっていいます かわいい 夜中に走り回るから寝不足で 子猫は元気ですもんね 餌もすごい食べるんですよ うんうん
来週は動物病院でワクチンなんです 写真あとで見せてくださいよ いいですよ"""
CHAT = f"{RUNNING} {PHONE} {CAT}".split()

SUBJECTS = [
    "カレー 玉ねぎ スパイス 鍋 人参 ルー 豚肉 にんにく",
    "野球 投手 打者 球場 監督 ホームラン 捕手 甲子園",
    "住宅ローン 金利 銀行 頭金 返済 審査 不動産 保険",
    "ギター 弦 バンド ライブ ドラム アンプ 楽譜 ピアノ",
]
FRAMES = [
    "なんか{}って結構{}と関係あるんですよね。",
    "やっぱ{}とか{}が大事じゃないですか。",
    "{}はちょっと{}みたいな感じでさ。",
]
BACK_CHANNELS = ["うんうん。", "なるほどね。", "はいはい。"]


def stretches(seed, subjects=SUBJECTS):
    """A few minutes on each subject, with no announcement. Each stretch starts with a back-channel."""
    rng = random.Random(seed)
    return [
        "".join(rng.choice(BACK_CHANNELS) + rng.choice(FRAMES).format(*rng.sample(nouns.split(), 2)) for _ in range(45))
        for nouns in subjects
    ]


def whisper(lines, speakers):
    cues = [{"text": line, "start": 3 * i, "end": 3 * i + 2.8} for i, line in enumerate(lines)]
    return json.dumps({"segments": [cue | {"speaker": "AB"[i % 2]} if speakers else cue for i, cue in enumerate(cues)]})


@pytest.mark.parametrize(
    ("text", "format"),
    [
        (whisper(CHAT, speakers=False), "whisper"),
        (whisper(CHAT, speakers=True), "whisper"),
        ("\n".join(CHAT), "text"),
        ("\n".join(f"{('佐藤', '鈴木')[i % 2]}：{line}" for i, line in enumerate(CHAT)), "text"),
        ("。".join(CHAT), "text"),
        ("".join(CHAT).replace("、", ""), "text"),
    ],
    ids=["cues", "speakers", "lines", "names", "stops", "no marks"],
)
def test_a_short_chat_has_a_topic_for_each_announced_change(text, format):
    running, phone, cat = split(text, model="hmm", format=format)
    assert "全然話変わる" in phone.text[:12] and "あとさ" in cat.text[:6]
    assert "マラソン" in running.keywords and "料金" in phone.keywords and "猫" in cat.keywords
    assert not {"佐藤", "鈴木"} & {*running.keywords, *phone.keywords, *cat.keywords}


def test_a_chat_on_one_subject_stays_whole():
    assert len(split("。".join(RUNNING.split()), model="hmm")) == len(split(stretches(0)[0], model="hmm")) == 1


@pytest.mark.parametrize("seed", range(3))
def test_unannounced_changes_are_found_and_no_topic_opens_on_a_back_channel(seed):
    parts = stretches(seed)
    topics = split("".join(parts), model="hmm")
    assert len(topics) == len(parts)
    for number, topic in enumerate(topics[1:], 1):
        assert abs(topic.start - len("".join(parts[:number]))) < 60
        assert 0.35 < topic.score <= 1 and not topic.text.startswith(tuple(BACK_CHANNELS))
        assert set(topic.keywords) <= set(SUBJECTS[number].split()) and topic.state is not None


def test_a_topic_opens_on_the_question_and_not_on_its_answer():
    cooking, baseball = stretches(0, SUBJECTS[:2])
    topics = split(f"{cooking}休みの日は何してるんですか？そうですね。野球の投手を見てますね。{baseball}", model="hmm")
    assert [topic.text[:4] for topic in topics[1:]] == ["休みの日"]


def test_a_long_conversation_is_divided_alike_in_every_run():
    parts = stretches(0, SUBJECTS * 7)
    topics = split("".join(parts), model="hmm")
    assert [topic.keywords[0] in nouns for topic, nouns in zip(topics, SUBJECTS * 7, strict=True)] == [True] * 28


def test_the_settings_hold():
    text = "".join(stretches(0))
    starts = {topic.start for topic in split(text, model="hmm")}
    assert {topic.start for topic in split(text, model="hmm", count=2)} < starts
    finer = [topic.start for topic in split(text, model="hmm", count=8)]
    assert len(finer) == 8 and starts < set(finer) and min(b - a for a, b in pairwise(finer)) > 200
    assert len(split(text, model="hmm", density=2)) == 8
    assert all(len(topic.text) <= 500 for topic in split(text, model="hmm", max_chars=500))
    assert all(len(topic.text) >= 2000 for topic in split(text, model="hmm", min_chars=2000))


def test_explain_and_the_component_agree_with_split():
    text = "\n".join(CHAT)
    topics = split(text, model="hmm")
    assert [topic.start_char for topic in load("hmm")(text)._.topics] == [topic.start for topic in topics]
    for found, topic in zip(explain(text, model="hmm"), topics[1:], strict=True):
        assert sum(part.weight for part in found.contributions) == pytest.approx(found.log_odds)
        assert expit(found.log_odds) == pytest.approx(topic.score, abs=1e-3)


@pytest.mark.parametrize("text", ["うん。" * 300, "はい\n" * 300, "ね" * 5000, "そうだよね、猫だよね。" * 300])
def test_talk_with_nothing_to_go_by_loses_no_text(text):
    assert "".join("".join(topic.text.split()) for topic in split(text, model="hmm")) == "".join(text.split())


def test_speech_is_told_by_its_words():
    assert is_conversation(make_view("。".join(CHAT)))
    assert is_conversation(make_view(" ".join("。".join(CHAT))))
    assert not is_conversation(make_view("".join(f"「{line}」と彼は言った。" for line in CHAT)))
    assert not is_conversation(make_view("そうですね。"))
    for name in ("sample.txt", "topics.txt", "meeting.srt", "newsletters/shop.md"):
        assert not is_conversation(make_view((Path(__file__).parents[3] / "assets" / name).read_text("utf-8")))
