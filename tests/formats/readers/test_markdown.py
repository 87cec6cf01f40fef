import re

import pytest

from spacy_paraseg import render, split
from spacy_paraseg.formats.readers.markdown import parser

LIST, TABLE = "1. 鍋を出す。水を入れる。\n2. 火をつける。", "| 品 | 注 |\n|---|---|\n| 塩 | 少量。後で足す。 |"
BLOCKS = [
    "---\ntitle: 雨だ。雪だ。\n---",
    "## 準備。その一",
    LIST,
    TABLE,
    "```py\na = '雨だ。雪だ。'\n\nb = 1\n```",
    "> 雨だ。雪だ。",
    "見出し。その二\n===",
    "<div>\n雨だ。雪だ。\n</div>",
    "[^1]: 雨だ。雪だ。",
    "$$\n雨だ。雪だ。\n$$",
    '[a]: https://example.com "雨だ。雪だ。"',
]


def test_only_prose_is_divided(pieces):
    text = f"## 準備\n道具をそろえる。台を拭く。\n\n{LIST}\n\n{TABLE}\n"
    assert pieces(text, format="markdown", count=99) == ["## 準備", "道具をそろえる。", "台を拭く。", LIST, TABLE]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("line_breaks", ["auto", "keep", "ignore"])
def test_every_other_block_stays_whole_and_is_written_as_it_was(pieces, newline, line_breaks):
    text, options = (
        "\n\n".join([*BLOCKS, ""]).replace("\n", newline),
        {"format": "markdown", "line_breaks": line_breaks},
    )
    assert pieces(text, count=99, **options) == [block.replace("\n", newline) for block in BLOCKS]
    assert render(text, to="markdown", max_chars=8, **options) == render(text, to="text", **options) == text


@pytest.mark.parametrize(
    "case",
    [
        "雨だ。|[傘を買う。店へ行く](https://example.com/雨。だ)と決めた。|着いた。",
        "雨だ。|*傘を買う。店へ行く*ことにした。|`a。b`と書く。|![雨。雪](a.png)を見た。",
        "**雨だ。傘がいる。**|店へ行く。|~~雪だ。風だ~~晴れだ。",
        "雨だ。[^1]|雪だ。|[傘だ。靴だ][a]を買う。|噂は<b>霧だ。風だ</b>と聞いた。",
        "雨だ。|![構成図です。左が本番です。](a.png =250x)を見た。",
        "雨だ。# 雪だ。- 風だ。1. 霧だ。> 雷だ。|晴れだ。",
        "この装置は室内の温\n度を保つ。\n|点検は年に一度だ。",
    ],
)
def test_no_break_falls_inside_a_span_or_makes_a_new_block(pieces, case):
    found = pieces(case.replace("|", "") + "\n\n[a]: /a", format="markdown", count=99)
    assert found[:-1] == [part.strip() for part in case.split("|")]


def test_a_soft_line_break_is_layout_and_a_hard_one_stays(pieces):
    text = "雨だ。\n雪だ。  \n風だ。\n\u3000霧だ。\n\n雷だ。"
    assert pieces(text, format="markdown", count=1) == ["雨だ。\n雪だ。", "風だ。", "霧だ。", "雷だ。"]
    assert render(text, format="markdown", to="markdown", count=1) == text + "\n"
    assert (
        render("雨だ。\r\n\r\n雪だ。", format="markdown", to="text", count=1, line_breaks="ignore")
        == "雨だ。\r\n雪だ。\r\n"
    )


def test_a_block_over_max_chars_is_cut_at_line_ends(pieces):
    assert pieces(LIST, format="markdown", max_chars=20) == LIST.splitlines()
    assert pieces(TABLE, format="markdown", max_chars=20) == TABLE.rsplit("\n", 1)


def test_a_wall_of_prose_is_divided_and_the_rest_renders_the_same(wall):
    text = "\n\n".join([*BLOCKS[:4], wall, *BLOCKS[4:]])
    before, after = map(parser().render, (text, render(text, format="markdown", to="markdown")))
    assert after.count("<p>") >= before.count("<p>") + 2
    assert after.replace("</p>\n<p>", "") == before.replace("</p>\n<p>", "")


def test_a_heading_stays_in_the_topic_below_it(articles):
    sections = [f"見出し{n}\n---\n\n{article}\n\n```sh\n# 注\nls\n```" for n, article in enumerate(articles)]
    text = "\n\n".join(sections) + "\n"
    assert [topic.text for topic in split(text, format="markdown", model="hmm")] == sections
    assert render(text, format="markdown", to="markdown", model="hmm") == text


def test_a_topic_with_no_heading_gets_one_below_the_authors(articles):
    written = render(f"{BLOCKS[0]}\n## 今週\n" + "".join(articles), format="markdown", to="markdown", model="hmm")
    assert written.startswith(f"{BLOCKS[0]}\n## 今週\n{articles[0]}\n\n### ")
    assert re.findall("(?m)^#+", written) == ["##", "###", "###"]


@pytest.mark.parametrize("lead", ['+++\ntitle = "a"\n\nb = 1\n+++\n\n', "\ufeff"])
def test_what_must_come_first_stays_above_a_new_heading(lead):
    assert render(f"{lead}予算を決めた。", format="markdown", to="markdown", topics=True).startswith(f"{lead}## ")


def test_an_address_and_a_hard_break_are_never_torn():
    text = "https://example.com/aaa/bbb/ccc/ddd/eee/fff\n\n雨だ。\\\n雪だ。\n"
    assert render(text, format="markdown", to="text", max_chars=20, count=9) == text
