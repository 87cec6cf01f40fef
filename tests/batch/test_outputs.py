import gzip
import json
import subprocess
import sys

import pytest

LINES = b'{"text": "a"}\n{"text": \n\n{"text": "\x89J"}\n{"text": "b", "format": "srt"}\n{"text": "c"}\n'


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_bad_record_is_reported_and_the_rest_go_on(paraseg, write, listing, jobs):
    write({"in/a.jsonl": LINES, "in/b.txt": b"PK\x03\x04\x00", "in/c.txt": "雨だ。"})
    status, _, errors = paraseg("in", "-o", "out", "--to", "jsonl", "--jobs", jobs)
    starts = [
        "in/a.jsonl, line 2: not JSON",
        "in/a.jsonl, line 4: not utf-8",
        "in/a.jsonl, line 5: not ",
        "in/b.txt: not text",
        "4 of 7",
    ]
    assert status == 1
    assert all(line.startswith(f"paraseg: {start}") for line, start in zip(errors.splitlines(), starts, strict=True))
    assert {name: [json.loads(line)["id"] for line in data.splitlines()] for name, data in listing("out").items()} == {
        "a.jsonl": [1, 6],
        "c.jsonl": ["in/c.txt"],
    }


def test_a_file_with_a_bad_record_is_not_written_over(paraseg, write, listing):
    write({"a.jsonl": LINES})
    status, _, errors = paraseg("a.jsonl", "-o", "a.jsonl")
    assert (status, listing(".")) == (1, {"a.jsonl": LINES})
    assert "a.jsonl: not written" in errors


def test_a_download_that_broke_off_gives_no_file_that_looks_done(paraseg, write, listing, corpus):
    write({"in/a.jsonl.gz": gzip.compress(corpus[:50_000].encode())[:-30]})
    status, _, errors = paraseg("in", "-o", "out")
    assert (status, listing("out")) == (1, {})
    assert "in/a.jsonl.gz: the gzip file is damaged" in errors


def test_a_bar_is_shown_on_a_terminal(paraseg, write, monkeypatch):
    write({"a.txt": "雨だ。"})
    monkeypatch.setattr("spacy_paraseg.cli.split._QUIET_SECONDS", 0)
    assert paraseg("a.txt", "-o", "b.txt")[2] == ""
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert "/9.00 " in paraseg("a.txt", "-o", "b.txt")[2]


def test_a_file_on_standard_input_is_guarded_too(write, listing, tmp_path):
    write({"a.jsonl": LINES})
    with (tmp_path / "a.jsonl").open("rb") as file:
        command = [sys.executable, "-m", "spacy_paraseg", "split", "--from", "jsonl", "-o", tmp_path / "a.jsonl"]
        assert subprocess.run(command, stdin=file, capture_output=True).returncode == 1
    assert listing(".") == {"a.jsonl": LINES}
