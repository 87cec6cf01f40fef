import numpy as np
import pytest

from spacy_paraseg import split
from spacy_paraseg.models import passages
from spacy_paraseg.models.features.shifts import SHIFT_MEASURES, Shifts
from spacy_paraseg.models.features.words import Words, hash_word
from spacy_paraseg.splitter import Splitter
from spacy_paraseg.text.view import make_view


def test_the_middle_of_a_huge_sentence_is_not_read():
    view = make_view("雨だ。さて、" + "abcdefghi " * 110_000 + "と書いた。雪だ。")
    words = Words([passages.Passage.of(view).abridged()])
    assert words.chars[0] == words.chars[2] == 3
    assert words.chars[1] < 500
    assert words.hashes[[words.first[1], words.stop[1] - 2]].tolist() == [hash_word("さて"), hash_word("た")]


@pytest.mark.parametrize("model", ["maxent", "svm"])
def test_a_text_read_in_several_passages_has_no_seam(monkeypatch, wall, model):
    # The prior of word cohesion comes from a passage's own word counts, so it is the one input that is not local.
    monkeypatch.setattr(Shifts, "measures", lambda shifts: np.zeros((len(shifts.vectors), SHIFT_MEASURES)))
    whole = Splitter(model).divide(wall * 30)
    monkeypatch.setattr(passages, "PASSAGE_SENTENCES", 70)
    parts = Splitter(model).divide(wall * 30)
    assert len(list(passages.passages_to_score(parts.view))) > 3
    assert parts.log_odds == pytest.approx(whole.log_odds, abs=0.05)
    assert [segment.start for segment in parts.paragraphs] == [segment.start for segment in whole.paragraphs]


@pytest.mark.parametrize("size", [1, 7, 12, 13])
def test_the_passages_score_each_sentence_once(monkeypatch, articles, size):
    monkeypatch.setattr(passages, "PASSAGE_SENTENCES", size)
    monkeypatch.setattr(passages, "_CONTEXT_SENTENCES", 3)
    view = make_view("".join(articles))
    scored = [view.starts[p.sentences][p.scored].tolist() for p in passages.passages_to_score(view)]
    assert [start for starts in scored for start in starts] == view.starts.tolist()


def test_topics_are_found_across_passages(monkeypatch, articles):
    monkeypatch.setattr(passages, "PASSAGE_SENTENCES", 25)
    monkeypatch.setattr(passages, "_CONTEXT_SENTENCES", 12)
    topics = split("".join(articles) * 5, model="hmm", count=15)
    # One start may be misplaced: text that repeats word for word misleads lexical cohesion, in one passage too.
    assert len(topics) == 15
    assert sum(topic.text in articles for topic in topics) >= 12
