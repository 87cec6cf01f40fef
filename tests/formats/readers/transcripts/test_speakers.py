import pytest

from spacy_paraseg import render, split

NAMES = [
    "山田はるか",
    "はがけんじ",
    "Taro Yamada (ABC Co., Ltd.)",
    "株式会社青葉 営業部 第一課 山田 太郎",
    "林",
    "ちーず",
    "司会",
    "事務局",
    "iPad (2)",
    "（株）青葉 山田",
]


@pytest.mark.parametrize("format", ["srt", "vtt", "whisper"])
@pytest.mark.parametrize("colon", [": ", "："])
@pytest.mark.parametrize("name", NAMES)
def test_someone_who_speaks_once_has_a_turn(turns, cues, format, colon, name):
    expected = [("佐藤", "ほかにありますか"), (name, "私は反対です")]
    assert turns(cues([colon.join(turn) for turn in expected], format), format) == expected


@pytest.mark.parametrize("name", ["猫が好き", "受付"])
def test_a_display_name_may_be_any_words(turns, cues, name):
    expected = [("佐藤", "始めます"), ("鈴木", "どうぞ")] * 5 + [(name, "質問です")]
    assert turns(cues([": ".join(turn) for turn in expected], "vtt"), "vtt") == expected


@pytest.mark.parametrize("label", ["{}: ", "{}：", "[{}]: ", "（{}）"])
@pytest.mark.parametrize(
    "text",
    [
        "期限：三月末",
        "期限: 三月末",
        "結論: 延期します",
        "つまり：延期です",
        "鈴木さんの意見：賛成です",
        "注意：床が滑ります",
        "担当者：鈴木",
        "理由は二つ：人と金です",
        "[重要]: 締切は明日です",
        "（拍手）ありがとう",
        "（笑）",
        "（チャイム）時間です",
        "（鈴木の笑い声）",
        "比率は3:2です",
        "続きはhttps://example.com/で",
    ],
)
def test_what_only_looks_like_a_label_stays_with_the_speaker_before(turns, cues, label, text):
    sato, suzuki = label.format("佐藤"), label.format("鈴木")
    found = turns(cues([sato + "決めます。", text, suzuki + "はい", sato + "以上です"], "srt"), "srt")
    assert found == [("佐藤", "決めます。" + text), ("鈴木", "はい"), ("佐藤", "以上です")]


@pytest.mark.parametrize(
    "tags",
    [
        ["（拍手）"] * 2,
        ["（笑）", "（拍手）"],
        ["[音楽]"] * 2,
        ["（どよめき）"] * 2,
        ["（チャイム）"] * 2,
        ["(Applause)"] * 2,
    ],
)
@pytest.mark.parametrize("middle", [[], ["雪です。"]])
def test_a_sound_tag_is_no_speaker(turns, cues, tags, middle):
    texts = [tags[0] + "雨です。", *middle, tags[1] + "風です。"]
    assert turns(cues(texts, "srt"), "srt") == [(None, "".join(texts))]


@pytest.mark.parametrize("tag", ["（拍手）", "[音楽]", "【拍手】"])
def test_a_captions_sound_tag_is_never_a_keyword(cues, articles, tag):
    texts = [tag + sentence for sentence in articles[0].split("。")]
    (topic,) = split(cues(texts, "srt"), format="srt", model="hmm", count=1)
    assert topic.text.count(tag) == len(texts)
    assert topic.keywords
    assert not any(word in tag for word in topic.keywords)


def test_a_file_may_label_only_the_start_of_each_turn(turns, cues):
    texts = [
        "[音楽]",
        "司会：始めます。",
        "雨です。",
        "雪です。",
        "講師：風です。",
        "霧です。",
        "雲です。",
        "司会：以上です。",
    ]
    assert [speaker for speaker, _ in turns(cues(texts, "srt"), "srt")] == [None, "司会", "講師", "司会"]


def test_speakers_may_be_common_nouns(turns, cues):
    expected = [("営業", "売れました"), ("開発", "作ります"), ("営業", "はい")]
    assert turns(cues(["：".join(turn) for turn in expected], "srt"), "srt") == expected


@pytest.mark.parametrize("label", ["{}：", "{}: ", "[{}]: ", "（{}）"])
@pytest.mark.parametrize("dash", ["- ", "-", "－"])
def test_a_dialogue_dash_is_no_part_of_a_name(turns, cues, dash, label):
    yamada, sato = label.format("山田"), label.format("佐藤")
    content = cues([f"{sato}朝だ。", f"{dash}{yamada}行こう。\n{dash}{sato}うん。"], "srt")
    assert turns(content, "srt") == [("佐藤", "朝だ。"), ("山田", "行こう。"), ("佐藤", "うん。")]


def test_a_sound_tag_before_a_name_is_kept(turns, cues):
    content = cues(["（拍手）山田：おはよう", "佐藤：はい", "山田：どうも"], "srt")
    assert turns(content, "srt") == [("山田", "（拍手）おはよう"), ("佐藤", "はい"), ("山田", "どうも")]


def test_a_name_may_have_a_line_of_its_own(turns, cues):
    content = cues(["&lrm;（山田）\n&lrm;おはよう", "-（男性）やあ\n-（山田）どうも"], "vtt")
    assert turns(content, "vtt") == [("山田", "おはよう"), ("男性", "やあ"), ("山田", "どうも")]


@pytest.mark.parametrize("voice", ["<v >", "<v>", "<v.loud  >"])
def test_a_voice_with_no_name_is_someone_else(turns, cues, voice):
    assert turns(cues(["<v 山田>始めます", voice + "質問です"], "vtt"), "vtt") == [
        ("山田", "始めます"),
        (None, "質問です"),
    ]


def test_text_output_shows_where_an_unnamed_speaker_starts(cues):
    content = cues(["<v 山田>始めます", "<v >質問です"], "vtt")
    assert render(content, format="vtt", to="text") == "山田：始めます\n\n話者不明：質問です\n"


@pytest.mark.parametrize("format", ["srt", "vtt"])
@pytest.mark.parametrize("text", ["[重要]: 締切は明日です", "佐藤：欠席です", "話者1：と書きます"])
def test_after_a_voice_tag_all_is_speech(turns, cues, format, text):
    assert turns(cues(["<v 山田>" + text], format), format) == [("山田", text)]
