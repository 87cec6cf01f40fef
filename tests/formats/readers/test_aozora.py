import pytest

from spacy_paraseg import split


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("彼は〔e'tranger〕だ。", "彼はétrangerだ。"),
        ("〔C'est l'e'te', Franc,ois〕", "C'est l'été, François"),
        ("〔GLU:CK, Stras&e, OE&uvre, amicitiae&, ?@Sen~or?〕", "GLÜCK, Straße, Œuvre, amicitiæ, ¿Señor?"),
        ("〔Cafe'《カフェ》［＃「〔Cafe'〕」は底本では「Cafe」］〕へ。", "Caféへ。"),
        ("〔叢書1〕と〔music, art〕とcafe'。", "〔叢書1〕と〔music, art〕とcafe'。"),
        ("牛酪［＃割り注］バター［＃割り注終わり］を塗る。", "牛酪（バター）を塗る。"),
        ("牛酪（［＃割り注］バター［＃割り注終わり］）を塗る。", "牛酪（バター）を塗る。"),
        ("牛酪［＃ここから割り注］（バター）［＃ここで割り注終わり］を塗る。", "牛酪（バター）を塗る。"),
        ("（境［＃割り注］東は川［＃改行］西は山［＃割り注終わり］）", "（境（東は川 西は山））"),
    ],
)
def test_accents_are_composed_and_a_gloss_is_bracketed(source, text):
    assert [segment.text for segment in split(source, format="aozora")] == [text]
