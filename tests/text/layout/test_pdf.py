"""Text in the shapes that pdfminer, pdftotext, pypdf and PyMuPDF give it."""

import pytest

from spacy_paraseg.text.layout.clean import clean

PARAGRAPHS = [
    "町の図書館は今年の春から開館時間を延ばし、仕事帰りの人でも立ち寄れるようになった。利用者は前の年より二割ほど増えている。",
    "一方で職員の負担は重くなった。夜の当番は二人しかおらず、返却された本を棚に戻す作業が翌朝まで残ることも珍しくないという。",
    "そこで町は自動の貸出機を三台入れることに決めた。窓口の仕事が減れば、職員は調べものの相談に時間を使えるようになるはずだ。",
    "秋には学習室の改装も始まる。机の数を倍に増やし、照明を明るいものに取り替え、飲み物を持ち込める場所も新しく設ける予定だ。",
    "費用の半分は県の補助でまかなう。残りは町の基金を取り崩すが、議会では使い道を詳しく示すよう求める声が相次いで上がった。",
    "館長は来年の春に利用者への聞き取りを行い、その結果を見てから日曜日の開館時間も延ばすかどうかを決めたいと話している。",
]
HEADER = "町政だより\u3000春号"
NUMBERS = ["- {} -", "{}", "{} / 9", "Page {}", "{}ページ"]
TURNS = {
    "pdfminer": "\n\n{number}\n\n\f{header}\n\n",
    "pdftotext": "\n{number}\n\n\f{header}\n",
    "layout": "\n\n\n            {number}\n\f                  {header}\n\n\n",
    "pypdf": "\n{number}\n{header}\n",
    "footer": "\n\n{header}\n\n{number}\n\n\f",
    "shared line": "\n\n\n{header}          {number}\n\f",
}


def typeset(paragraphs=PARAGRAPHS, indent="", width=22):
    return [text[at : at + width] for text in (indent + p for p in paragraphs) for at in range(0, len(text), width)]


def paginate(lines, turn, number, header, lines_per_page=4):
    pages = ["\n".join(lines[at : at + lines_per_page]) for at in range(0, len(lines), lines_per_page)]
    turns = [turn.format(number=number.format(n), header=header) for n in range(1, len(pages))]
    return "".join(page + turn for page, turn in zip(pages, [*turns, ""], strict=True))


def read(text):
    return clean(text, "auto").text.replace(" ", "").split("\n")


@pytest.mark.parametrize("header", ["", HEADER], ids=["no header", "header"])
@pytest.mark.parametrize("number", NUMBERS)
@pytest.mark.parametrize("turn", TURNS.values(), ids=TURNS)
def test_page_turns_are_no_part_of_the_paragraphs(pieces, turn, number, header):
    text = paginate(typeset(), turn, number, header)
    assert read(text) == PARAGRAPHS
    assert len(pieces(text, count=1)) == len(PARAGRAPHS)


def test_a_number_run_into_its_footer():
    assert read(paginate(typeset(), "\n{number}{header}\n", "Page {}", HEADER)) == PARAGRAPHS


def test_a_header_on_the_second_page_alone():
    assert read(paginate(typeset(), TURNS["pdfminer"], "{}", HEADER, lines_per_page=10)) == PARAGRAPHS


def test_the_last_page_number_goes_with_the_last_paragraph(pieces):
    text = "\n".join(typeset()) + "\n\n- 1 -\n\n\f"
    assert read(text) == PARAGRAPHS
    assert pieces(text, count=1)[-1].endswith("話している。\n\n- 1 -")


def test_a_heading_that_later_pages_repeat_stays():
    first, second, third = ("\n".join(typeset(PARAGRAPHS[at : at + 2])) for at in (0, 2, 4))
    assert read(f"{first}\n\f今後の計画\n{second}\n\f今後の計画\n{third}") == [
        *PARAGRAPHS[:2],
        "今後の計画",
        *PARAGRAPHS[2:],
    ]


@pytest.mark.parametrize("number", ["{}", "-{}-"])
def test_section_numbers_stay(number):
    blocks = [block for n, text in enumerate(PARAGRAPHS, 1) for block in (number.format(n), text)]
    assert read("\n\n".join("\n".join(typeset([block])) for block in blocks)) == blocks


def test_a_column_of_figures_stays_among_numbered_pages():
    blocks = [*PARAGRAPHS, "21", "22", "23"]
    assert read(paginate(typeset(), TURNS["pypdf"], "{}", "") + "\n21\n22\n23") == blocks


def test_text_that_is_not_wrapped_keeps_every_line():
    lines = [PARAGRAPHS[0], "1 / 2", PARAGRAPHS[1], "2 / 2"]
    assert clean("\n".join(lines), "auto").text.split("\n") == lines


@pytest.mark.parametrize("end", ["\n", " \n", "\n\n"])
def test_stretched_lines_have_a_space_after_each_character(end):
    lines = [" ".join(line) if n % 4 == 1 else line for n, line in enumerate(typeset())]
    assert read(end.join(lines)) == PARAGRAPHS


@pytest.mark.parametrize(
    "lines",
    [
        ["新しい貸出機の名前は公募によって", "LibraryHelper に決まった。"],
        ["貸出機の運用が始まるのは、早ければ今年の", "5 月 8 日になる。"],
        ["町がまとめた「図書館の運営に関する方針」", "（昨年三月）に基づく。"],
        ["町立図書館の設置条例（以下「条例」という。）", "第三条に基づく。"],
        ["検討は町の図書館協議会が受け持っている（座", "長：山田氏）。"],
        ["利用者の数は毎年少しずつ増えてきている（図", "6）。"],
        ["窓口に寄せられた意見の中で多かったものは、", "「静かだ」「明るい」などだった。"],
        ["「夜も開いているなら毎日でも通いたいです。", "」"],
    ],
)
def test_a_wrap_that_looks_like_a_break(lines):
    text = "\n".join([*typeset(PARAGRAPHS[:3]), *lines, *typeset(PARAGRAPHS[3:])])
    assert read(text) == [*PARAGRAPHS[:3], "".join(lines).replace(" ", ""), *PARAGRAPHS[3:]]


@pytest.mark.parametrize("indent", ["\u3000", " ", ""])
def test_an_indent_shows_where_a_full_last_line_ends_its_paragraph(indent):
    paragraphs = [*PARAGRAPHS[:3], PARAGRAPHS[3][:42] + "。", *PARAGRAPHS[4:]]
    assert read("\n".join(typeset(paragraphs, "\u3000")).replace("\u3000", indent)) == paragraphs


def test_a_stop_just_short_of_the_margin_ends_no_paragraph_where_paragraphs_are_indented():
    lines = ["\u3000休館日は月曜のままで、変更の予定はない。", "ちょうど祝日に当たる週も同じだ。"]
    text = "\n".join([*typeset(PARAGRAPHS[:3], "\u3000"), *lines, *typeset(PARAGRAPHS[3:], "\u3000")])
    assert read(text)[3] == "".join(lines).strip()


def test_a_header_read_between_two_columns():
    lines = typeset()
    for at in (10, 1):
        lines.insert(at, f"\n{HEADER}\n")
    assert read("\n".join(lines) + "\n\n1\n\n\f") == PARAGRAPHS


@pytest.mark.parametrize("turn", ["\n{number}\n", "\n\n{number}\n\n", "\n{number}\n\f", "\n\f{number}\n"])
@pytest.mark.parametrize("space", [" ", "  ", "\u3000", "\t", "\xa0", " | ", "｜", ""])
@pytest.mark.parametrize("line", ["見本市役所 広報課_{}", "{}_見本市役所 広報課", "2024 年度報告_{}", "広報課_{}_春号"])
def test_a_title_and_a_page_number_with_any_spacing(turn, space, line):
    assert read(paginate(typeset(), turn, line.replace("_", space), "")) == PARAGRAPHS


def test_a_footer_above_a_last_page_of_one_line():
    lines = typeset()
    pages = [lines[:4], lines[4:8], lines[8:-1], lines[-1:]]
    text = "".join("\n".join([*page, f"広報課 春号 {n}", ""]) for n, page in enumerate(pages, 1))
    assert read(text) == PARAGRAPHS


@pytest.mark.parametrize("heading", ["手順 {}", "事例\u3000{}", "第{}章"])
def test_numbered_headings_stay(heading):
    blocks = [block for n, text in enumerate(PARAGRAPHS, 1) for block in (heading.format(n), text)]
    assert read("\n".join(typeset(blocks))) == [block.replace(" ", "") for block in blocks]
