import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.special import expit
from spacy_paraseg.analysis.hiding import _shapley
from spacy_paraseg.models.sample import Sample

from spacy_paraseg import explain, split
from spacy_paraseg.analysis import network
from spacy_paraseg.analysis.wording import Wording
from spacy_paraseg.models import sample
from spacy_paraseg.models.features.cues import ANCHORS
from spacy_paraseg.models.features.words import Words
from spacy_paraseg.text.view import make_view

SMALL_CONTEXT = {"@architectures": "spacy_paraseg.Context.v1", "width": 16, "depth": 2, "epochs": 40}


def checked(text, **options):
    """The breaks, which must be those of `split`, with weights that add up to its scores."""
    breaks = explain(text, **options)
    assert [(found.start, found.score) for found in breaks] == [(s.start, s.score) for s in split(text, **options)[1:]]
    for found in (found for found in breaks if found.contributions):
        total = sum(contribution.weight for contribution in found.contributions)
        assert total == pytest.approx(found.log_odds, abs=1e-3)
        assert expit(total) == pytest.approx(found.score, abs=5e-4)
    return breaks


@pytest.mark.parametrize("model", ["maxent", "svm", "bert", "hmm"])
def test_the_bundled_models_explain_each_break(wall, articles, model):
    breaks = checked("".join(articles) if model == "hmm" else wall, model=model)
    assert len(breaks) > 1
    assert all(len(found.contributions) > 3 for found in breaks)


@pytest.mark.parametrize("method", ["cohesion", "texttiling", "repetition"])
def test_a_topic_is_explained_by_its_keywords(articles, method):
    breaks = checked("\n\n".join(articles), model="hmm", method=method, count=3)
    assert "「台風」" in breaks[0].reason.partition("ends")[0]


@pytest.mark.parametrize(
    ("kind", "model", "cue"),
    [
        ("maxent", {"features": ["3", "5"]}, "next sentence has the word 「さて」"),
        ("maxent", {"features": ["4"]}, "next sentence has the first word 「さて」"),
        ("maxent", {"features": ["cues"]}, "next sentence opens with 「さて、"),
        ("svm", {"features": ["4"], "calibrated": False}, "next sentence has the first word 「さて」"),
        ("svm", {"features": ["1"], "degree": 2}, "next sentence opens with 「さて、"),
        ("maxent", {"features": ["5"], "context": SMALL_CONTEXT}, "「さて、"),
    ],
)
def test_a_planted_cue_is_named_among_the_strongest(trained, toy_documents, kind, model, cue):
    breaks = checked("".join(toy_documents[0]), model=trained(kind, **model))
    assert len(breaks) == 4
    for found in breaks:
        assert any(cue in c.cue for c in [c for c in found.contributions if c.weight > 0][:3])


def test_each_part_quotes_all_the_words_that_its_cues_read():
    wording = Wording(Words(Sample(make_view("私はさて、雨が来るかもしれないのであります。晴れ。")), slice(0, 2)))
    assert [wording.part(0, anchor).partition("「")[2][:-1] for anchor in ANCHORS] == [
        "私はさて、", "のであります。", "私はさて", "雨が", "はさて、", "私はさて", "しれ",
    ]  # fmt: skip
    assert [wording.part(1, anchor) for anchor in ("start", "topic")] == ["opens with 「晴れ。」", "has no は"]


def test_the_networks_shares_need_little_mending(wall, monkeypatch):
    """With many steps the sum is the integral itself, so a wrong or missing share would show as a difference."""
    usual = {c.cue: c.weight for c in explain(wall)[0].contributions}
    monkeypatch.setattr(network, "_PATH", np.array([0, 1, *np.arange(0.5, 300) / 300], np.float32)[:, None, None])
    monkeypatch.setattr(network, "_mended", lambda weights, total: weights)
    found = explain(wall)[0]
    exact = {c.cue: c.weight for c in found.contributions}
    assert sum(exact.values()) == pytest.approx(found.log_odds, abs=0.02)
    assert usual == pytest.approx(exact, abs=0.15)


def test_a_text_that_is_read_in_runs_adds_up_too(wall, monkeypatch):
    monkeypatch.setattr(sample, "RUN_SENTENCES", 60)
    assert checked(wall * 14, count=8)[-1].start > len(wall) * 10


def test_breaks_that_no_model_chose_say_so():
    breaks = checked("雨だ。\n\n朝は畑に水をまき、昼は市場で野菜を売った。夜は寝た。", max_chars=15, count=4)
    assert [found.reason.split(" of ")[0] for found in breaks] == [
        "the author broke here",
        "max_chars leaves no better place",
        "under the threshold",
    ]
    assert [bool(found.contributions) for found in breaks] == [False, False, True]
    assert "the text here is short enough to stay one paragraph" in [
        contribution.cue for contribution in breaks[2].contributions
    ]


def test_shapley_values_worked_out_on_paper():
    # The first part adds 1 alone, and the two add 4 more together.
    shown = np.array([[False, False], [False, True], [True, False], [True, True]])
    assert (_shapley(shown) @ [0, 0, 1, 5]).tolist() == [3, 2]


PIECES = [
    "雨が降る。",
    "さて、",
    "「はい」",
    "。",
    "\n",
    "\r\n\r\n",
    " ",
    "Hi there. ",
    "👨‍👩‍👧",
    "は",
    "ﾊﾟ",
    "\0",
    "\ud800",
    "…",
]


@settings(max_examples=60)
@given(
    st.lists(st.sampled_from(PIECES), max_size=14).map("".join),
    st.sampled_from([{"count": 9}, {"max_chars": 6}, {"model": "hmm", "count": 3}]),
)
def test_any_text_is_explained(text, options):
    checked(text, **options)
