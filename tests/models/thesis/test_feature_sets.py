import pytest

from spacy_paraseg.models.base import gaps_at
from spacy_paraseg.models.features.words import Words
from spacy_paraseg.models.passages import Passage
from spacy_paraseg.models.thesis.annotations import AnnotatedView
from spacy_paraseg.models.thesis.feature_sets import feature_matrix
from spacy_paraseg.text.view import make_view


def words_of(text, breaks=()):
    view = make_view(text)
    return Words([Passage.of(AnnotatedView(**vars(view), breaks=gaps_at(view, breaks)))])


def features(text, sets, gap, breaks=()):
    return set(feature_matrix(words_of(text, breaks), sets)[[gap]].indices.tolist())


@pytest.mark.parametrize(("name", "reach"), [("1", 1), ("2", 2), ("3", 3)])
def test_word_sets_hold_each_word_once_for_each_position_in_reach(name, reach):
    assert len(features("猫と猫。" * 8, [name], 4)) == 3 * 2 * reach
    assert feature_matrix(words_of("猫と猫。" * 8), [name]).max() == 1


def test_set_4_is_the_two_first_words():
    assert features("猫が歩く。犬が走る。", ["4"], 1) == features("猫は眠る。犬も来た。", ["4"], 1)
    assert features("猫が歩く。犬が走る。", ["4"], 1).isdisjoint(features("犬が歩く。猫が走る。", ["4"], 1))


@pytest.mark.parametrize(("shared", "size"), [(0, 5), (1, 6), (2, 6), (3, 6), (4, 5), (5, 6), (6, 5)])
def test_set_5_codes_shared_nouns_three_ways(shared, size):
    # At least 1, 2, 3, 5; at most 1, 2, 3, 5; and one band.
    nouns = ["猫と", "犬と", "鳥と", "馬と", "牛と", "羊と"]
    assert len(features("".join(nouns) + "歩く。" + "".join(nouns[:shared]) + "走る。", ["5"], 1)) == size


def test_set_6_reads_the_neighbours_answers_and_not_its_own():
    text = "雨だ。" * 6
    assert features(text, ["6"], 2, [6]) == features(text, ["6"], 2, []) == features(text, ["6"], 2, [12])
    assert features(text, ["6"], 2, [3]) != features(text, ["6"], 2, []) != features(text, ["6"], 2, [9])
    assert features(text, ["2", "6"], 2, [12]) != features(text, ["2", "6"], 2, [])
