import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_paraseg.formats.encoding import decode
from spacy_paraseg.formats.registry import FORMATS


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932", "euc_jp"])
@pytest.mark.parametrize("text", ["最終答申について", "雨だ。", "ﾃｽﾄです", "データ"])
def test_a_few_kana_settle_the_encoding(text, encoding):
    assert decode(text.encode(encoding), strict=True) == text


@pytest.mark.parametrize("encoding", ["cp932", "euc_jp"])
@given(st.integers(0, 500), st.integers(3, 30))
def test_an_excerpt_is_right_or_refused(wall, encoding, start, length):
    text = wall[start % (len(wall) - length) :][:length]
    try:
        assert decode(text.encode(encoding)) == text
    except ValueError as error:
        assert str(error).startswith("not ")


@pytest.mark.parametrize(
    "data",
    ["最終答申".encode("euc_jp"), "ｱｲ､ｳｴｵ".encode("cp932"), "最终报告书".encode("gbk"), "résumés".encode("latin_1")],
)
def test_an_ambiguous_encoding_is_refused(data):
    with pytest.raises(ValueError, match="--encoding"):
        decode(data)


def test_an_unconfirmed_guess_is_read_unless_strict():
    data = "会議資料".encode("cp932")
    assert decode(data) == "会議資料"
    with pytest.raises(ValueError, match="--encoding"):
        decode(data, strict=True)


@pytest.mark.parametrize("encoding", [None, "utf8"])
def test_whisper_tokens_may_hold_parts_of_characters(encoding):
    tokens = b",".join(b'{"text": "%c"}' % byte for byte in "薔薇".encode())
    data = '{"transcription": [{"text": "薔薇", "tokens": [%s]}]}'.encode() % tokens
    (segment,) = json.loads(FORMATS["whisper"].decode(data, encoding))["transcription"]
    assert segment == {"text": "薔薇", "tokens": [{"text": chr(0xDC00 + byte)} for byte in "薔薇".encode()]}
    assert FORMATS["whisper"].read(data).text == "薔薇"
