from types import SimpleNamespace

import pytest
from scipy.stats import binomtest

from spacy_paraseg.corpora.document import Document, Section
from spacy_paraseg.evaluation.report import evaluate
from spacy_paraseg.evaluation.significance import sign_test

FOURS = Document([Section(["雨だ。" * 4] * 3)])


def model(find_starts, states=(0, 0, 0, 0)):
    def divide(text):
        segments = [SimpleNamespace(start=at, state=states[i]) for i, at in enumerate([0, *find_starts(text)])]
        return SimpleNamespace(paragraphs=segments, topics=segments)

    return SimpleNamespace(divide_many=lambda sources: (divide(text) for text, _ in sources))


@pytest.mark.parametrize(("wins", "losses"), [(8, 2), (0, 3), (3, 0), (5200, 5000)])
def test_the_sign_test_is_the_binomial_tail(wins, losses):
    assert sign_test(wins, losses) == pytest.approx(binomtest(wins, wins + losses, alternative="greater").pvalue)


def test_baselines_and_a_comparison_worked_out_on_paper():
    report = evaluate([FOURS] * 5, {"a": model(lambda _: [9, 24]), "b": model(lambda _: [12, 24])}, "paragraphs")
    assert (report["gaps"], report["breaks"]) == (55, 10)
    assert report["baselines"]["never"]["accuracy"] == pytest.approx(9 / 11)
    assert report["baselines"]["even"]["mcc"] == 1
    (comparison,) = report["comparisons"]
    assert comparison["sign_test"] == pytest.approx({"wins": 10, "losses": 0, "p_better": 2**-10, "p_worse": 1})
    assert comparison["differences"]["f"] == 0.5
    assert comparison["intervals"]["f"] == [0.5, 0.5]


def test_the_interval_is_over_documents():
    # The second model is better on one document in ten, which 35% of the resamples lack and 7% have three times.
    documents = [FOURS] * 9 + [Document([Section(["雪だ。" * 4] * 3)])]
    models = {"a": model(lambda _: []), "b": model(lambda text: [12, 24] if "雪" in text else [])}
    assert evaluate(documents, models, "paragraphs")["comparisons"][0]["intervals"]["recall"] == pytest.approx([0, 0.3])
    assert evaluate(documents[-4:], models, "paragraphs")["comparisons"][0]["intervals"] is None


def test_states_are_matched_with_genres_on_the_other_documents():
    def document(*genres):
        return Document([Section(["雨だ。" * 4], genre) for genre in genres])

    models = {"hmm": model(lambda _: [12], states=(7, 3))}
    report = evaluate([document("天気", "料理")] * 3 + [document("天気", "野球")], models, "topics")
    assert report["models"]["hmm"]["genre_rate"] == 7 / 8
    assert (
        evaluate([document("天気", "料理"), document("料理", "天気")], models, "topics")["models"]["hmm"]["genre_rate"]
        == 0
    )
    assert "genre_rate" not in evaluate([document("", "")] * 2, models, "topics")["models"]["hmm"]


def test_states_can_be_matched_on_training_documents():
    same, swapped = (Document([Section(["雨だ。" * 4], genre) for genre in order]) for order in ("ab", "ba"))
    models = {"hmm": model(lambda _: [12], states=(7, 3))}
    assert evaluate([same] * 3 + [swapped], models, "topics", [swapped])["models"]["hmm"]["genre_rate"] == 1 / 4
