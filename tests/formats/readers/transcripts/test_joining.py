import json
import re

import pytest

from spacy_paraseg import explain, render, split

CUES = [
    (0, 1, "A", "来週の"),
    (1, 2, "A", "出荷は"),
    (2, 3, "A", "水曜です"),
    (3.1, 4, "B", "分かりました"),
    (9, 11, "B", "では休憩にします"),
]
PARAGRAPHS = [(0, 3, "A", "来週の出荷は水曜です"), (3.1, 4, "B", "分かりました"), (9, 11, "B", "では休憩にします")]
FORMATS = ["srt", "vtt", "whisper"]


def timed(content, format, **options):
    return [(s.start_time, s.end_time, s.speaker, s.text) for s in split(content, format=format, **options)]


def unnamed(*texts):
    return [(at, at + 1, None, text) for at, text in enumerate(texts)]


@pytest.mark.parametrize("format", FORMATS)
def test_speakers_and_a_long_pause_make_paragraphs(transcript, format):
    assert timed(transcript(CUES, format), format) == PARAGRAPHS
    assert [t[2] for t in timed(transcript(CUES, format), format, count=1, line_breaks="ignore")] == ["A", "B"]


def test_with_no_speakers_cues_are_joined_into_sentences(transcript):
    content = transcript([(start, end, None, text) for start, end, _, text in CUES], "srt")
    assert timed(content, "srt", count=99) == [(start, end, None, text) for start, end, _, text in PARAGRAPHS]
    assert render(content, format="srt", to="text") == "来週の出荷は水曜です 分かりました\n\nでは休憩にします\n"


def test_a_pause_in_mid_sentence_is_no_break(transcript):
    content = transcript([(0, 1, None, "来週の出荷は"), (8, 9, None, "水曜です")], "srt")
    assert timed(content, "srt", count=9) == [(0, 9, None, "来週の出荷は水曜です")]


@pytest.mark.parametrize("prefix", ["[SPEAKER_0{}]: ", "[SPEAKER_0{}] ", "SPEAKER_0{}: ", "山田 {}郎: ", "話者{}："])
def test_a_prefix_is_the_speaker_and_not_text(transcript, prefix):
    cues = [(start, end, None, prefix.format("AB".index(who)) + text) for start, end, who, text in CUES]
    names = [prefix.format(number).strip("[]:： ") for number in (0, 1, 1)]
    assert [found[2:] for found in timed(transcript(cues, "vtt"), "vtt")] == [
        (name, paragraph[3]) for name, paragraph in zip(names, PARAGRAPHS, strict=True)
    ]


@pytest.mark.parametrize(
    "texts",
    [
        ["開始は10:30です。", "注意：床が滑ります。", "以上です。"],
        ["次の通りです：", "予算です。", "理由は二つ：人と金です。"],
        ["話者の皆さん：雨です。", "雪です。", "風です。", "結論：中止です。"],
    ],
)
def test_a_colon_in_speech_names_no_speaker(transcript, texts):
    assert timed(transcript(unnamed(*texts), "srt"), "srt", count=1) == [(0, len(texts), None, "".join(texts))]


def test_a_turn_may_start_with_a_number(transcript):
    found = timed(transcript(unnamed("山田：何人ですか", "佐藤：20人です"), "srt"), "srt")
    assert [turn[2:] for turn in found] == [("山田", "何人ですか"), ("佐藤", "20人です")]


def test_words_show_a_change_of_speaker_inside_a_segment_unless_it_is_a_slip():
    def turns(speakers):
        text = "来週ですか水曜ですよ"
        words = [
            {"word": w, "start": n, "end": n + 1, "speaker": s}
            for n, (w, s) in enumerate(zip(text, speakers, strict=True))
        ]
        return timed(json.dumps([{"start": 0, "end": 10, "text": text, "speaker": "A", "words": words}]), "whisper")

    assert turns("AAAAABBBBB") == [(0, 5, "A", "来週ですか"), (5, 10, "B", "水曜ですよ")]
    assert turns("AAAAAAAAAB") == [(0, 10, "A", "来週ですか水曜ですよ")]


@pytest.mark.parametrize("names", [("Smith, John: ", "営業部、佐藤: "), ("（太郎）", "（花子）")])
def test_names_as_meeting_tools_and_television_write_them(transcript, names):
    found = timed(transcript(unnamed(*(name + "おはよう。" for name in names)), "srt"), "srt")
    assert [turn[2:] for turn in found] == [(name.strip(": （）"), "おはよう。") for name in names]


@pytest.mark.parametrize("format", ["srt", "vtt"])
@pytest.mark.parametrize(
    ("texts", "words"),
    [
        (["雨だ。", "", "雪だ。"], "雨だ。雪だ。"),
        (["もし a<b で c>d なら R&D だ。"], "もし a<b で c>d なら R&D だ。"),
        (["<u>今日</u>は晴れ。", "今日<u>は</u>晴れ。", "今日は<u>晴れ。</u>"], "今日は晴れ。"),
    ],
)
def test_each_word_is_read_once(transcript, format, texts, words):
    assert timed(transcript(unnamed(*texts), format), format) == [(0, len(texts), None, words)]


def test_a_line_that_is_said_again_stays(transcript):
    texts = ["賛成ですか", "はい", "はい\n山田です", "いいえ", "いいえ"]
    assert timed(transcript(unnamed(*texts), "vtt"), "vtt", count=1)[0][3] == "".join(texts).replace("\n", "")


def test_pauses_count_after_the_clock_starts_again(transcript):
    cues = [(start, start + 1, None, text) for start, text in zip([100, 101, 0.5, 1.5, 20], "雨雪風霧雷", strict=True)]
    assert timed(transcript([(*cue[:3], cue[3] + "です。") for cue in cues], "srt"), "srt")[-1][3] == "雷です。"


def test_rolling_captions_give_each_line_once(transcript):
    cues = unnamed(
        " \n来週の<00:00:00.500><c>出荷は</c>",
        "来週の出荷は\n ",
        "来週の出荷は\n水曜です",
        "水曜です\nはい",
        "はい\nはい",
    )
    assert timed(transcript(cues, "vtt"), "vtt", count=1) == [(0, 5, None, "来週の出荷は水曜ですはいはい")]


@pytest.mark.parametrize("format", FORMATS)
def test_a_recognisers_loop_is_kept_and_is_never_a_keyword(transcript, articles, format):
    topics = split(
        transcript(unnamed(articles[0], *["ご視聴ありがとうございました"] * 30), format), format=format, model="hmm"
    )
    assert "".join(topic.text for topic in topics).count("ご視聴ありがとうございました") == 30
    assert not any("視聴" in word for topic in topics for word in topic.keywords)


def test_tags_go_and_what_only_looks_like_them_stays(transcript):
    vtt = transcript(
        unnamed("<b>1<2</b> &amp; <ruby>雨<rp>(</rp><rt>あめ</rt><rp>)</rp></ruby>だ。<v.loud 母>傘は？"), "vtt"
    )
    assert [found[2:] for found in timed(vtt, "vtt")] == [(None, "1<2 & 雨だ。"), ("母", "傘は？")]
    srt = transcript(unnamed("{\\an8}<i>型は</i>List<T>で", "2020"), "srt")
    assert timed(srt, "srt")[0][3] == "型はList<T>で2020"


def test_missing_and_overlapping_times_are_ordinary():
    segments = [
        {"text": "雨だ。", "speaker": 0},
        {"start": 5, "end": 9, "text": "雪だ。", "speaker": 1},
        {"start": 6, "end": 7, "text": "風だ。"},
        {"start": 8, "end": None, "text": "霧だ。", "speaker": 0},
    ]
    assert timed(json.dumps(segments), "whisper") == [
        (None, None, "0", "雨だ。"),
        (5, 9, "1", "雪だ。風だ。"),
        (8, None, "0", "霧だ。"),
    ]
    assert timed("1\n00:00:01,000 --> 00:00:02,000\n雨だ。\n\n2\n00:00:2,000 -> \n雪だ。\n", "srt") == [
        (1, 2, None, "雨だ。雪だ。")
    ]


def test_a_paragraph_that_starts_inside_a_cue_is_timed_by_its_words_or_its_place():
    segment = {"start": 0, "end": 10, "text": " 雨だ。3時だ。"}
    assert [found[:2] for found in timed(json.dumps([segment | {"end": 7}]), "whisper", count=2)] == [(0, 3), (3, 7)]
    words = [{"word": " 雨だ。", "start": 0, "end": 1}, {"word": "3"}, {"word": "時だ。", "start": 1.5, "end": 10}]
    assert [t[:2] for t in timed(json.dumps([segment | {"words": words}]), "whisper", count=2)] == [(0, 1), (1, 10)]


@pytest.mark.parametrize(
    "data",
    [
        {"text": "雨だ。", "segments": [{"id": 0, "start": 1.5, "end": 2, "text": " 雨だ。", "words": None}]},
        {"text": "雨だ。", "words": [{"word": "雨", "start": 1.5, "end": 1.7}, {"word": "だ", "start": 1.7, "end": 2}]},
        [{"start": "1.5", "end": "2.0", "text": "雨だ。"}],
        {"text": "雨だ。", "chunks": [{"timestamp": [1.5, 2], "text": "雨だ。"}]},
        {"transcription": [{"offsets": {"from": 1500, "to": 2000}, "text": "雨だ。"}]},
    ],
)
def test_each_recognisers_json(data):
    assert timed(json.dumps(data), "whisper") == [(1.5, 2, None, "雨だ。")]


@pytest.mark.parametrize(
    ("content", "format", "cause"),
    [
        ("雨だ。", "srt", "not SubRip"),
        ("雨だ。", "vtt", "not WebVTT"),
        ("WEBVTT\n\n雨だ。", "vtt", "no line has a cue's times"),
        ('[{"start": 0, "text": "雨\udce3\udc81"}]', "whisper", "segment 1 has bytes that are not UTF-8"),
        ('{"name": "a"}', "whisper", "not a Whisper transcript"),
        ('[{"id": 1, "text": "雨だ。"}]', "whisper", "JSON Lines"),
        ('{"segments": [{"start": "soon", "text": ""}]}', "whisper", "segment 1 has a time"),
        ('{"segments": [\n{', "whisper", "line 2"),
    ],
)
def test_what_cant_be_read_whole_is_refused(content, format, cause):
    with pytest.raises(ValueError, match=cause):
        split(content, format=format)


def test_english_captions_are_joined_with_spaces(transcript):
    content = transcript(unnamed("We counted the", "stock today. Then we", "closed the books."), "srt")
    assert [s.text for s in split(content, format="srt", count=9)] == [
        "We counted the stock today.",
        "Then we closed the books.",
    ]


def test_minutes_have_a_timed_table_of_contents(transcript, articles):
    cues = [(1900 * n, 1900 * n + 60, who, text) for n, (who, text) in enumerate(zip("AB*", articles, strict=True))]
    content = transcript(cues, "vtt")
    blocks = render(content, format="vtt", to="markdown", topics=True).strip().split("\n\n")
    headings = [block[3:] for block in blocks if block.startswith("## ")]
    assert [heading.split()[0] for heading in headings] == ["00:00", "31:40", "1:03:20"]
    assert blocks[0].splitlines() == [f"- [{h}](#{re.sub('[:・]', '', h).replace(' ', '-').lower()})" for h in headings]
    assert blocks[2].startswith(f"`00:00` **A** {articles[0][:10]}")
    assert r"**\*** " in blocks[-1]
    assert [(t.start_time, t.end_time, t.speaker) for t in split(content, format="vtt", model="hmm")] == [
        c[:3] for c in cues
    ]


def test_the_command_writes_names_in_text_and_times_in_json(command, transcript, tmp_path):
    (tmp_path / "a.vtt").write_text(transcript(CUES, "vtt"), "utf-8")
    assert command("split", "a.vtt")[1] == "A：来週の出荷は水曜です\n\nB：分かりました\n\nでは休憩にします\n"
    record = json.loads(command("split", "a.vtt", "--to", "jsonl", "--topics")[1])
    assert [
        (p["start_time"], p["end_time"], p["speaker"], record["text"][p["start"] : p["end"]])
        for p in record["paragraphs"]
    ] == PARAGRAPHS
    assert (record["topics"][0]["start_time"], record["topics"][-1]["end_time"]) == (0, 11)
    assert "would lose" in command("split", "a.vtt", "-o", "a.vtt")[2]
    assert "the speaker changes" in command("explain", "a.vtt")[1]
    assert explain(transcript(CUES, "vtt"), format="vtt")[1].contributions[0].weight > 5
