from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from spacy_paraseg.formats.writers.markdown import write_markdown
from spacy_paraseg.splitter import Splitter

MARKS = [*"*_`[]()<>&#|~\\!-+=1.) 雨。\n", "    ", "<script>", "&amp;", "---", "\n\n", "1. ", "http://a.b", "C#", "\r"]
MARKS += ["www.a.b", "/東京", ":"]
LINK = ("link_open", "link_close")


@given(st.lists(st.sampled_from(MARKS), max_size=25).map("".join))
def test_the_users_text_stays_text(text):
    written = write_markdown(Splitter("hmm").divide(text))
    blocks = MarkdownIt().enable(["table", "strikethrough"]).parse(written)
    assert {block.tag for block in blocks} <= {"h2", "p", ""}
    assert all(block.type == "inline" for block in blocks if not block.tag)
    assert {part.type for block in blocks for part in block.children or ()} <= {"text", "softbreak", *LINK}
    shown = [
        part.content for above, block in pairwise(blocks) if above.type == "paragraph_open" for part in block.children
    ]
    assert "".join("".join(shown).split()) == "".join(text.split())


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_keyword_heading_stands_over_each_topic(newline):
    written = write_markdown(Splitter("hmm", count=2).divide(f"予算と採用を決めた。{newline}そうですね。"))
    assert written.split(newline) in (
        [f"## {words}", "", "予算と採用を決めた。", "", "## 話題2", "", "そうですね。", ""]
        for words in ("予算・採用", "採用・予算")
    )


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("詳細はhttps://example.com/a_b?x=1&y=2を見て。", "詳細は<https://example.com/a_b?x=1&y=2>を見て。"),
        ("(https://example.com/~a/b_(c)), *", "(<https://example.com/~a/b_(c)>), \\*"),
        ("https://example.com/wiki/東京_(曲)を見て。", "<https://example.com/wiki/東京_(曲)>を見て。"),
        ("https://example.com/をご覧ください", "<https://example.com/>をご覧ください"),
        ("<https://example.com/a_b>", "\\<<https://example.com/a_b>\\>"),
        ("見て!www.example.com/a_b.", "見て\\![www.example.com/a\\_b](<http://www.example.com/a_b>)."),
    ],
)
def test_a_web_address_becomes_a_working_link(text, written):
    assert write_markdown(Splitter().divide(text)) == written + "\n"
