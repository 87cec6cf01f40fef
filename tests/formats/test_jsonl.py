import io
import re

from hypothesis import given
from hypothesis import strategies as st

from spacy_paraseg.formats import jsonl

PIECES = st.sampled_from(["\n", "\r\n", "\r", " ", "\ufeff", "\u2028", "雨", "{}", "a" * 9])


@given(st.lists(PIECES).map("".join), st.integers(1, 9), st.sampled_from(["utf-8", "utf-16"]))
def test_lines_and_their_numbers_do_not_depend_on_how_the_bytes_arrive(monkeypatch, text, block, encoding):
    monkeypatch.setattr(jsonl, "_BLOCK_BYTES", block)
    monkeypatch.setattr(jsonl, "_MAX_LINE_CHARS", 12)
    found = {
        line.number: line for lines in jsonl.read_lines(io.BytesIO(text.encode(encoding)), encoding) for line in lines
    }
    for number, line in enumerate(re.split("\r\n|\r|\n", text), 1):
        _, content, error = found.pop(number, (number, "", None))
        if error:
            assert len(line) > 12
        else:
            assert len(line) <= 12 + block
            assert content == re.sub(r"^[\s\ufeff]+", "", line).rstrip()
    assert not found
