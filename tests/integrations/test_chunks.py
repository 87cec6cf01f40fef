from itertools import pairwise

import pytest

from spacy_paraseg.integrations.chunks import Chunker


def chunks(text, size, overlap=0, tokenizer=None, pack=True, format="text"):
    return [text[start:end] for start, end in Chunker(size, overlap, tokenizer, pack, format, "hmm").spans([text])[0]]


def test_whole_topics_are_packed_up_to_the_size(articles):
    text, two = "".join(articles), len(articles[0] + articles[1])
    assert chunks(text, 1000) == [text]
    assert chunks(text, two + 30) == [articles[0] + articles[1], articles[2]]
    assert chunks(text, 150) == chunks(text, 1000, pack=False) == articles
    assert chunks(" \n", 10) == []


def test_an_overlap_is_of_whole_sentences_and_keeps_the_limit(wall):
    spans = Chunker(150, 60, None, True, "text", "hmm").spans([wall])[0]
    assert (spans[0][0], spans[-1][1]) == (0, len(wall))
    assert all(end - start <= 150 for start, end in spans)
    shared = [wall[start - 1 : end] for (_, end), (start, _) in pairwise(spans)]
    assert all(len(text) <= 61 and text[0] == text[-1] == "。" for text in shared)
    assert sum(len(text) > 1 for text in shared) > len(shared) / 2


@pytest.mark.parametrize(
    ("size", "overlap", "format"), [(0, 0, "text"), (9, 9, "text"), (9, -1, "text"), (9, 0, "srt")]
)
def test_impossible_settings_are_refused_at_once(size, overlap, format):
    with pytest.raises(ValueError, match=r"chunk_size|format"):
        Chunker(size, overlap, None, True, format, "hmm")


def test_many_texts_keep_their_order_and_each_its_own_room():
    texts, chunker = ["雨だ。" * 4, "", "雪だ。" * 4, "風だ。" * 2], Chunker(12, 0, None, True, "text", "hmm")
    assert chunker.spans(texts, ["a" * 6, "", "", "a" * 6]) == [[(0, 6), (6, 12)], [], [(0, 12)], [(0, 6)]]
