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


@pytest.mark.parametrize("noun", [*"鐘波間鈴嵐笛礼", "吹雪"])
def test_a_tag_that_could_be_a_name_is_no_speaker(turns, cues, noun):
    texts = [f"（{noun}）こんばんは。", "料理です。", "切ります。", "焼きます。"]
    assert turns(cues(texts, "srt"), "srt") == [(None, "".join(texts))]
    found = turns(cues(["（森）朝だ。", "（林）うん。", texts[0], "（森）行こう。"], "srt"), "srt")
    assert found == [("森", "朝だ。"), ("林", "うん。" + texts[0]), ("森", "行こう。")]


@pytest.mark.parametrize("label", ["{}：", "（{}）"])
def test_a_noun_that_recurs_in_a_dialogue_is_a_name(turns, cues, label):
    expected = [("東", "朝だ。"), ("森", "うん。"), ("東", "行こう。")]
    assert turns(cues([label.format(name) + text for name, text in expected], "srt"), "srt") == expected


@pytest.mark.parametrize("text", ["大阪：二十件", "第一条：目的", "ToDo：資料を送る", "Q：これは何ですか"])
def test_among_names_a_word_that_occurs_once_is_speech(turns, cues, text):
    found = turns(cues(["伊藤：始めます。", text, "小林：はい"], "srt"), "srt")
    assert found == [("伊藤", "始めます。" + text), ("小林", "はい")]


@pytest.mark.parametrize("colon", [": ", "："])
@pytest.mark.parametrize("name", ["山田はるか", "Taro Yamada (ABC Co., Ltd.)", "Mike", "東", "千葉", "さくら", "司会"])
def test_among_names_a_name_that_occurs_once_has_a_turn(turns, cues, colon, name):
    expected = [("伊藤", "始めます"), (name, "反対です"), ("小林", "はい")]
    assert turns(cues([colon.join(turn) for turn in expected], "srt"), "srt") == expected


@pytest.mark.parametrize(
    ("label", "gap"), [("（{}）", ""), ("（{}）", " "), ("{}：", ""), ("{}: ", " "), ("[{}]: ", " "), ("- ({}) ", " ")]
)
def test_a_second_speaker_in_a_line_has_a_turn(cues, label, gap):
    mori, hayashi = label.format("森"), label.format("林")
    content = cues([hayashi + "帰るよ。", f"{mori}さよなら。{gap}{hayashi}またあす。"], "srt")
    found = [(turn.speaker, turn.text, turn.start_time) for turn in split(content, format="srt", count=1)]
    assert found == [("林", "帰るよ。", 0), ("森", "さよなら。", 1), ("林", "またあす。", 1.5)]


@pytest.mark.parametrize(
    "text", ["部長（林）が来る。", "そうだ。（林）", "そうだ。（間）行こう。", "担当です。林：受付"]
)
def test_other_brackets_in_a_line_are_speech(turns, cues, text):
    assert turns(cues(["（林）帰るよ。", "（森）" + text], "srt"), "srt") == [("林", "帰るよ。"), ("森", text)]


@pytest.mark.parametrize("names", [["Alice", "Bob", "Suzuki"], ["A", "B", "A", "C"], ["伊藤", "営業部林", "小林"]])
def test_a_name_that_the_dictionary_lacks_has_a_turn_among_its_like(turns, cues, names):
    assert turns(cues([name + ": はい" for name in names], "srt"), "srt") == [(name, "はい") for name in names]
