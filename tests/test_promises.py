"""The promises, on arbitrary Unicode."""

import pytest
import regex
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_paraseg import load, split
from spacy_paraseg.formats.writers.plain import write_text
from spacy_paraseg.splitter import Splitter

FRAGMENTS = [
    *'。．.！？、「」『』（）"・ \u3000\t\n\r\f\x85\u2028\u3099\u200d\ufeff\0…ﾟ´の1a',
    *[
        "\n\n",
        "\r\n",
        "雨が降った。",
        "温\n度を保つ",
        "と言った",
        "- 1 -",
        "山田：",
        "👨\u200d👩\u200d👧",
        "https://a.b/c?d",
        "\ufdfa",
    ],
]


def texts(characters):
    return st.lists(st.sampled_from(FRAGMENTS) | st.text(characters, max_size=4), max_size=40).map("".join)


ANY_TEXT = texts(st.characters())
UTF8_TEXT = texts(st.characters(codec="utf-8"))
SENTENCES = st.lists(
    st.sampled_from(["雨が降った。", "本当か？", "倉庫の在庫を数えた。", "しかし、数は合わない。"]),
    min_size=1,
    max_size=8,
)
LINE_BREAKS = st.sampled_from(["auto", "keep", "ignore"])
SETTINGS = st.one_of(
    st.fixed_dictionaries(
        {"line_breaks": LINE_BREAKS},
        optional={"max_chars": st.integers(5, 40), "min_chars": st.integers(0, 5), name: values},
    )
    for name, values in (("count", st.integers(1, 50)), ("density", st.floats(0.01, 50)))
)
MODELS = st.sampled_from(
    [
        {},
        {},
        {"topics": True},
        *({"model": "hmm", "method": m} for m in ("default", "cohesion", "texttiling", "repetition")),
    ]
)


@settings(max_examples=1000)
@given(ANY_TEXT, SETTINGS, MODELS)
def test_nothing_is_lost_and_the_result_repeats(pieces, text, chosen, model):
    options = chosen | model
    assert pieces(text, **options) == pieces(text, **options)
    assert all(segment.score is None or 0 <= segment.score <= 1 for segment in split(text, **options))


@settings(max_examples=400)
@given(ANY_TEXT, st.integers(1, 30), LINE_BREAKS, MODELS)
def test_max_chars_is_a_hard_limit(pieces, text, max_chars, line_breaks, model):
    found = pieces(text, max_chars=max_chars, count=1, line_breaks=line_breaks, **model)
    assert all(len(piece) <= max_chars for piece in found)


@settings(max_examples=400)
@given(UTF8_TEXT, st.sampled_from([1, 5, 999]))
def test_no_break_falls_inside_a_grapheme_that_fits(text, room):
    graphemes = list(regex.finditer(r"\X", text))
    edges, longest = {grapheme.start() for grapheme in graphemes}, max((len(g[0]) for g in graphemes), default=0)
    for segment in split(text, count=99, max_chars=longest + room)[1:]:
        assert segment.start in edges or text[segment.start - 1].isspace()


@given(
    st.lists(SENTENCES.map("".join), min_size=1, max_size=6), st.sampled_from(["\n\n", "\n\u3000", "\r\n\r\n", "\n"])
)
def test_the_authors_paragraphs_are_never_merged(pieces, paragraphs, separator):
    assert pieces(separator.join(paragraphs), count=1) == paragraphs


@given(SENTENCES, SENTENCES, SENTENCES, st.sampled_from(["「」", "『』", "（）", "“”"]))
def test_no_break_falls_inside_a_quotation(pieces, before, inside, after, brackets):
    quotation = brackets[0] + "".join(inside) + brackets[1]
    assert any(quotation in piece for piece in pieces("".join([*before, quotation, *after]), count=99))


@given(SENTENCES, st.integers(1, 10), st.sampled_from(["maxent", "hmm"]))
def test_count_is_met_as_nearly_as_the_text_allows(pieces, sentences, count, model):
    assert len(pieces("".join(sentences), model=model, count=count, min_chars=20)) == min(count, len(sentences))


@settings(max_examples=300)
@given(UTF8_TEXT, SETTINGS, st.sampled_from([None, "blank", "indent"]))
def test_written_text_differs_only_in_whitespace(text, options, style):
    division = Splitter("maxent", topics=style is None, **options).divide(text)
    assert "".join(write_text(division, style).split()) == "".join(text.split())


@pytest.fixture(scope="module", params=[None, 3, 12])
def limited(request):
    return load(max_chars=request.param), request.param


@settings(max_examples=300)
@given(UTF8_TEXT)
def test_a_pipeline_is_lossless_and_keeps_the_limit(limited, text):
    nlp, max_chars = limited
    doc = nlp(text)
    assert doc.text == text
    for spans in (doc._.paragraphs, doc._.para_sents):
        assert [token.i for span in spans for token in span if not token.is_space] == [
            t.i for t in doc if not t.is_space
        ]
    assert all(0 < len(span.text.strip()) <= (max_chars or len(text)) for span in doc._.paragraphs)


@pytest.fixture(scope="module", params=[{}, {"max_chars": 12}, {"count": 3, "line_breaks": "ignore"}])
def both_orders(request):
    first, last = load(topics=True), load()
    last.add_pipe("para_hmm")
    for nlp in (first, last):
        pipe = nlp.get_pipe("para_hmm")
        pipe.engine = pipe.engine.overridden(**request.param)
    return first, last


@settings(max_examples=150)
@given(UTF8_TEXT)
def test_topics_start_paragraphs_and_are_the_same_in_either_order(both_orders, text):
    found = []
    for doc in (nlp(text) for nlp in both_orders):
        assert {topic.start for topic in doc._.topics} <= {paragraph.start for paragraph in doc._.paragraphs}
        assert "".join("".join(topic.text.split()) for topic in doc._.topics) == "".join(text.split())
        assert len(doc._.topic_states) == len(doc._.para_sents)
        found.append([(topic.start, topic.end, topic._.topic_state, topic._.keywords) for topic in doc._.topics])
    assert found[0] == found[1]
