import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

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


def rendered(markdown):
    html = MarkdownIt().enable(["table", "strikethrough"]).render(markdown)
    return "".join(html.replace("</p>\n<p>", "").split())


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
        '雨だ。\n<img src="a.png">\n雪だ。|風だ。[a]: 霧だ。|雷だ。',
        '噂は<a\nhref="/a">霧だ。\n風だ。<A>雷だ。</A>雪だ</a>と聞いた。|晴れだ。',
        "雨だ。|[傘だ。  \n靴だ。\n「行く。」](/a)と書く。|**「霧だ。\n風だ。」雪だ。**|噂は~雷だ。晴れだ~ と聞く。",
        "雨だ。|式は$$a。\nb$$だ。|{% note 霧だ。風だ %}と書く。",
        "[注]: 雨だ。雪だ。 風だ。|霧だ。",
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


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "block",
    [
        "$$\n\\text{雨だ。雪だ。}\n$$",
        "$$\n雨だ。\n\n- 雪だ。\n\n風だ。霧だ。\n$$ (1)",
        "$$雨だ。雪だ。$$",
        "\\[\n雨だ。雪だ。\n\\]",
        "\\begin{align*}\n雨だ。雪だ。\n\\end{align*}",
        ":::message\n雨だ。雪だ。\n:::",
        '!!! note "雨だ。雪だ。"\n    風だ。霧だ。\n    雷だ。',
        "???+ tip\n\t風だ。霧だ。\n\n\t雷だ。",
        '=== "題"\n    風だ。霧だ。',
    ],
)
def test_a_dialects_block_is_whole_and_the_prose_around_it_is_divided(pieces, block, newline):
    block = block.replace("\n", newline)
    text = newline.join(["朝だ。昼だ。", block, "夜だ。寝る。", ""])
    assert pieces(text, format="markdown", count=99) == ["朝だ。", "昼だ。", block, "夜だ。", "寝る。"]
    written = render(text, format="markdown", to="markdown", count=99)
    assert written == newline.join(["朝だ。", "", "昼だ。", block, "夜だ。", "", "寝る。", ""])


@pytest.mark.parametrize("inner", ["$$\nx = 1\n$$", "!!! note\n    雨だ。", '<img src="a.png">', "[label]: /a"])
def test_markup_inside_a_wall_is_not_taken_for_the_authors_paragraphing(wall, inner):
    text = f"{wall}\n{inner}\n{wall}\n"
    written = render(text, format="markdown", to="markdown")
    above, below = written.split(f"。\n{inner}")
    assert min(above.count("\n\n"), below.count("\n\n")) >= 1
    assert rendered(written) == rendered(text)


def test_a_footnote_or_a_definition_keeps_its_later_lines(pieces):
    for note in ("[^1]: 雨だ。\n雪だ。風だ。", ": 雨だ。雪だ。\n風だ。"):
        assert pieces(f"朝だ。\n{note}", format="markdown", count=99) == ["朝だ。", note]


def test_a_break_that_would_make_a_table_is_left_out_and_the_others_are_written():
    text = "朝だ。昼だ。\n雨|雪だ。風|霧だ。\n---|---\n夜だ。寝る。\n"
    written = render(text, format="markdown", to="markdown", count=99)
    assert written == "朝だ。\n\n昼だ。\n\n雨|雪だ。風|霧だ。\n---|---\n夜だ。\n\n寝る。\n"


def test_a_new_heading_turns_no_line_into_code(articles):
    written = render("\n    ".join(articles), format="markdown", to="markdown", model="hmm")
    assert (written.count("## "), "<code>" in parser().render(written)) == (3, False)


SENTENCES = ["雨が降った。", "傘を買う。", "「行こう。」", "店へ"]
MARKUP = [
    *'*_`[]()<>\\|~#=-:!"\t \u3000',
    *["**", "```", "$$", "1. ", "2) ", "- ", "    ", "&amp;", "](/a)", "[a]", "[a]: /a", "[b]: ", "-|-", "===", "---"],
    *['<img src="a">', "<b>", "</b>", "<div>", "<!--", "-->", "<http://a.b>", ":::", "!!! note", "\xa0"],
]
LINE_ENDS = ["\n", "\n", "\n", "  \n", "\\\n", "\n\n", "\r\n"]


@settings(max_examples=400)
@given(
    st.lists(st.one_of(map(st.sampled_from, (SENTENCES, SENTENCES, MARKUP, LINE_ENDS))), min_size=4, max_size=30),
    st.sampled_from([{"count": 99}, {"count": 99, "style": "indent"}, {"max_chars": 3}, {"max_chars": 9}]),
)
def test_markdown_renders_as_before_but_for_new_paragraphs(parts, options):
    text = "\n" + "".join(parts) + "\n"
    assert rendered(render(text, format="markdown", to="markdown", **options)) == rendered(text)
