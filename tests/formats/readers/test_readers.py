"""What holds for every reader."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_paraseg import render, split
from spacy_paraseg.formats.readers import read
from spacy_paraseg.formats.readers.markdown import parser
from spacy_paraseg.formats.registry import DOCUMENT_FORMATS
from spacy_paraseg.formats.writers import write
from spacy_paraseg.splitter import Splitter

WORK = (
    "雨の日\n作者\n\n" + "-" * 55 + "\n【テキスト中に現れる記号について】\n\n《》：ルビ\n" + "-" * 55 + "\n\n"
    "［＃５字下げ］一［＃「一」は中見出し］\n\n\u3000｜裏庭《うらにわ》に雨が降った［＃「降った」に傍点］。\n「傘は」\n\n"
    "\u3000※［＃「木＋世」、第3水準1-85-56］を見た。\n\n\n底本：「雨の日」\n入力：青空文庫\n"
)
PIECES = [
    *'。、「」 \u3000\n\r\f\u2028\ufeff\0*_`[]()<>#|-:{}"\\《》｜',
    *[
        "\n\n",
        "\r\n",
        "雨が降った。",
        "予算の話です",
        "図 書 館 は 開 く ",
        "```",
        "**",
        "---\n",
        "1. ",
        "](a)",
        "［＃",
        "］",
        "&amp;",
    ],
    *[
        "WEBVTT\n\n",
        "1\n00:00:01,000 --> 00:00:02,000\n",
        "\n00:05.000 --> 00:03.000\n",
        "-->",
        "<v A>",
        "[B]: ",
        "山田：",
    ],
]
CONTENT = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=30).map("".join)
SCALARS = st.none() | st.booleans() | st.floats() | st.integers() | CONTENT
KEYS = st.sampled_from(["segments", "text", "start", "end", "speaker", "words", "word", "timestamp", "offsets"])
JSON = st.recursive(SCALARS, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=5))
OPTIONS = st.sampled_from(
    [{}, {"count": 99}, {"max_chars": 6}, {"topics": True}, {"line_breaks": "ignore", "count": 1}]
)
SENTENCE = st.sampled_from(["雨が降った。", "予算の話です", "来週の", "We met.", "はい", "「傘は」", "1", "3 < 4"])
TIME = st.integers(0, 20_000).map(lambda hundredths: hundredths / 100)


def squeezed(text):
    return "".join(text.split())


def check_lossless(content, format, options):
    try:
        text = read(content, format).text
    except ValueError as error:
        assert format in ("srt", "vtt", "whisper")
        assert str(error).startswith(("not ", "a cue ", "segment "))
        return
    division = Splitter(**options).divide(content, format)
    assert all(p.text == text[p.start : p.end] == p.text.strip() != "" for p in division.paragraphs)
    assert squeezed("".join(p.text for p in division.paragraphs)) == squeezed(text)
    assert all(len(p.text) <= options.get("max_chars", len(text)) for p in division.paragraphs)
    written = {to: write(division, to) for to in ("text", "markdown", "html")}
    if not any(p.speaker for p in division.paragraphs):
        assert squeezed(written["text"]) == squeezed(text)


@pytest.mark.parametrize("format", DOCUMENT_FORMATS)
@settings(max_examples=300)
@given(CONTENT, OPTIONS)
def test_any_content_is_lossless_or_clearly_refused(format, content, options):
    lead = {"srt": "1\n00:00:00,000 --> 00:00:01,000\n", "vtt": "WEBVTT\n\n00:00.000 --> 00:01.000\n"}.get(format, "")
    for text in {content, lead + content}:
        check_lossless(text, format, options)


@settings(max_examples=300)
@given(
    JSON
    | st.lists(st.fixed_dictionaries({"text": CONTENT, "start": SCALARS}, optional={"end": SCALARS, "words": JSON})),
    OPTIONS,
)
def test_any_json_is_lossless_or_clearly_refused(data, options):
    check_lossless(json.dumps(data), "whisper", options)


@pytest.mark.parametrize("format", ["srt", "vtt", "whisper"])
@given(st.lists(st.tuples(TIME, TIME, st.sampled_from("AB"), SENTENCE), max_size=12), OPTIONS)
def test_every_cue_is_read_and_keeps_its_speaker(transcript, format, cues, options):
    segments = split(transcript(cues, format), format=format, **options)
    assert [(s.speaker, letter) for s in segments for letter in squeezed(s.text)] == [
        (speaker, letter) for _, _, speaker, text in cues for letter in squeezed(text)
    ]
    assert all(0 <= s.start_time <= s.end_time <= 200 for s in segments)


@settings(max_examples=300)
@given(CONTENT, st.sampled_from([{"count": 99}, {"max_chars": 6}]))
def test_markdown_keeps_every_block_that_is_not_prose(content, options):
    def others(text):
        tokens = parser().parse(text.removeprefix("\ufeff"))
        prose = {
            i + step for i, t in enumerate(tokens) if (t.type, t.level) == ("paragraph_open", 0) for step in range(3)
        }
        return [(token.type, token.content.strip()) for i, token in enumerate(tokens) if i not in prose]

    assert others(render(content + "\n", format="markdown", to="markdown", **options)) == others(content + "\n")


def test_an_excerpt_of_aozora_has_no_title_to_lose(pieces):
    assert [s.text for s in split("「おはよう」\n「やあ」\n\n朝《あさ》だ。", format="aozora")] == [
        "「おはよう」",
        "「やあ」",
        "朝だ。",
    ]


def test_aozora_loses_its_ruby_notes_and_colophon(pieces):
    assert render(WORK, format="aozora", to="text") == "一\n\n\u3000裏庭に雨が降った。\n「傘は」\n\n\u3000枻を見た。\n"
    assert pieces(WORK.replace("\n", "\r\n"), count=1) == [line.strip() for line in WORK.splitlines() if line]


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("\n", "\r\n").encode("cp932"),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: f"{text}\n\n \n".encode(),
        lambda text: text.rstrip().encode(),
    ],
    ids=["BOM", "UTF-16", "Windows", "CR", "trailing blank lines", "no last line end"],
)
@pytest.mark.parametrize("suffix", ["srt", "vtt", "json", "md", "txt"])
def test_a_file_as_users_save_it_gives_the_clean_files_result(command, transcript, wall, tmp_path, suffix, save):
    cues = [(3 * n, 3 * n + 2, "AB"[n // 9], text) for n, text in enumerate(wall.split("。")[:-1])]
    contents = {"md": f"---\na: 1\n---\n# 題\n\n{wall}\n\n- 雨だ。雪だ。\n- 風だ。\n", "txt": WORK}
    content = contents.get(suffix) or transcript(cues, suffix.replace("json", "whisper"))
    (tmp_path / f"a.{suffix}").write_text(content, "utf-8")
    (tmp_path / f"-第 1 回 [案].v2.{suffix.upper()}").write_bytes(save(content))
    options = ["--to", "markdown", "--topics", *["--from", "aozora"] * (suffix == "txt"), "--"]
    clean, saved = (command("split", *options, file.name) for file in sorted(tmp_path.iterdir(), reverse=True))
    assert clean[0] == saved[0] == 0
    assert saved[1].rstrip().splitlines() == clean[1].rstrip().splitlines() != []


def test_english_gets_paragraphs_of_whole_sentences(pieces):
    subjects = ["The town library", "Dr. Sato", "Each new reader", "Our oldest branch", "The council", "A local school"]
    deeds = ["asked for longer hours in the spring", "has no room for more desks", "will report on the cost next year"]
    text = " ".join(f"{subject} {deed}." for deed in deeds for subject in subjects) + " "
    for found in (pieces(text * 3), pieces((text + "予算は昨年と同じです。") * 3)):
        assert 2 <= len(found) <= 18
        assert all(piece.startswith((*subjects, "予算")) for piece in found)
