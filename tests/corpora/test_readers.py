import gzip
import io
import json
import tarfile
import zipfile

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import DocBin

from spacy_paraseg.corpora.document import Document, Section
from spacy_paraseg.corpora.files import read_documents

PARAGRAPHS = ["雨が上がった！庭に出た。", "夕方、客が来た。茶を出した。", "夜は本を読んだ。早く寝た。"]
AOZORA = """雨の日
山の人

-------------------------------------------------------
【テキスト中に現れる記号について】

《》：ルビ
-------------------------------------------------------

［＃５字下げ］一［＃「一」は中見出し］

　夕方｜折戸《おりど》を開けた［＃「開けた」に傍点］。※［＃「てへん＋劣」、第3水準1-84-77］と※［＃「魚＋師」、U+9C24］を見た。
「誰だ」
［＃ここから中見出し］
二だ。
［＃ここで中見出し終わり］
［＃ここから２字下げ］
　※［＃「※［＃「木＋目」、第4水準2-1-1］の下に心」、12-3］は読めない。
［＃ここで字下げ終わり］

底本：「雨の本」
このファイルは、青空文庫で作られました。
"""
ARTICLE = """http://news.livedoor.com/article/detail/1/
2012-01-01T00:00:00+0900
雨の日の過ごし方は？
　雨が上がった。

写真の説明
庭に出た。
■夜の部！
客が来た。
■関連記事
晴れの日はこちら！
"""


@pytest.fixture
def read(tmp_path):
    def read(name, content, **options):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return [[s.paragraphs for s in document.sections] for document in read_documents(tmp_path / name, **options)]

    return read


@pytest.mark.parametrize(
    "content",
    [
        "\n\n".join(PARAGRAPHS),
        "\n".join(PARAGRAPHS) + "\n\n\n",
        "\r\n".join(f"\u3000{text} " for text in PARAGRAPHS).encode("cp932"),
        "\r".join(PARAGRAPHS).encode("utf-16"),
        "\n \n".join(PARAGRAPHS).replace("！", "！\u3000").replace("。茶", "。 茶").encode("utf-8-sig"),
        "\n".join(PARAGRAPHS)
        .replace("。\n", "。\n\n")
        .replace("！", "！\n")
        .replace("。茶", "。\n茶")
        .replace("。早", "。\n早"),
        "日記\n\n" + "\n\n・傘を買う。\n・靴を干す。\n\n".join(PARAGRAPHS) + "\n\n以上",
    ],
)
def test_every_way_of_typing_gives_the_same_paragraphs_and_no_trace_of_them(read, content):
    assert read("A.TXT", content) == [[PARAGRAPHS]]


def test_marks_in_the_margin_go_and_a_headlines_blank_line_joins_nothing(read):
    text = "日記\n\n●雨が降る。\n\u200b風が吹く。\n1. 窓を閉める。\n・・・静かだ。"
    assert read("a.txt", text) == [[["雨が降る。", "風が吹く。", "窓を閉める。", "・・・静かだ。"]]]


@pytest.mark.parametrize("between", ["\n\u3000", "\n", "  \n"])
def test_markdown_needs_no_blank_lines_between_paragraphs(read, between):
    assert read("a.md", between.join(PARAGRAPHS)) == [[PARAGRAPHS]]


def test_wrapped_lines_are_joined_and_headings_start_topics(read):
    text = "第一章 装置\n\nこの装置は室内の温\n度を一定に保つために\n使われる。\n\n第二章 点検\n\n点検は年に一度行う。"
    assert read("a.txt", text) == [[["この装置は室内の温度を一定に保つために使われる。"], ["点検は年に一度行う。"]]]


def test_markdown_keeps_ranges_and_link_texts_and_drops_formulas(read):
    text = "定員は10~20人、期間は5~6日だ。\n$$\n\\text{雨だ。}\n$$\n[表][a]を見る。\n\n[a]: /a\n"
    assert read("a.md", text) == [[["定員は10~20人、期間は5~6日だ。", "表を見る。"]]]


def test_markdown_gives_its_prose_without_marks(read):
    text = (
        "---\ntitle: 題だ。\n---\n前置きだ。\n\n# 準備だ。\n\n**「鍋」**を[出す](http://x)[^1]。\n`a*b`と書く。![絵だ。](a.png)\n\n"
        "- 項目だ。\n\n```\n# 注だ。\n```\n\n| 品 |\n|---|\n| 塩だ。 |\n\n> 引用だ。\n\n<!-- 隠す。 -->\n\n"
        ":::message\n火を使う。\n:::\n\n片付け\n---\n\n皿を洗う。\n\n[^1]: 脚注だ。 続く。\n"
    )
    assert read("a.md", text) == [[["前置きだ。"], ["「鍋」を出す。a*bと書く。", "火を使う。"], ["皿を洗う。"]]]


@pytest.mark.parametrize("options", [{}, {"format": "aozora"}])
def test_aozora_loses_its_ruby_notes_and_colophon(read, options):
    sections = [["夕方折戸を開けた。挘と鰤を見た。", "「誰だ」"], ["〓は読めない。"]]
    assert read("a.txt", AOZORA.replace("\n", "\r\n").encode("cp932"), **options) == [sections]


def test_livedoor_is_read_from_its_archive_with_genres(tmp_path):
    with tarfile.open(tmp_path / "ldcc.tar.gz", "w:gz") as archive:
        for name, text in {"text/smax/LICENSE.txt": "表示する。", "text/topic-news/topic-news-1.txt": ARTICLE}.items():
            member = tarfile.TarInfo(name)
            member.size = len(text.encode())
            archive.addfile(member, io.BytesIO(text.encode()))
    (document,) = read_documents(tmp_path)
    assert document.sections == [
        Section(["雨が上がった。", "庭に出た。"], "topic-news"),
        Section(["客が来た。"], "topic-news"),
    ]


def test_a_folder_is_read_in_order_without_hidden_or_foreign_files(tmp_path):
    (tmp_path / ".git").mkdir()
    for name in ("b.txt", "a.md", ".git/c.txt", "d.csv"):
        (tmp_path / name).write_text(f"{name}だ。", "utf-8")
    with zipfile.ZipFile(tmp_path / "e.zip", "w") as archive:
        archive.writestr("e.txt", "eだ。")
        archive.writestr("__MACOSX/e.txt", b"\0")
    assert [d.text for d in read_documents([tmp_path, tmp_path / "b.txt"])] == ["a.mdだ。", "b.txtだ。", "eだ。"]


def test_json_lines_take_text_or_sections(read):
    lines = [{"text": "\n".join(PARAGRAPHS)}, {"sections": [{"paragraphs": [f"\u3000{p}\n" for p in PARAGRAPHS]}]}]
    assert (
        read("a.jsonl.gz", gzip.compress("\r\n\r\n".join(map(json.dumps, lines)).encode("utf-8-sig")))
        == [[PARAGRAPHS]] * 2
    )


def test_a_docbin_is_read_by_its_spans_or_else_its_lines(read):
    nlp = spacy.blank("ja")
    marked, plain = nlp("\n\u3000".join(PARAGRAPHS)), nlp("\n".join(PARAGRAPHS))
    last = marked.text.index("夜")
    marked.spans["paragraphs"] = [marked.char_span(last, last + 1), marked[:1]]
    documents = read("a.spacy", DocBin(docs=[marked, plain]).to_bytes())
    assert documents == [[["".join(PARAGRAPHS[:2]), PARAGRAPHS[2]]], [PARAGRAPHS]]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        *(
            ("a.jsonl", "\n" + line, r"a\.jsonl: line 2: (expected|not JSON)")
            for line in ["{", "[]", '{"text": 1}', '{"sections": [{"paragraphs": "雨"}]}', r'{"text": "\ud800だ。"}']
        ),
        ("a.txt", "雨が上がった。".encode()[:-1], r"a\.txt: .*damaged byte"),
        ("a.jsonl", '{"text": "雨だ。"}'.encode("cp932"), r"a\.jsonl: line 1: not utf-8 text; .* --encoding"),
        ("a.pdf", "%PDF", r"a\.pdf: \.pdf files are not supported"),
        ("a.spacy", "雨", r"a\.spacy: not a DocBin"),
        *((name, "雨", f"{name}: the archive is damaged") for name in ("a.zip", "a.tar.gz")),
        ("a.txt.gz", "雨", "a.txt.gz: the gzip file is damaged"),
    ],
)
def test_a_bad_file_is_named(read, name, content, message):
    with pytest.raises(ValueError, match=message):
        read(name, content)


def test_a_folder_of_splits_is_not_mixed(tmp_path):
    for name in ("train.jsonl.gz", "test.jsonl.gz"):
        (tmp_path / name).touch()
    with pytest.raises(ValueError, match="must not be mixed"):
        list(read_documents(tmp_path))


@given(
    st.sampled_from(["text", "markdown", "aozora"]),
    st.lists(
        st.sampled_from([*"雨。！、「」《》｜※\n\r\u2028\u3000 #>-*`", "\n\n", "［＃", "］", "見出し", "&#10;"])
    ).map("".join),
)
def test_no_paragraph_has_a_line_break_or_an_indent(tmp_path_factory, format, text):
    (file := tmp_path_factory.getbasetemp() / "any.txt").write_bytes(text.encode())
    for document in read_documents(file, format):
        assert all(paragraph.strip().splitlines() == [paragraph] for paragraph in document.paragraphs)


@given(st.lists(st.lists(st.integers(1, 9), min_size=1), min_size=1), st.integers(1, 30))
def test_parts_keep_every_paragraph_and_the_limit(sizes, limit):
    document = Document([Section(["雨" * size for size in section], str(i)) for i, section in enumerate(sizes)])
    parts = list(document.parts(limit))
    assert [(s.label, p) for part in parts for s in part.sections for p in s.paragraphs] == [
        (s.label, p) for s in document.sections for p in s.paragraphs
    ]
    assert all(part.chars <= limit or len(part.paragraphs) == 1 for part in parts)
