import re

import pytest

from spacy_paraseg import load, render, split

# A bar marks each place where a break is allowed.
AGENDA = (
    "まず予算の話です|今年は広告費を減らします|残りは研修に回します|"
    "次に採用の話です|春に三人を迎えます|面接は来月から始めます"
)
CASES = [
    AGENDA,
    "資料は配りました |確認は Google Meet で行います |質問はありますか",
    "えーと来週なんですけどあのー水曜でいいですかね|うん大丈夫|じゃあそれで",
    f"会議を始めた。|議題は二つある。|{AGENDA}。|会議は正午に終わった。",
    AGENDA.replace("|", "、|"),
    "今日は楽しかったです❤\ufe0f|明日も行きます😀|また会いましょう",
]


@pytest.mark.parametrize("case", CASES)
def test_breaks_are_allowed_only_between_sentences(pieces, case):
    sentences = [part.strip() for part in case.split("|")]
    assert pieces(case.replace("|", ""), count=99) == sentences
    assert [span.text for span in load()(case.replace("|", ""))._.para_sents] == sentences


def test_max_chars_cuts_at_sentence_ends_and_inserts_nothing(pieces):
    found = pieces(AGENDA.replace("|", ""), max_chars=35)
    assert len(found) > 1
    assert all(piece.endswith(("です", "ます")) for piece in found)


def test_paragraphs_are_much_as_in_the_text_with_its_marks(pieces, wall):
    def bare(text):
        return re.sub("[。、]", "", text)

    found, wanted = pieces(bare(wall)), [bare(paragraph) for paragraph in pieces(wall)]
    assert found[0] == wanted[0]
    assert abs(len(found) - len(wanted)) <= 1


@pytest.mark.parametrize("to", ["text", "markdown"])
@pytest.mark.parametrize("case", CASES[:3])
def test_writers_put_one_space_at_each_unmarked_end(case, to):
    assert render(case.replace("|", ""), to=to, count=1) == re.sub(r" ?\|", " ", case) + "\n"


def test_a_caption_to_a_line_is_joined_into_sentences(pieces):
    lines = [
        "まず予算の話です",
        "今年は広告費を減らして",
        "残りは研修に回します",
        "春に迎える",
        "三人の席を決めます",
    ] * 5
    found = [piece.replace("\n", "") for piece in pieces("\n".join(lines), count=99)]
    assert found == [lines[0], "".join(lines[1:3]), "".join(lines[3:5])] * 5


@pytest.mark.parametrize(
    "text",
    [
        "雨が降った日に読む本\n\n倉庫の在庫を数えた。帳簿を閉じた。\n",
        "https://example.com/資料です今年は広告費を減らします/a.pdfを見てください\n",
        "・駅で買った傘を返す\n・来週届く荷物を受け取る\n",
        "ただいま議題となりました図書館の開館時間を延ばす条例の一部を改正する案につきまして御説明を申し上げます。\n",
    ],
)
def test_headings_lists_and_long_sentences_get_no_space(text):
    assert " " not in render(text, to="text")


def test_a_recognisers_loop_is_kept_and_is_never_a_keyword(articles):
    text = articles[0] + "ご視聴ありがとうございました" * 30
    topics = split(text, model="hmm")
    assert "".join(topic.text for topic in topics) == text
    assert topics[0].keywords
    assert not any("視聴" in word for topic in topics for word in topic.keywords)
