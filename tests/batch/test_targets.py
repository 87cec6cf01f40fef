"""No run replaces a file that it was not asked to and did not write, or reads its own output as a source."""

import os
import shutil
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_paraseg import load

SRT = "1\n00:00:00,000 --> 00:00:01,000\n風だ。\n"
CONTENT = {".txt": "雨だ。{}", ".md": "# 題{}", ".srt": SRT + "{}\n", ".jsonl": '{{"text": "霧だ。{}"}}\n'}
FILES = [f"{folder}a{extension}" for folder in ("w/", "w/out/", "out/") for extension in CONTENT]
RUN = st.tuples(
    st.lists(st.sampled_from(["w", "w/out", "w/*", "w/**/*.txt", *FILES[:4]]), min_size=1, max_size=2, unique=True),
    st.sampled_from(["w/", "w/out/", "out/", "w/a.txt", "w/a.md", "w/all.md", "out/a.jsonl"]),
    st.sampled_from(["text", "markdown", "jsonl"]),
    st.sampled_from([[], [], ["--skip-done"]]),
)


@settings(max_examples=200)
@given(st.sets(st.sampled_from(FILES), min_size=2), st.lists(RUN | st.sampled_from(FILES), min_size=1, max_size=5))
def test_no_run_replaces_a_file_that_it_was_not_asked_to_and_did_not_write(paraseg, write, listing, names, steps):
    for folder in ("w", "out"):
        shutil.rmtree(folder, ignore_errors=True)
    users_files = set()
    for number, step in enumerate([*sorted(names), *steps]):
        if isinstance(step, str):
            write({step: CONTENT[Path(step).suffix].format(number)})
            users_files.add(step)
            continue
        inputs, output, to, options = step
        before = listing(".")
        status = paraseg(*inputs, "-o", output, "--to", to, *options)[0]
        after = listing(".")
        assert before.keys() <= after.keys()
        for name in users_files:
            if before[name] != after[name]:
                is_input = any(name == i or name.startswith(f"{i}/") or "*" in i for i in inputs)
                keeps_format = (Path(name).suffix, to) in {(".txt", "text"), (".md", "text"), (".md", "markdown")}
                is_in_place = is_input and name.startswith(output) and (keeps_format or name.endswith(to))
                assert name == output or is_in_place
        users_files.discard(output if status == 0 else None)
        if status == 0 and output.endswith("/"):
            assert paraseg(*inputs, "-o", output, "--to", to, *options)[0] == 0
            assert listing(".").keys() == after.keys()


@pytest.mark.parametrize("options", [[], ["--skip-done"]])
def test_a_users_file_in_the_output_folder_is_replaced_only_on_request(paraseg, write, listing, options):
    write({"w/talk.txt": "mine"})
    write({"w/talk.srt": SRT})
    os.utime("w/talk.txt", (1, 1))
    status, _, errors = paraseg("w/talk.srt", "-o", "w/", *options)
    assert (status, listing("w")["talk.txt"]) == (1, b"mine")
    assert errors.startswith("paraseg: w/talk.txt: would be overwritten")
    assert paraseg("w/talk.srt", "-o", "w/", "--overwrite", *options)[0] == 0
    assert listing("w")["talk.txt"] == "風だ。\n".encode()


def test_an_output_that_was_edited_is_kept(paraseg, write, listing):
    write({"n/a.txt": "雨だ。"})
    assert paraseg("n", "-o", "n/out")[0] == 0
    write({"n/out/a.txt": "corrected", "n/b.txt": "雪だ。"})
    os.utime("n/a.txt", (1, 1))
    assert paraseg("n", "-o", "n/out")[0] == 1
    assert paraseg("n", "-o", "n/out", "--skip-done")[0] == 0
    assert listing("n/out") == {"a.txt": b"corrected", "b.txt": "雪だ。\n".encode()}


def test_a_link_in_the_output_folder_is_not_written_through(paraseg, write, listing):
    write({"in/a.txt": "雨だ。", "out/b.txt": ""})
    Path("out/a.txt").symlink_to("../in/a.txt")
    assert (paraseg("in", "-o", "out")[0], listing("in")) == (1, {"a.txt": "雨だ。".encode()})


@pytest.mark.parametrize("output", ["n/out", "n/all.md", "n/deep/all.jsonl.gz", "n/ --to markdown"])
def test_a_search_reads_the_sources_once_wherever_the_output_went(paraseg, write, listing, output):
    write({"n/a.txt": "雨だ。", "n/sub/b.srt": SRT})
    alone = paraseg("n")
    assert paraseg("n", "-o", *output.split()) == (0, "", "")
    first = listing("n")
    assert paraseg("n", "-o", *output.split()) == (0, "", "")
    assert listing("n") == first
    Path("n").rename("moved")
    assert paraseg("moved") == alone


def test_a_pattern_that_the_shell_expands_can_be_run_again(paraseg, write, listing):
    write({"n/a.txt": "雨だ。", "n/b.txt": "雪だ。"})
    for _ in range(2):
        assert paraseg(*sorted(Path("n").glob("*.txt")), "-o", "n/all.txt")[0] == 0
        assert listing("n")["all.txt"] == "雨だ。\n\n\n雪だ。\n".encode()


@pytest.mark.parametrize("name", ["n/out", "n/out/sub", "n/out/sub/a.txt", "n/*/sub/*.txt"])
def test_outputs_are_read_when_they_are_named(paraseg, write, name):
    write({"n/sub/a.txt": "雨だ。"})
    assert paraseg("n", "-o", "n/out")[0] == 0
    assert paraseg(name) == (0, "雨だ。\n", "")


def test_the_other_commands_leave_out_what_any_command_wrote(command, newsletters):
    shutil.copytree(newsletters, "n")
    alone = command("evaluate", "n")[1]
    load().to_disk("n/model")
    for run in ("split n -o n/out", "convert n -o n/corpus", "evaluate n -o n/scores.txt") * 2:
        assert command(*run.split())[0] == 0
    assert Path("n/scores.txt").read_text("utf-8") == alone


def test_convert_keeps_a_users_docbin(command, newsletters, write, listing):
    write({"corpus/dev.spacy": "mine"})
    assert (command("convert", newsletters, "-o", "corpus")[0], listing("corpus")) == (1, {"dev.spacy": b"mine"})
    assert command("convert", newsletters, "-o", "corpus", "--overwrite")[0] == 0


@pytest.mark.parametrize(
    ("text", "encoding", "is_sure"),
    [("最終答申について", "euc_jp", True), ("最終答申", "euc_jp", False), ("会議資料", "cp932", False)],
)
def test_a_doubtful_encoding_never_replaces_its_source(paraseg, write, listing, text, encoding, is_sure):
    write({"a.txt": text.encode(encoding)})
    status, _, errors = paraseg("a.txt", "-o", "a.txt")
    assert (status, "--encoding" in errors) == (not is_sure, not is_sure)
    assert listing(".") == {"a.txt": f"{text}\n".encode() if is_sure else text.encode(encoding)}
