"""Characters that can't be seen, and look-alikes, must give the results of the clean text."""

import re
import sys
import unicodedata

import pytest
import regex
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_paraseg import load, render, split
from spacy_paraseg.text.layout.clean import clean

INVISIBLE = "\u200b\ufeff\u2060\xad\u200c\u200d\u200e\u200f\u202a\u202c\u2066\ufe00\ufe0f\U000e0100\x00"
KANGXI = {ord(unicodedata.normalize("NFKC", chr(code))): code for code in range(0x2F00, 0x2FD6)}
COMPATIBILITY = {ord(unicodedata.normalize("NFC", chr(code))): code for code in range(0xF900, 0xFA6E)}
DISGUISES = {
    "kangxi": lambda text: text.translate(KANGXI),
    "supplement": lambda text: text.replace("長", "⻑"),
    "compatibility": lambda text: text.translate(COMPATIBILITY),
    "decomposed": lambda text: unicodedata.normalize("NFD", text),
    "vertical": lambda text: text.translate(str.maketrans("「」。", "﹁﹂︒")),
    "after stops": lambda text: text.replace("。", "。\u200b"),
    "everywhere": lambda text: "\ufeff" + "\u2060".join(text),
}
LAYOUTS = {
    "one line": lambda text: text,
    "wrapped": lambda text: "\n".join(text[at : at + 24] for at in range(0, len(text), 24)),
    "paragraphs": lambda text: text.replace("。また", "。\n\n\u3000また"),
    "no marks": lambda text: re.sub("[。、]", "", text),
    "spaced": " ".join,
}


def visible(text):
    return "".join(clean(text, "keep").text.split())


def results(segments):
    return [(visible(segment.text), segment.score, segment.keywords) for segment in segments]


@settings(max_examples=25)
@given(st.data(), st.sampled_from(list(LAYOUTS.values())))
def test_characters_that_cant_be_seen_move_no_break(pieces, wall, data, layout):
    text = layout(wall)
    edges = [0, len(text), *(mark.end() for mark in re.finditer("[。\n]", text))]
    places = st.sampled_from(edges) | st.integers(0, len(text))
    added = data.draw(st.dictionaries(places, st.text(INVISIBLE, min_size=1, max_size=2), min_size=1, max_size=30))
    noisy = "".join(added.get(at, "") + character for at, character in enumerate([*text, ""]))
    assert results(split(noisy, topics=True)) == results(split(text, topics=True))
    assert len(pieces(noisy, count=99)) == len(pieces(text, count=99))
    assert "".join(render(noisy, to="text").split()) == "".join(noisy.split())
    for to in ("markdown", "html"):
        written = render(noisy, to=to)
        assert re.findall(f"[{INVISIBLE}]", written) == re.findall(f"[{INVISIBLE}]", noisy)


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
@pytest.mark.parametrize("disguise", DISGUISES.values(), ids=DISGUISES)
def test_a_disguised_text_is_divided_and_written_as_the_clean_one(wall, disguise, layout):
    text = layout(wall)
    assert disguise(text) != text or "。" not in text
    assert results(split(disguise(text), topics=True)) == results(split(text, topics=True))
    assert "".join(render(disguise(text), to="text").split()) == "".join(disguise(text).split())


@pytest.fixture(scope="module", params=["ours", "spaCy's"])
def nlp(request):
    if request.param == "ours":
        return load(topics=True)
    blank = spacy.blank("ja")
    blank.add_pipe("para_hmm")
    blank.add_pipe("para_maxent")
    return blank


@pytest.mark.parametrize(
    "disguise", [*DISGUISES.values(), *(lambda text, mark=mark: text.replace("。", "。" + mark) for mark in INVISIBLE)]
)
def test_a_pipeline_gives_the_clean_texts_breaks_and_keywords(nlp, wall, disguise):
    doc = nlp(disguise(wall))
    assert [visible(span.text) for span in doc._.paragraphs] == [segment.text for segment in split(wall, topics=True)]
    assert [topic._.keywords for topic in doc._.topics] == [topic.keywords for topic in split(wall, model="hmm")]


@pytest.mark.parametrize("mark", INVISIBLE)
def test_our_tokenizer_lets_a_quotation_start_after_one(mark):
    doc = load(count=9)(f"戸が開いた。{mark}「誰だ」と聞いた。")
    assert [visible(span.text) for span in doc._.paragraphs] == ["戸が開いた。", "「誰だ」と聞いた。"]


def test_every_default_ignorable_character_is_removed():
    every = "".join(map(chr, range(sys.maxunicode + 1)))
    assert clean("雨" + "".join(regex.findall(r"\p{DI}", every)) + "だ", "auto").text == "雨だ"


def test_radicals_become_the_forms_that_japanese_uses():
    assert clean("神⼾の⿊い⻲と⻘い⻯、⻄の⻑い⻭", "auto").text == "神戸の黒い亀と青い竜、西の長い歯"


def test_an_invisible_character_stays_on_its_line(pieces):
    assert pieces("\ufeff\n雨だ。\u200b\n\n\u200e雪だ。\n\u200b\n風だ。") == [
        "\ufeff\n雨だ。\u200b",
        "\u200e雪だ。\n\u200b",
        "風だ。",
    ]


def test_a_markdown_paragraph_that_cant_be_seen_stays_a_paragraph():
    text = "雨だ。\n\n\u200b\n\n\u200b雪だ。\n\n# 見\u200b出し\n"
    assert render(text, format="markdown", to="markdown") == text


def test_a_language_with_no_tagger(wall):
    nlp = spacy.blank("en")
    nlp.add_pipe("para_maxent", config={"count": 9})
    doc = nlp("It rained. \u200b We stayed in. \u200b")
    assert [visible(span.text) for span in doc._.paragraphs] == ["Itrained.", "Westayedin."]


def test_a_cut_strands_no_bracket_across_an_invisible_character(pieces):
    assert pieces("係員は「\u200b少しお待ちください」と言った。", max_chars=6)[0] == "係員は"
