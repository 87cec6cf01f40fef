import gzip
import json
import os
import subprocess
import sys

import pytest

SRT = "1\n00:00:00,000 --> 00:00:01,000\n風だ。\n"


def test_a_folder_is_mirrored_with_each_file_read_by_its_kind(paraseg, write, listing):
    lines = gzip.compress('{"text": "霧だ。"}\n'.encode())
    write({"in/a.txt": "雨だ。", "in/b/c.MD": "# 雪", "in/b/c.srt": SRT, "in/d.jsonl.gz": lines, "in/empty.jsonl": ""})
    write({"in/.git/a.txt": "a", "in/a.png": b"\0"})
    assert paraseg("in", "-o", "out") == (0, "", "paraseg: in: files of other kinds are not read: 1, such as a.png\n")
    found = listing("out")
    assert gzip.decompress(found.pop("d.txt.gz")).decode() == "霧だ。\n"
    assert {name: data.decode() for name, data in found.items()} == {
        "a.txt": "雨だ。\n",
        "b/c.MD": "# 雪\n",
        "b/c.txt": "風だ。\n",
        "empty.txt": "",
    }


def test_a_pattern_is_expanded_and_mirrored_from_its_fixed_part(paraseg, write, listing):
    write({"in/x/a.log": "雨だ。", "in/x/b.txt": "雪だ。", "in/[a].txt": "風だ。"})
    assert paraseg("in/**/*.log", "-o", "out")[0] == 0
    assert list(listing("out")) == ["x/a.log"]
    assert paraseg("in/[a].txt")[1] == "風だ。\n"
    assert paraseg("in/*.srt") == (1, "", "paraseg: in/*.srt: no file matches\n")


def test_many_inputs_can_go_to_one_file(paraseg, write, tmp_path):
    write({"in/a.txt": "雨だ。", "in/b.srt": SRT})
    assert paraseg("in", "in/a.txt", "-o", "all.jsonl.gz")[0] == 0
    lines = gzip.decompress((tmp_path / "all.jsonl.gz").read_bytes()).splitlines()
    assert [json.loads(line)["id"] for line in lines] == ["in/a.txt", "in/b.srt"]


def test_outputs_that_would_share_a_name_keep_their_inputs_extension(paraseg, write, listing):
    write({"in/talk.txt": "雨だ。", "in/talk.srt": SRT})
    assert paraseg("in", "-o", "out")[0] == 0
    assert listing("out") == {"talk.txt": "雨だ。\n".encode(), "talk.srt.txt": "風だ。\n".encode()}


def test_an_output_folder_inside_the_input_and_a_looping_link_are_not_read(paraseg, write, listing, tmp_path):
    write({"in/a.txt": "雨だ。"})
    (tmp_path / "in" / "again").symlink_to(tmp_path / "in")
    assert paraseg("in", "-o", "in/out")[0] == paraseg("in", "-o", "in/out")[0] == 0
    assert sorted(listing("in/out")) == ["a.txt"]


def test_skip_done_does_only_what_is_missing_or_stale(paraseg, write, listing, tmp_path):
    write({"in/a.txt": "雨だ。", "in/b.txt": "stale"})
    assert paraseg("in", "-o", "out")[0] == 0
    write({"in/b.txt": "雨だ。", "in/c.txt": "雨だ。", "out/a.txt": "done"})
    for name in ("in/a.txt", "out/b.txt"):
        os.utime(tmp_path / name, (1, 1))
    assert paraseg("in", "-o", "out", "--skip-done")[0] == 0
    assert listing("out") == {"a.txt": b"done", "b.txt": "雨だ。\n".encode(), "c.txt": "雨だ。\n".encode()}


@pytest.mark.parametrize("arguments", ["-o in/b.md", "-o in/sub", "-o in --to markdown", "-o all.jsonl --skip-done"])
def test_no_original_is_overwritten_and_no_input_passed_over(paraseg, write, listing, arguments):
    write(files := {"in/b.txt": b"a", "in/b.md": b"b", "in/sub/b.txt": b"c"})
    status, _, errors = paraseg("in", *arguments.split())
    assert (status, len(errors.splitlines()), listing(".")) == (1, 1, files)


def test_an_output_that_lacks_a_record_is_not_done(paraseg, write):
    write({"in/a.jsonl": '{"text": "a"}\n{\n'})
    assert paraseg("in", "-o", "out", "--skip-done")[0] == paraseg("in", "-o", "out", "--skip-done")[0] == 1


def test_standard_output_is_never_read_back(write, tmp_path):
    write({"a.jsonl": '{"text": "a"}\n'})
    with (tmp_path / "out.jsonl").open("wb") as output:
        command = [sys.executable, "-m", "spacy_paraseg", "split", tmp_path, "--to", "jsonl"]
        subprocess.run(command, stdout=output, check=True, timeout=60)
    assert len((tmp_path / "out.jsonl").read_bytes().splitlines()) == 1
