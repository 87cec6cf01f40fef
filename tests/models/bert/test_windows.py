from itertools import accumulate, pairwise

import torch
from hypothesis import given
from hypothesis import strategies as st

from spacy_paraseg.models.bert.reader import Reader
from spacy_paraseg.models.bert.windows import find_windows


@given(st.lists(st.lists(st.integers(1, 8), min_size=1, max_size=30), min_size=1, max_size=4), st.integers(16, 60))
def test_every_gap_lies_inside_a_window_and_no_window_joins_two_passages(passages, size):
    edges = [0, *accumulate(pieces for passage in passages for pieces in passage)]
    bounds = [0, *accumulate(map(sum, passages))]
    windows = list(find_windows(edges, list(map(len, passages)), size))
    assert [at for _, new, stop in windows for at in range(new, stop)] == list(range(edges[-1]))
    for start, new, stop in windows:
        assert stop - start <= size
        assert any(first <= start and stop <= last for first, last in pairwise(bounds))
        assert start == (new if new in bounds else edges[edges.index(new) - 1])


def test_a_reader_sees_both_ways_but_not_into_another_passage():
    torch.manual_seed(0)
    reader, lengths, vectors = Reader(8, dropout=0.5).eval(), [3, 1, 50, 7], torch.randn(61, 8)
    together = reader(vectors, lengths)
    alone = torch.cat([reader(passage, [len(passage)]) for passage in vectors.split(lengths)])
    assert torch.allclose(together, alone, atol=1e-5)
    vectors[57] += 1
    moved = (reader(vectors, lengths) != together).any(1)
    assert moved.tolist() == [False] * 54 + [True] * 7
