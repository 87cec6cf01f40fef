import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_paraseg.models.bert.architecture import make_bert
from spacy_paraseg.models.bert.pieces import ABSENT, to_pieces, trim_vocabulary

CONFIG = make_bert(head_pieces=4, tail_pieces=2).settings


def spelled(tokenizer, sentence):
    (row,) = to_pieces(tokenizer, [sentence], CONFIG)
    return tokenizer.convert_ids_to_tokens(row[row != ABSENT].tolist())


@pytest.mark.parametrize("middle", [3, 10_000])
def test_a_long_sentence_keeps_its_two_ends(tokenizers, middle):
    assert "".join(spelled(tokenizers["unigram"], "猫が庭で" + "森" * middle + "く。")) == "猫が庭でく。"


def test_an_unknown_first_word_keeps_its_place(tokenizers):
    assert spelled(tokenizers["word piece"], "龍、猫") == ["[UNK]", "、", "猫"]


def test_layout_and_the_style_of_marks_make_no_difference(tokenizers):
    assert spelled(tokenizers["unigram"], "　さて，猫．\n") == ["さて", "、", "猫", "。"]


@pytest.mark.parametrize(("kind", "literal"), [("unigram", "</s>"), ("unigram", "<s>"), ("word piece", "[SEP]")])
def test_text_never_becomes_a_special_token(tokenizers, kind, literal):
    tokenizer = tokenizers[kind]
    assert literal in tokenizer.tokenize(f"猫{literal}")
    assert literal not in spelled(tokenizer, f"猫{literal}")


@given(st.lists(st.text(st.characters(), max_size=20) | st.just("\ud800"), min_size=1, max_size=4))
def test_any_sentence_has_a_piece_and_its_pieces_come_first(tokenizers, sentences):
    for tokenizer in tokenizers.values():
        present = to_pieces(tokenizer, sentences, CONFIG) != ABSENT
        assert present[:, 0].all()
        assert (present[:, :-1] >= present[:, 1:]).all()


def test_trimming_keeps_letters_and_used_pieces_and_drops_foreign_ones_first(tokenizers):
    whole, sentence = tokenizers["unigram"], "さて、猫。"
    used = to_pieces(whole, [sentence], CONFIG)
    for dropped in ({"спасибо", "é", "図書館"}, {"é"}):
        trimmed, kept = trim_vocabulary(whole, used, len(whole) - len(dropped))
        assert whole.get_vocab().keys() - trimmed.get_vocab().keys() == dropped
        assert trimmed.convert_ids_to_tokens(range(len(kept))) == whole.convert_ids_to_tokens(kept.tolist())
        assert spelled(trimmed, sentence + "é") == [*spelled(whole, sentence), "<unk>"]


def test_other_vocabularies_are_left_whole(tokenizers):
    used = np.zeros((1, 1), np.int32)
    assert trim_vocabulary(tokenizers["word piece"], used, 10) is None
    assert trim_vocabulary(tokenizers["unigram"], used, 1000) is None
