import json
from types import SimpleNamespace

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_paraseg import load, split
from spacy_paraseg.decode import segments

TEXTS = st.lists(
    st.sampled_from(
        [
            "雨が降った。",
            "𠮷田さんと出かけ、",
            "\n\n",
            " " * 9,
            "「待て。急ぐな。」",
            "abc def ",
            "図書館の本を貸し出します",
        ]
    ),
    max_size=25,
).map("".join)


@settings(max_examples=200)
@given(TEXTS, st.integers(8, 90), st.sampled_from([{}, {"count": 1}, {"model": "hmm"}, {"max_chars": 12}]))
def test_max_tokens_is_a_hard_limit(pieces, tokenizer_file, count_tokens, text, limit, options):
    found = pieces(text, max_tokens=limit, tokenizer=tokenizer_file, **options)
    assert all(count_tokens(piece) <= limit and len(piece) <= options.get("max_chars", 999) for piece in found)


@given(TEXTS, st.integers(2, 60))
def test_it_holds_where_a_whole_has_more_tokens_than_its_parts(pieces, text, limit):
    def count(piece):
        return len(piece) + len(piece) ** 2 // 10

    assert all(count(piece) <= limit for piece in pieces(text, max_tokens=limit, tokenizer=count, count=1))


def test_a_tokenizer_that_defeats_the_estimate_takes_only_a_few_searches(pieces, wall, monkeypatch):
    searches, search = [], segments._search
    monkeypatch.setattr(segments, "_search", lambda *arguments: searches.append(1) or search(*arguments))
    assert max(map(len, pieces(wall * 60, max_tokens=256, tokenizer=lambda text: len(text) // 4, count=1))) < 1028
    assert len(searches) <= 5


def test_a_pipeline_keeps_the_limit_inside_a_long_word(tokenizer_file, count_tokens):
    doc = load(max_tokens=12, tokenizer=str(tokenizer_file))("私は" + "アンチディス" * 5 + "が好きだ。")
    assert max(count_tokens(span.text) for span in doc._.paragraphs) <= 12


@pytest.mark.parametrize("model", ["maxent", "hmm"])
def test_counting_characters_gives_what_max_chars_does(pieces, wall, model):
    text = wall.replace("まず", "\n\nまず")
    assert pieces(text, model=model, max_tokens=90, tokenizer=len) == pieces(text, model=model, max_chars=90)


def test_each_kind_of_tokenizer_counts_alike(pieces, command, wall, tokenizer_file, count_tokens, tmp_path):
    from tokenizers import Tokenizer

    wanted, own = pieces(wall, max_tokens=50, tokenizer=count_tokens), Tokenizer.from_file(str(tokenizer_file))
    assert wanted != pieces(wall)
    for tokenizer in (
        tokenizer_file.parent,
        own,
        SimpleNamespace(tokenizer=own),
        lambda t: {"input_ids": [0] * count_tokens(t)},
    ):
        assert pieces(wall, max_tokens=50, tokenizer=tokenizer) == wanted
    assert own.truncation
    load(max_tokens=50, tokenizer=str(tokenizer_file)).to_disk(tmp_path / "saved")
    assert [span.text for span in spacy.load(tmp_path / "saved")(wall)._.paragraphs] == wanted
    output = command("split", "--max-tokens", 50, "--tokenizer", tokenizer_file, "--to", "jsonl", stdin=wall.encode())[
        1
    ]
    assert [paragraph["text"] for paragraph in json.loads(output)["paragraphs"]] == wanted


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"max_tokens": 9}, "go together"),
        ({"max_tokens": 0, "tokenizer": len}, "max_tokens"),
        ({"max_tokens": 2, "tokenizer": lambda text: len(text) + 2}, "above 2"),
        ({"max_tokens": 9, "tokenizer": 3}, "tokenizer must be"),
        ({"max_tokens": 9, "tokenizer": "./nowhere"}, "nowhere"),
    ],
)
def test_impossible_settings_are_named(options, cause):
    with pytest.raises(ValueError, match=cause):
        split("", **options)
