import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from spacy_paraseg.text.tokens import sudachi
from spacy_paraseg.text.tokens.tags import CONTENT, TAGS
from spacy_paraseg.text.tokens.tokens import tokenize

PIECES = ["図書館", "を", "開く", "。", " ", "\n", "……", "1,200", "三つ", "ﾊﾟﾝ", "ID", "number", "𠮷", "\u3000"]


@pytest.fixture(scope="module")
def spacys_tokenizer():
    return spacy.blank("ja", config={"nlp": {"tokenizer": {"split_mode": "C"}}})


def described(text):
    tokens = tokenize(text)
    return list(zip(tokens.starts, tokens.ends, [TAGS[tag] for tag in tokens.tags], tokens.terms, strict=True))


@given(st.lists(st.sampled_from(PIECES)).map("".join))
def test_the_tokens_are_spacys_without_whitespace(spacys_tokenizer, text):
    assert described(text) == [
        (token.idx, token.idx + len(token), token.tag_, token.norm if CONTENT[TAGS.index(token.tag_)] else 0)
        for token in spacys_tokenizer(text)
        if not token.is_space
    ]


def test_chunks_change_no_token(wall, monkeypatch):
    whole = described(wall)
    monkeypatch.setattr(sudachi, "CHUNK_CHARS", 150)
    assert len(list(sudachi.analyse(wall))) > 2
    assert described(wall) == whole


def test_every_tag_of_the_dictionary_has_an_id():
    assert {tag for tag, _ in sudachi.parts_of_speech()} <= set(TAGS)
