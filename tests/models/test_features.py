import numpy as np
import pytest
from spacy_paraseg.models.features.sparse import feature_matrix
from spacy_paraseg.models.sample import Sample, answers_at

from spacy_paraseg.models.features.cues import CUES, hash_cues
from spacy_paraseg.models.features.words import Words, hash_word
from spacy_paraseg.text.view import make_view


def words_of(text, breaks=None):
    view = make_view(text)
    return Words(Sample(view, answers_at(view, breaks)), slice(0, len(view.starts)))


def features(text, sets, gap, breaks=None):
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


def test_a_cue_depends_on_its_own_place_alone():
    cues = hash_cues(words_of("一方、猫は歩く。昨日の猫は走った。一方、犬が来た。"))
    opening, topic = cues[:, CUES.index("start+0")], cues[:, CUES.index("topic-1")]
    assert opening[0] == opening[2] != opening[1]
    assert topic[0] == topic[1] != topic[2]


def test_hashes_fold_widths_and_digits_and_never_change():
    assert hash_word("ＡＩ２０") == hash_word("ai35") != hash_word("ia35")
    assert hash_word("段落") == np.uint64(2250450418711614195)


def test_the_middle_of_a_huge_sentence_is_not_read():
    words = Words(
        *Sample(make_view("雨だ。さて、" + "abcdefghi " * 110_000 + "と書いた。雪だ。")).abridged(slice(0, 3))
    )
    assert words.chars[0] == words.chars[2] == 3
    assert words.chars[1] < 500
    assert words.hashes[[words.first[1], words.stop[1] - 2]].tolist() == [hash_word("さて"), hash_word("た")]
