import pytest

from spacy_paraseg.text.layout.clean import clean
from spacy_paraseg.text.marks import is_finished

# A bar marks each place where a break is allowed.
CASES = [
    "店主は「今日は休みです。明日また来てください。」と言った。|私は家に戻った。",
    "戸が開いた。|「誰だ」|「私です」|男は黙った。",
    "係員は「少しお待ちください。|列は長かった。|外は雪だった。|帰りに本を買った。",
    "列は長かった。」|外は雪だった。|本を買った。",
    "試料を加熱し，質量を測った．|差は０．８ｇだった．|ﾃﾞｰﾀを保存した｡|実験を終えた｡",
    "料金は2.5倍だ。|詳細は https://example.com/a.html?q=1 にある。|"
    "モーニング娘。の曲を聴いた。|隣にいたのは私の娘。|今年で五歳になる。",
    "本当か！？　|信じられない……。|まさか！と思った。",
    "雨だ。|でも行く。|だが遅れた。|とはいえ着いた。|にもかかわらず怒られた。|というのは嘘だ。|もう寝る。",
    "「安い」「うまい」と評判の店だ。|「銀河」シリーズも売れた。",
    "本機構（以下「機構」という。）は調査を行う。|結果は公表する。",
    "彼は『「行く。」と聞いた。本当だ。』と書いた。|返事はない。",
    "開館した。|（写真提供：町立図書館）|台風が近づく。|（Windows 10の場合）設定を開く。",
    "開館した。|（株式会社山田製作所）東京支店が建てた。|（出典：町の広報紙）の図を見た。",
    "Bienen machen Honig. |Über Banken reden wir.",
    "「また来ます」（店員）。|次の客が入った。",
    "「雨だ。」と彼は言った。|「雪だ。」|彼女は笑った。",
    "Yahoo!ニュースを見た。|設定.jsonを開いた。|a ? b : c と書く。",
    "値を測った.|差は小さい. |手順は 1. 加熱 2. 冷却 である。",
    'Dr. Sato left at 3.30 today. |He said "Wait. I will return." and went. |Was it late? |No.',
    "着いた。😊|楽しい！👨\u200d👩\u200d👧❤\ufe0f|歌う。♪|転んだ。（笑）",
    "建てた。[1][注 2]|焼けた。（図１参照）|（1）再建した。[3]",
    "彼は‘今日は休みです。明日来て。’と言った。|It’s late.",
    "Yahoo！ニュースで娘。にも会った。|本当か？ということだ。|行くの？みたいな話だ。",
    "映画『君の名は。』公開から十年がたった。|彼は、「行く。」|皆が笑った。",
    "終わった。\u0301|次だ。",
    '画面は13"だ。|重さは軽い。|上位機は15"だ。|初代は’90年代に出た。|続く’80年代にはない。',
    "It's late. |The girls' bus left. |The boys' bus didn't.",
    "晴れた。(^^)|つまり暑い。(^^)|movieを見た。(^^)|※注意がある。|（月・水・金曜日のみ）店を開く。",
    "開いた。|（株）山田製作所が建てた。|(10:00-12:00)は休む。|(width + height) * 2 を計算する。",
]


@pytest.mark.parametrize("case", CASES)
def test_breaks_are_allowed_only_between_sentences(pieces, case):
    assert pieces(case.replace("|", ""), count=99) == [part.strip() for part in case.split("|")]


def test_a_quotation_ends_at_the_authors_break(pieces):
    assert pieces("彼は「待て。急ぐな。\n\n雨だ。」傘を出す。", count=99) == [
        "彼は「待て。",
        "急ぐな。",
        "雨だ。」",
        "傘を出す。",
    ]


def test_stray_brackets_far_apart_protect_nothing(pieces):
    assert len(pieces("（" + "倉庫の在庫を数えた。" * 80 + "1）終わり。", count=999)) == 81


def test_long_speech_stays_whole(pieces):
    assert len(pieces("「" + "倉庫の在庫を数えた。" * 200 + "」", count=99)) == 1


def test_quotation_marks_a_book_apart_are_strays(pieces):
    assert len(pieces("「" + "倉庫の在庫を数えた。" * 3100 + "」", count=9)) == 9


QUOTATION_MARKS = [
    *("「」", "『』", "｢｣", "“”", "〝〟", "〝〞", "«»", "《》", "≪≫", "❝❞", "﹁﹂"),
    *('""', "＂＂", "””", "““", "〟〟", "〞〞", "″″", "„“", "''", "’’"),
    *('“"', '"”', "〝”", "“〟", "「』", "『」"),
]


@pytest.mark.parametrize("marks", QUOTATION_MARKS)
@pytest.mark.parametrize("lead", ["", "係員は"])
def test_a_quotation_stays_whole_in_any_marks(pieces, marks, lead):
    sentence = lead + marks[0] + "倉庫の在庫を数えた。" * 60 + marks[1] + "と言った。"
    parts = ["戸が開いた。", sentence, "外は雪だった。", sentence, "家に戻った。"]
    assert pieces("".join(parts), count=99) == parts


@pytest.mark.parametrize(
    "face",
    [
        *(
            "(^o^)/",
            "\\(^o^)/",
            "＼（＾ｏ＾）／",
            "m(_ _)m",
            "(´・ω・｀)",
            "(*^_^*)v",
            "ヽ(´▽`)ノ",
            "(^_^)ノシ",
            "Σ(ﾟДﾟ)",
        ),
        *("(T_T)", "(ToT)/~~~", "(ﾟ∀ﾟ)ｷﾀｰ", "｡ﾟ(ﾟ´Д｀ﾟ)ﾟ｡", "(((o(*ﾟ▽ﾟ*)o)))", "٩(๑•̀ㅂ•́)و✧", "(。・ω・。)", "(-_-)zzz"),
        *("(^^;", "^^", "^_^;", ">_<", "orz", " (^^)/", "(^^)/♪(^^)/", "( ˘ω˘ )", "(╯°□°）╯︵┻━┻", "φ(..)"),
        *("(^_-)-☆", "(^3^)−♡", "(^^♪", "(・・?", "(´-`).｡oO", "ʕ•ᴥ•ʔ", "(^^)ﾉ→"),
    ],
)
@pytest.mark.parametrize("stop", "。！")
def test_a_face_stays_whole_and_with_its_sentence(pieces, stop, face):
    parts = [f"晴れました{stop}{face}", f"洗濯物を干します{stop}{face}", "ノートを買います。"]
    assert pieces("".join(parts), count=99) == parts
    assert is_finished(clean(parts[0], "auto").text)
