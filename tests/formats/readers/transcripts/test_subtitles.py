import pytest

from spacy_paraseg import split

FIRST, SECOND = "00:00:01,000 --> 00:00:02,000", "00:00:02,000 --> 00:00:03,000"
SRT = f"1\n{FIRST}\n雨だ。\n\n2\n{SECOND}\n雪だ。\n"
VTT = "WEBVTT\n\n" + SRT.replace(",", ".")


@pytest.mark.parametrize("format", ["srt", "vtt"])
@pytest.mark.parametrize(
    "text",
    [
        "60 -> 80",
        "60 --> 80",
        "10:00 --> 11:00",
        "C:\\New",
        "D:\\資料\\NTT",
        "{\\frac}{a}",
        "?a=1&copy=2",
        "2",
        "NOTE 注",
        "<T>",
    ],
)
def test_text_that_looks_like_syntax_is_kept(turns, cues, format, text):
    found = turns(cues([text, f"値は\n{text}", "です"], format), format)
    assert found == [(None, f"{text}値は{text}です")]


@pytest.mark.parametrize("format", ["srt", "vtt"])
@pytest.mark.parametrize(
    "text",
    [
        "{\\pos(320,50)}{\\i1}雨が{\\i0}降る",
        "{\\an8\\c&H00FFFF&}雨が\\N降る{\\r}",
        "<s>雨が</s><br>降る<BR />",
        '<font color="#ff0">雨が</font><I>降る</I>',
        "<ruby>雨<rt.small>あめ</rt></ruby>が<ruby>降<rt><c.白>ふ</c></ruby>る",
        "&lrm;<lang ja>雨が</lang>\u202a降&#x308b;",
    ],
)
def test_markup_is_left_out(turns, cues, format, text):
    assert turns(cues([text], format), format) == [(None, "雨が降る")]


@pytest.mark.parametrize(
    ("content", "format"),
    [
        (f"{FIRST}\n雨だ。\n\n{SECOND}\n雪だ。\n", "srt"),
        (SRT.replace(",000", ""), "srt"),
        (SRT.replace(",", ":"), "srt"),
        (SRT.replace("\n\n", "\n"), "srt"),
        (SRT.replace("\n", "\r\r\n"), "srt"),
        (SRT.replace(FIRST, FIRST + "  X1:40 X2:600 Y1:20 Y2:50"), "srt"),
        (SRT.replace(FIRST + "\n", FIRST + " "), "srt"),
        (VTT.replace("雨", "雨\n\n"), "vtt"),
        (VTT.replace("\n2\n", "\nNOTE 確認\n済み\n\na1b2/3-0\n"), "vtt"),
        (VTT.replace("WEBVTT", "WEBVTT 会議\nKind: captions\n\nSTYLE\n::cue { color: red }"), "vtt"),
    ],
)
def test_files_as_players_read_them(content, format):
    assert [(s.start_time, s.end_time, s.text) for s in split(content, format=format, count=1)] == [
        (1, 3, "雨だ。雪だ。")
    ]


@pytest.mark.parametrize(("start", "seconds"), [("-00:00:01.500", 0), ("00:00:-1.-500", 0), ("00:0x:01.000", None)])
def test_a_negative_or_damaged_time_loses_no_words(start, seconds):
    (paragraph,) = split(f"WEBVTT\n\n{start} --> 00:00:02.000\n雨だ。\n", format="vtt")
    assert (paragraph.start_time, paragraph.text) == (seconds, "雨だ。")


@pytest.mark.parametrize("mark", ["\ufeff", "\n\ufeff", "\n", "\n\n"])
@pytest.mark.parametrize(("content", "format"), [(SRT, "srt"), (VTT, "vtt")])
def test_concatenated_files(turns, content, format, mark):
    assert turns("\ufeff" + content.rstrip() + mark + content, format) == [(None, "雨だ。雪だ。" * 2)]


@pytest.mark.parametrize("prefix", ["", "[SPEAKER_00]: "])
@pytest.mark.parametrize(
    ("texts", "words"),
    [
        (["<u>晴</u> れ だ 。", "晴れだ。", "晴 <u>れ</u> だ 。"], "晴れだ。"),
        (["<u>A</u> I だ", "A <u>I</u> だ", "A I <u>だ</u>"], "AIだ"),
        (["<u>は</u> い", "は <u>い</u>"] * 2, "はいはい"),
        (["<u>I</u> agree", "I <u>agree</u>"], "I agree"),
        (["<u>はい</u>", "はい", "はい"], "はいはいはい"),
    ],
)
def test_highlighted_words_are_read_once(turns, cues, prefix, texts, words):
    assert [text for _, text in turns(cues([prefix + text for text in texts], "srt"), "srt")] == [words]
