import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.special import expit

from spacy_paraseg import explain, split
from spacy_paraseg.analysis import gradients
from spacy_paraseg.analysis.descriptions import Describer
from spacy_paraseg.analysis.shapley import _shapley_matrix
from spacy_paraseg.models import passages
from spacy_paraseg.models.features import measures
from spacy_paraseg.models.features.cues import ANCHORS
from spacy_paraseg.models.features.shifts import Shifts
from spacy_paraseg.models.passages import Passage
from spacy_paraseg.text.view import make_view

NETWORK = {"@architectures": "spacy_paraseg.SentenceNetwork.v1"}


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
        ("maxent", {"features": ["4"], "context": NETWORK}, "next sentence opens with 「さて、"),
        ("maxent", {"context": NETWORK | {"width": 16, "depth": 2}}, "「さて、"),
    ],
)
def test_a_planted_cue_is_named_among_the_strongest(trained, toy_documents, kind, model, cue):
    breaks = checked("".join(toy_documents[0]), model=trained(kind, **model), count=5)
    assert len(breaks) == 4
    for found in breaks:
        assert any(cue in c.cue for c in [c for c in found.contributions if c.weight > 0][:3])


def test_each_part_quotes_all_the_words_that_its_cues_read():
    describer = Describer(Passage.of(make_view("私はさて、雨が来るかもしれないのであります。晴れ。")))
    assert [describer.part(0, anchor).partition("「")[2][:-1] for anchor in ANCHORS] == [
        "私はさて、", "のであります。", "私はさて", "雨が", "はさて、", "私はさて", "しれ",
    ]  # fmt: skip
    assert [describer.part(1, anchor) for anchor in ("start", "topic")] == ["opens with 「晴れ。」", "has no は"]


def test_the_networks_attributions_need_little_rescaling(wall, monkeypatch):
    """With many steps the sum is the integral itself, so a wrong or missing share would show as a difference."""
    usual = {c.cue: c.weight for c in explain(wall)[0].contributions}
    monkeypatch.setattr(gradients, "_PATH", np.array([0, 1, *np.arange(0.5, 300) / 300], np.float32)[:, None, None])
    monkeypatch.setattr(gradients, "_rescaled_to", lambda weights, total: weights)
    found = explain(wall)[0]
    exact = {c.cue: c.weight for c in found.contributions}
    assert sum(exact.values()) == pytest.approx(found.log_odds, abs=0.02)
    assert usual == pytest.approx(exact, abs=0.15)


@pytest.mark.parametrize(
    ("owner", "function", "columns", "cue"),
    [
        (measures, "_length_and_position", slice(2), "characters"),
        (measures, "_length_and_position", slice(2, None), "place in the text"),
        (measures, "_repetition", slice(None), "repetition nearby"),
        (measures, "_parallelism", slice(None), "open or end like"),
        (Shifts, "measures", slice(None), "subject shifts"),
    ],
)
def test_each_measure_is_attributed_to_its_own_kind(wall, monkeypatch, owner, function, columns, cue):
    """A measure that is the same in every sentence adds nothing, so its kind's cue goes, and no other."""
    cues = ["characters", "place in the text", "parts of speech", "repetition nearby", "open or end like"]
    cues += ["subject shifts", "the subject of the"]
    compute = getattr(owner, function)

    def constant(*arguments):
        result = compute(*arguments)
        for matrix in result if isinstance(result, list) else [result]:
            matrix[:, columns] = 0
        return result

    monkeypatch.setattr(owner, function, constant)
    named = "\n".join(c.cue for found in checked(wall, count=4) for c in found.contributions)
    assert [other for other in cues if other not in named] == [cue]


def test_a_text_that_is_read_in_passages_adds_up_too(wall, monkeypatch):
    monkeypatch.setattr(passages, "PASSAGE_SENTENCES", 60)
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
    assert (_shapley_matrix(shown) @ [0, 0, 1, 5]).tolist() == [3, 2]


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
