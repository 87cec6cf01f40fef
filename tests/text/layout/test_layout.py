import re
import textwrap

import pytest

from spacy_paraseg import split


def wrap(text, width, end="\n"):
    return end.join(text[at : at + width] for at in range(0, len(text), width))


def squeezed(texts):
    return ["".join(text.split()) for text in texts]


@pytest.fixture
def sentences(wall):
    return re.findall("[^。]+。", wall.replace("「", "").replace("」", "")) * 3


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\u2028"])
def test_existing_breaks_stay_and_offsets_count_them(end):
    first, second = split(f"雨が上がった。{end}{end}\u3000庭に出た。")
    assert (first.text, second.text) == ("雨が上がった。", "庭に出た。")
    assert (first.score, second.start, second.score) == (None, 8 + 2 * len(end), 1.0)


def test_narrow_wrapped_lines_are_one_paragraph(pieces):
    wrapped = "この装置は室内の温\n度を一定に保つために\n使われる。"
    assert pieces(wrapped + "\n\n点検は年に一度行う。", count=99) == [wrapped, "点検は年に一度行う。"]


@pytest.mark.parametrize("end", ["\n", "\r\n", "\n\n", " \n"])
@pytest.mark.parametrize("width", [12, 17, 20, 25, 33, 40, 64])
def test_wrapping_changes_no_paragraph(pieces, wall, width, end):
    assert squeezed(pieces(wrap(wall, width, end))) == pieces(wall)


def test_a_margin_is_no_indent(pieces, wall):
    assert squeezed(pieces(textwrap.indent(wrap(wall, 30), "    "))) == pieces(wall)


def test_a_short_last_line_ends_a_wrapped_paragraph(pieces, wall):
    paragraphs = pieces(wall)
    assert squeezed(pieces("\n".join(wrap(text, 37) for text in paragraphs), count=1)) == paragraphs


def test_a_page_turn_inside_a_word_forces_no_break(pieces, wall):
    lines = wrap(wall, 30).split("\n")
    result = pieces("\n".join(lines[:4]) + "\n\n- 1 -\n\n\f" + "\n".join(lines[4:]))
    assert [text.replace("-1-", "") for text in squeezed(result)] == pieces(wall)
    assert "- 1 -" in "".join(result)


def test_english_wrapped_between_words_is_joined(pieces):
    text = "The pump keeps the room at one temperature all year. It is checked every spring by the town. " * 4
    assert len(pieces(textwrap.fill(text, 60), count=1)) == 1


@pytest.mark.parametrize("marker", ["\u3000", "・", "1. ", "1 ", "ア\u3000", "Q. ", "①", "山田：", "「"])
def test_a_marked_line_keeps_its_break_among_layout(pieces, sentences, wall, marker):
    marked = marker + "準備は整った。" + "」" * (marker == "「")
    for lines in (sentences, wrap(wall, 30).split("\n")):
        result = pieces("\n".join([*lines[:5], marked, *lines[5:]]), count=1)
        assert result[1].startswith(marked.strip())


def test_a_term_in_brackets_at_a_wrap_starts_no_paragraph(pieces):
    text = "駅前の古い喫茶店で長く親しま\nれてきた名物の菓子である通称\n「銀の月」が今月で販売を終え\nることになった。"
    assert pieces(text) == [text]


def test_a_sentence_to_a_line_is_grouped_as_if_on_one_line(pieces, sentences):
    assert squeezed(pieces("\n".join(sentences[:40]))) == pieces("".join(sentences[:40]))


def test_captions_are_grouped(pieces, sentences):
    assert len(pieces("\n".join(sentence.rstrip("。") for sentence in sentences), count=2)) == 2


def test_a_heading_above_sentence_lines_stays(pieces, sentences):
    assert pieces("\n".join(["図書館の延長", *sentences]), count=1)[0] == "図書館の延長"


@pytest.mark.parametrize(
    "lines",
    [
        ["朝になった。", "窓を開けた。", "風が入った。", "鳥が鳴いた。", "茶を入れた。"],
        ["持ち物", "・筆記用具", "・昼食", "・雨具", "以上を持参する。"],
        ["りんごを三つ買ってくる", "でも高かったらやめる", "牛乳も忘れずに買う"],
        ["今後の課題とまとめ", "より良い方法を探す。"],
        ["お問い合わせはこちら", "では、始めます。"],
        ["株式会社山田製作所", "長野県松本市中央", "区役所前ビル三階"],
        ["君の声が聞こえた気がして", "振り返る坂道の途中で", "夕焼けが街を染めてゆく", "あの日と同じ色をしている"] * 6,
        ["> 先日の見積書を見た。納期と送", "> 料を確認したい。分納になる場", "> 合は連絡がほしい。"],
        ["東", "西", "南", "北"],
        ["りんご", "みかん", "ぶどう", "いちご"],
        ["北海道札幌市", "青森県青森市", "岩手県盛岡市", "宮城県仙台市"] * 10,
        ["春の川辺に風が吹き", "白い小舟が揺れている", "遠い山には雪のこり", "空はどこまでも青い。"],
        [f"{name}：その件は来週までに確認します。" for name in ["山田", "佐藤"] * 20],
        ["\u3000その件は来週までに確認する。"] * 40,
        ["在庫を数えた。数は合っていた。帳簿を閉じた。"] * 40,
        ["いつもお世話になっております。", "先日の件につきまして、", "資料をお送りします。"],
    ],
)
@pytest.mark.parametrize("end", ["\n", "\n\n"])
def test_short_lines_that_are_meant_stay(pieces, lines, end):
    assert pieces(end.join(lines), count=1) == [line.strip() for line in lines]


def test_quoted_mail_is_not_divided(pieces):
    assert pieces("> 雨だ。雪だ。\n風だ。嵐だ。", count=99) == ["> 雨だ。雪だ。", "風だ。", "嵐だ。"]


def test_a_few_words_stay_whole(pieces):
    assert pieces("雨が上がった。庭に出た。") == ["雨が上がった。庭に出た。"]


def test_paragraphed_text_is_left_as_it_is(pieces, wall):
    halves = [wall[: wall.index("一方")], wall[wall.index("一方") : wall.index("最後に")], wall[wall.index("最後に") :]]
    assert pieces("\n\n".join(halves)) == halves


def test_a_wall_under_a_title_is_divided(pieces, wall):
    assert len(pieces("図書館の話\n\n" + wall)) > 3


def test_keep_makes_every_line_break_a_break(pieces, wall):
    assert pieces(wrap(wall, 30), line_breaks="keep", count=1) == wrap(wall, 30).split("\n")


def test_ignore_keeps_only_structure(pieces):
    text = "準備\n\n鍋を出す。\n\n\u3000水を入れる。\n・塩\n・砂糖\n火をつける。\n待つ。\n＊＊＊\n皿に盛る。"
    expected = [
        "準備",
        "鍋を出す。\n\n\u3000水を入れる。",
        "・塩",
        "・砂糖",
        "火をつける。\n待つ。",
        "＊＊＊",
        "皿に盛る。",
    ]
    assert pieces(text, line_breaks="ignore", count=1) == expected


def test_a_few_plain_lines_in_a_story_of_indented_ones_stay(pieces):
    lines = ["\u3000男は筆を取った。", "「何を書くのですか」"] * 12 + ["明朝参上する。", "門を開けておくこと。"]
    assert pieces("\n".join(lines), count=1) == [line.strip() for line in lines]


def test_loanwords_on_two_lines_are_no_torn_word(pieces):
    lines = ["◆朝の一杯に！\u3000深煎りのスペシャルティ", "イルガチェフェ（エチオピア産）", "酸味が少なく飲みやすい。"]
    assert pieces("\n\n".join(lines), count=1) == lines
