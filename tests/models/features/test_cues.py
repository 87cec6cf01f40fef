from spacy_paraseg.models.features.cues import CUES, hash_cues
from spacy_paraseg.models.features.words import Words
from spacy_paraseg.models.passages import Passage
from spacy_paraseg.text.view import make_view


def words_of(text):
    return Words([Passage.of(make_view(text))])


def test_a_cue_depends_on_its_own_place_alone():
    cues = hash_cues(words_of("一方、猫は歩く。昨日の猫は走った。一方、犬が来た。"))
    opening, topic = cues[:, CUES.index("start+0")], cues[:, CUES.index("topic-1")]
    assert opening[0] == opening[2] != opening[1]
    assert topic[0] == topic[1] != topic[2]
