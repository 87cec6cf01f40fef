import textwrap

import pytest

from spacy_paraseg import load, render

SPACED = "図 書 館 は 九 時 に 開 く 。 受 付 で Wi-Fi Pass を 配 る 。"


def test_spaced_text_breaks_between_sentences_and_is_written_closed_up(pieces):
    assert pieces(SPACED, count=99) == [SPACED[:19], SPACED[20:]]
    assert [span.text for span in load(count=9)(SPACED)._.paragraphs] == [SPACED[:19], SPACED[20:]]
    assert render(SPACED, to="text") == "図書館は九時に開く。受付でWi-Fi Passを配る。\n"


@pytest.mark.parametrize("space", [" ", "\u3000"])
@pytest.mark.parametrize("width", [30, 1000])
def test_a_long_text_breaks_where_its_clean_form_does(wall, space, width):
    spaced = "\n".join(space.join(line) for line in textwrap.wrap(wall, width))
    assert render(spaced, to="text") == render(wall, to="text")


def test_latin_words_that_are_spelt_out_come_back():
    text = "受付でWi-Fi Passを配る。駅の前には店がある。"
    assert render(" ".join(text), to="text", count=1) == text + "\n"


@pytest.mark.parametrize(
    "text",
    [
        "議 事 録\n\n出席は 山田 太郎 の ほか三人だった。倉庫の在庫を数えて、帳簿を閉じた。\n",
        "むかし むかし やまの ふもと に 小さな いえが ありました。\n",
        "月 火 水 木 金 土 日\n",
    ],
)
def test_spaces_that_are_meant_stay(text):
    assert render(text, to="text") == text
