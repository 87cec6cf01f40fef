import pytest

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
