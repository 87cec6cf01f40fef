import pytest


def test_a_long_sentence_is_cut_after_a_comma(pieces):
    text = "朝は畑に水をまき、昼は市場で野菜を売り、夜は帳簿をつけてから眠った。"
    assert pieces(text, max_chars=20) == ["朝は畑に水をまき、昼は市場で野菜を売り、", "夜は帳簿をつけてから眠った。"]


def test_a_full_stop_inside_a_quotation_comes_before_a_comma(pieces):
    assert (
        pieces("彼は、「今日は、休みです。明日、来てください」と言った。", max_chars=20)[0]
        == "彼は、「今日は、休みです。"
    )


def test_without_commas_the_cut_is_between_phrases(pieces):
    assert pieces("古い倉庫の在庫を丁寧に数え直しました。", max_chars=12) == [
        "古い倉庫の在庫を",
        "丁寧に数え直しました。",
    ]


@pytest.mark.parametrize("text", ["ら" * 500, "ア" * 500, "か\u3099" * 250], ids=["words", "one token", "combining"])
def test_the_limit_holds_with_nowhere_to_cut(pieces, text):
    result = pieces(text, max_chars=51)
    assert max(map(len, result)) <= 51
    assert not any(piece.startswith("\u3099") for piece in result)


@pytest.mark.parametrize("max_chars", range(5, 17))
def test_wide_characters_stay_whole(pieces, max_chars):
    family = "👨\u200d👩\u200d👧"
    result = pieces(f"𠮷田さんと{family}で出かけた。  ﾊﾟﾝを㈱の売店で買った。", max_chars=max_chars)
    assert max(map(len, result)) <= max_chars
    assert any(family in piece for piece in result)
    assert not any(piece[0] in "ﾟ。" for piece in result)


def test_unpunctuated_speech_is_cut_where_a_sentence_ends(pieces):
    text = "まず予算の話です今年は広告費を減らします残りは研修に回します"
    text += "次に採用の話です春に三人を迎えます面接は来月から始めます"
    assert all(piece.endswith(("です", "ます")) for piece in pieces(text, max_chars=35))


def test_flags_stay_whole(pieces):
    assert set(pieces("🇯🇵" * 5000, max_chars=3)) == {"🇯🇵"}


def test_the_limit_counts_layout(pieces):
    assert max(map(len, pieces("この装置は室内の温\r\n度を一定に保つために\r\n使われる。", max_chars=25))) <= 25
