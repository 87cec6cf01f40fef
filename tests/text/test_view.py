import numpy as np
import pytest

from spacy_paraseg.settings import MAX_DOCUMENT_CHARS
from spacy_paraseg.text.hints import Hints
from spacy_paraseg.text.tokens.sudachi import parts_of_speech
from spacy_paraseg.text.tokens.tags import TAGS
from spacy_paraseg.text.tokens.tokens import tokenize
from spacy_paraseg.text.view import make_view


def source_starts(view):
    return view.clean.to_source(view.starts).tolist()


def test_the_offset_map_points_at_the_same_characters():
    source = " \r\nこの装置は室内の温\r\n度を一定に保つために\r\n使われる。\r\n\r\n\u3000点検する。 "
    clean = make_view(source).clean
    assert clean.text == "この装置は室内の温度を一定に保つために使われる。\n点検する。"
    visible = np.array([at for at, character in enumerate(clean.text) if character != "\n"])
    assert [source[at] for at in clean.to_source(visible)] == [clean.text[at] for at in visible]
    assert clean.from_source(clean.to_source(visible)).tolist() == visible.tolist()


def test_a_word_torn_by_a_wrap_is_one_token():
    view = make_view("この装置は室内の温\n度を一定に保つために\n使われる。")
    assert "温度" in [
        view.clean.text[start:end] for start, end in zip(view.tokens.starts, view.tokens.ends, strict=True)
    ]


def test_hints_allow_forbid_and_add_evidence():
    view = make_view(
        "  雨だ。雪だ。風だ。晴れです曇りです",
        hints=Hints(starts=[15], protected=[(5, 11)], evidence={13: 1.0, 15: 2.0}),
    )
    assert source_starts(view) == [2, 5, 11, 15]
    assert view.forced.tolist() == [True, False, False, False]
    assert (view.evidence - view.evidence[0]).tolist() == [0, 0, 0, 2]


def test_given_sentences_replace_the_rules():
    assert source_starts(make_view("「雨だ。雪だ。」風だ。嵐だ。", sentence_starts=[0, 4])) == [0, 4]


def test_a_document_over_the_limit_is_refused():
    with pytest.raises(ValueError, match="limit of 20,000,000"):
        make_view("あ" * (MAX_DOCUMENT_CHARS + 1))


def test_every_tag_of_the_dictionary_is_known():
    assert {tag for tag, _ in parts_of_speech()} <= set(TAGS)


@pytest.mark.parametrize(
    "text", ["倉庫の在庫を数えた。" * 1700, "𠮷" * 12300, "\ufdfa" * 3000, "あ\ud800い……"], ids=range(4)
)
def test_tokens_cover_text_past_sudachis_limits(pieces, text):
    tokens = tokenize(text)
    assert "".join(text[start:end] for start, end in zip(tokens.starts, tokens.ends, strict=True)) == text
    assert "".join(pieces(text)) == text


def test_a_break_that_a_wrap_makes_by_chance_is_no_sign_that_the_author_made_paragraphs():
    text = "倉庫の在庫を数えた。" * 24 + "「合わない」と言った。" + "帳簿をもう一度見た。" * 24
    view = make_view("\n".join(text[at : at + 24] for at in range(0, len(text), 24)))
    assert view.forced.sum() == 2
    assert not view.evidence.any()


def test_the_evidence_against_dividing_a_short_text_fades_smoothly_with_its_length():
    evidence = np.array([make_view("雨だ。" + "あ" * length + "。").evidence[-1] for length in range(1, 400)])
    assert evidence[0] < 0 == evidence[-1]
    assert 0 <= np.diff(evidence).min() <= np.diff(evidence).max() < 0.1
