import random
from itertools import combinations, pairwise

import numpy as np
import pytest
import spacy

from spacy_paraseg import split
from spacy_paraseg.decode.topics import TOPIC_PRIOR, find_topics
from spacy_paraseg.models.topics.scores import TopicScores
from spacy_paraseg.settings import Settings
from spacy_paraseg.text.view import make_view


def topics(text, gains=-1.0, **settings):
    view = make_view(text)
    gains = np.broadcast_to(np.array(gains, float), len(view.starts))
    return [topic.text for topic in find_topics(view, TopicScores(gains, gains), Settings(**settings), TOPIC_PRIOR)]


def test_cues_and_cohesion_together_equal_brute_force():
    view = make_view("雨だ。" * 8)
    for seed in range(100):
        random = np.random.default_rng(seed)
        gains, cohesion, most = random.normal(-1, 2, 8), random.normal(0, 2, (8, 3)), random.choice([12, 99])
        paths = [[0, *inner, 8] for size in range(8) for inner in combinations(range(1, 8), size)]
        totals = {
            tuple(path[:-1]): sum(gains[i] + cohesion[i, min(j - i, 3) - 1] for i, j in pairwise(path))
            for path in paths
            if 3 * max(np.diff(path)) <= most
        }
        found = find_topics(view, TopicScores(gains, gains, cohesion), Settings(max_chars=int(most)), TOPIC_PRIOR)
        assert tuple(topic.start // 3 for topic in found) == max(totals, key=totals.get)


def test_an_authors_break_never_forces_a_topic():
    assert topics("雨だ。雪だ。\n\n風だ。霧だ。") == ["雨だ。雪だ。\n\n風だ。霧だ。"]


def test_a_change_inside_a_paragraph_moves_to_its_nearer_end():
    assert topics("雨だ。雪だ。雲だ。\n風だ。霧だ。虹だ。\n雷だ。", [0, -1, -1, -1, 2, -1, -1]) == [
        "雨だ。雪だ。雲だ。",
        "風だ。霧だ。虹だ。\n雷だ。",
    ]


def test_paragraphs_stay_whole_unless_they_are_over_the_limit():
    text = "雨だ。雪だ。\n風だ。霧だ。虹だ。雲だ。\n雷だ。"
    assert topics(text, count=99) == text.split("\n")
    assert topics(text, [0, 9, -1, -1, 0, -1, -1], max_chars=7) == [
        "雨だ。雪だ。",
        "風だ。霧だ。",
        "虹だ。雲だ。",
        "雷だ。",
    ]


def test_a_wall_of_text_under_a_title_is_divided(articles, pieces):
    assert pieces("今週の話題\n" + "".join(articles), model="hmm") == ["今週の話題\n" + articles[0], *articles[1:]]


def test_a_wall_of_text_over_a_closing_line_is_divided(articles, pieces):
    assert pieces("".join(articles) + "\n\n以上です。", model="hmm")[:2] == articles[:2]


def test_a_sentence_to_a_line_is_divided_like_one_line(toy_article, pieces):
    story = [toy_article(subject, random.Random(0)).replace("。", "。\n") for subject in ("sport", "food", "weather")]
    assert pieces("".join(story), model="hmm", method="cohesion") == [part.strip() for part in story]


@pytest.mark.parametrize(
    "headings",
    [
        ("準備", "片付け"),
        ("## 準備", "## 片付け"),
        ("1. 準備", "2. 片付け"),
        ("第一章\n準備", "第二章\n片付け"),
        ("＊＊＊", "＊＊＊"),
    ],
)
def test_topics_start_at_headings_and_never_just_under_them(headings):
    sections = ["はじめに述べる。", *(f"{heading}\n鍋を出す。水を入れる。\n火をつける。" for heading in headings)]
    assert topics("\n".join(sections), 1) == sections
    assert not any(topic.endswith(headings) for topic in topics("\n".join(sections), count=99))


@pytest.mark.parametrize("marks", ["■■■", "◆◆◆", ["1.", "2.", "3."], ["", "", ""]])
def test_a_heading_over_a_list_is_no_item_of_it(marks):
    sections = [f"{mark}予算\n・広告費を削る\n・出張費は据え置く" for mark in marks]
    assert topics("\n\n".join(sections)) == topics("\n\n".join(sections), count=3) == sections


@pytest.mark.parametrize(
    "text",
    [
        "修理は販売店で行います。\n電話：0120-000-000\nURL：https://example.com/support",
        "持ち物は次のとおりです。\n\nパスポート\n充電器\n常備薬",
        "材料\n玉ねぎ 1個\n豚肉 200g\n醤油 大さじ2",
        "予算を決めた。\n\n以上\n\n追って連絡する。",
    ],
)
def test_short_lines_with_nothing_under_them_start_no_topic(text):
    assert topics(text, [0, *[3] * (len(make_view(text).starts) - 2), -1]) == [text]


def test_addresses_and_speakers_are_no_keywords():
    (topic,) = split(
        "司会：予算は https://example.com/budget にある。\n司会：sato@example.com へ。", model="hmm", count=1
    )
    assert topic.keywords == ["予算"]


def test_a_chat_with_no_full_stops_is_divided(articles):
    parts = ["\n".join(f"山田：{line}" for line in article.split("。")[:-1]) for article in articles]
    assert topics("\n".join(parts), [1, -1, -1, -1] * 3) == parts


def test_a_list_stays_with_its_introduction():
    text = "材料をそろえる。\n・塩\n・砂糖\n・酢\nよく混ぜる。"
    assert topics(text, [0, 1, 1, 1, -1]) == [text]


def test_chunks_are_whole_paragraphs_cut_where_the_subject_changes(articles, pieces):
    sections = [article.replace("。", "。\n\n").strip() for article in articles]
    assert pieces("\n\n".join(sections), model="hmm", min_chars=60, max_chars=200) == sections
    assert len(pieces("\n\n".join(sections), model="hmm", min_chars=150, max_chars=260)) == 2


@pytest.mark.parametrize("settings", [{"count": 1}, {"count": 2}, {"min_chars": 3000}, {"density": 0.01}])
def test_a_topic_may_be_far_longer_than_the_cohesion_is_remembered(articles, pieces, settings):
    assert min(map(len, pieces("".join(articles) * 25, model="hmm", **settings))) >= settings.get("min_chars", 1)
    assert len(pieces("".join(articles) * 25, model="hmm", **settings)) <= 2


def test_keywords_tell_a_topic_from_its_neighbours():
    text = "会議で予算を決めた。会議で予算のことを話した。\n会議で採用を決めた。会議で採用のものを見た。"
    for method in ("default", "cohesion"):
        found = [topic.keywords for topic in split(text, model="hmm", method=method, count=2)]
        assert found == [["予算", "会議"], ["採用", "会議"]]


def test_keywords_join_spellings_and_skip_english_stop_words():
    (topic,) = split("りんごと林檎とリンゴを the API で数える。", model="hmm")
    assert topic.keywords == ["りんご", "API"]


def test_a_keyword_is_the_compound_that_its_topic_uses():
    nlp = spacy.blank("ja")
    nlp.add_pipe("para_hmm")
    doc = nlp("図書館は山田さんが建てた。図書館の台風対策を聞く。台風が来た。台風は去った。")
    assert sorted(doc._.topics[0]._.keywords) == ["台風", "台風対策", "図書館", "山田"]


@pytest.mark.parametrize("tag", ["（拍手）", "[音楽]", "(会場の笑い声)", "［音楽］（拍手）"])
def test_a_sound_tag_is_never_a_keyword(articles, tag):
    (topic,) = split(tag + articles[0].replace("。", "。" + tag), model="hmm", count=1)
    assert topic.keywords
    assert not any(word in tag for word in topic.keywords)
