import pytest

from spacy_paraseg.formats.writers.plain import write_text
from spacy_paraseg.splitter import Splitter


def written(text, style=None, **settings):
    return write_text(Splitter("maxent", **settings).divide(text), style)


@pytest.mark.parametrize(
    ("text", "style", "expected"),
    [
        ("", None, ""),
        ("雨だ。雪だ。", None, "雨だ。\n\n雪だ。\n"),
        ("雨だ。 雪だ。\r\n", None, "雨だ。\r\n\r\n雪だ。\r\n"),
        ("雨だ。\n雪だ。風だ。", None, "雨だ。\n\n雪だ。\n\n風だ。\n"),
        ("雨だ。\n\n\n雪だ。風だ。\n", None, "雨だ。\n\n\n雪だ。\n\n風だ。\n"),
        ("\u3000雨だ。雪だ。「寒い」", None, "\u3000雨だ。\n\u3000雪だ。\n「寒い」\n"),
        ("\u3000雨だ。\n\n\u3000雪だ。風だ。", None, "\u3000雨だ。\n\n\u3000雪だ。\n\n\u3000風だ。\n"),
        ("題\n\n\u3000雨だ。雪だ。", None, "題\n\n\u3000雨だ。\n\u3000雪だ。\n"),
        ("題\n\n雨だ。\n雪だ。風だ。", None, "題\n\n雨だ。\n\n雪だ。\n\n風だ。\n"),
        ("\u3000\u3000\u3000題\n\n雨だ。雪だ。", None, "\u3000\u3000\u3000題\n\n雨だ。\n\n雪だ。\n"),
        (
            "佐藤様\n田中です。\n先日の件は、\n承知しました。\n",
            None,
            "佐藤様\n田中です。\n先日の件は、\n承知しました。\n",
        ),
        (
            "田中です。\n先日の件は、\n承知しました。\n",
            "indent",
            "\u3000田中です。\n\u3000先日の件は、\n承知しました。\n",
        ),
        ("\u3000雨だ。\n\u3000雪だ。\n\n\u3000朝だ。\n", "blank", "雨だ。\n\n雪だ。\n\n\n朝だ。\n"),
        ("雨だ。\n\n雪だ。\n\n\n朝だ。\n", "indent", "\u3000雨だ。\n\u3000雪だ。\n\n\u3000朝だ。\n"),
        ("持ち物\n・傘。\n  ・靴\n", None, "持ち物\n・傘。\n  ・靴\n"),
        ("雨だ。\n\n雪だ。「寒い」", "indent", "\u3000雨だ。\n\u3000雪だ。\n「寒い」\n"),
        ("\u3000雨だ。\n\u3000雪だ。風だ。", "blank", "雨だ。\n\n雪だ。\n\n風だ。\n"),
        (
            "この装置は室内の温\n度を一定に保つために\n使われる。\n\n点検する。",
            None,
            "この装置は室内の温度を一定に保つために使われる。\n\n点検する。\n",
        ),
    ],
)
def test_output_follows_the_inputs_habit(text, style, expected):
    assert written(text, style, count=99) == expected


def test_an_indented_draft_gains_only_indented_breaks(wall):
    draft = f"第一章\n\n\u3000戸が開いた。男が入った。\n「誰だ」\nと声がした。\n\u3000{wall}\n\u3000それで終わりだ。\n"
    output = written(draft)
    assert output.count("\n\u3000") >= draft.count("\n\u3000") + 2
    assert output.replace("\n\u3000", "") == draft.replace("\n\u3000", "")


def test_joining_keeps_latin_words_apart_and_a_page_number_on_its_line():
    text = "会議は来週の月曜日に本社で開かれ、Google\nMeet でも中継される。参加者の人数は約\n"
    text += "12\n\f30人になる見込みだと担当者は話してお\nり、準備が進んでいる。\n"
    output = written(text, count=1)
    assert "Google Meet" in output
    assert "約\n12\n\f30人" in output
    assert "話しており" in output


def test_a_second_run_changes_nothing(wall):
    assert written(written(wall)) == written(wall)


@pytest.mark.parametrize("width", range(14, 30))
def test_wrapping_by_count_is_undone_exactly(width):
    text = "会議には Google Meet を使い、資料は2024年版のKeynoteで作って前日までに共有する。"
    text += "議事録は担当者がその日のうちにまとめ、欠席した人にも忘れずに送ることになっている。" + text
    assert written("\n".join(text[at : at + width] for at in range(0, len(text), width)), count=1) == text + "\n"
