import json
import shlex
import subprocess
import sys
from functools import partial

import pytest


@pytest.fixture
def paraseg(command):
    return partial(command, "split")


def test_pipes_work_in_any_locale_and_help_loads_no_spacy(pieces, wall):
    command = [sys.executable, "-X", "importtime", "-m", "spacy_paraseg", "split"]
    done = subprocess.run(
        command, input=wall.encode(), capture_output=True, check=True, env={"PYTHONIOENCODING": "ascii"}
    )
    assert done.stdout.decode() == "\n\n".join(pieces(wall)) + "\n"
    assert b"thinc" in done.stderr
    assert b"scipy.stats" not in done.stderr
    assert b"thinc" not in subprocess.run([*command, "--help"], capture_output=True, check=True).stderr


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932"])
@pytest.mark.parametrize("lead", ["", "abcd " * 1000], ids=["short", "after ASCII"])
def test_common_encodings_read_alike(paraseg, encoding, lead):
    text = lead + "①髙橋さんが来社した。"
    assert paraseg(stdin=text.encode(encoding)) == (0, text + "\n", "")


def test_an_encoding_can_be_named(paraseg):
    assert paraseg("--encoding", "iso2022_jp", stdin="雨だ。".encode("iso2022_jp")) == (0, "雨だ。\n", "")


def test_jsonl_offsets_count_carriage_returns(paraseg):
    _, output, _ = paraseg("--to", "jsonl", stdin="雨だ。\r\n\r\n雪だ。".encode())
    assert json.loads(output)["paragraphs"][1] == {"text": "雪だ。", "start": 7, "end": 10, "score": 1.0}


def test_jsonl_fields_pass_through_and_none_is_overwritten(paraseg, tmp_path):
    records = [{"id": 0, "text": "雨だ\u2028\ud83d。", "meta": {"a": [1]}}, {"text": "", "paragraphs": 3}]
    (tmp_path / "A.JSONL").write_text("\ufeff" + "\r\n\r\n".join(map(json.dumps, records)), "utf-8")
    first, second = map(json.loads, paraseg("A.JSONL", "--to", "jsonl")[1].split("\n")[:-1])
    assert first.items() >= records[0].items()
    assert [paragraph["text"] for paragraph in first["paragraphs"]] == ["雨だ", "\ud83d。"]
    assert second == {"id": 3, "text": "", "paragraphs": 3, "paraseg_paragraphs": []}


@pytest.mark.parametrize("value", ["pdf", "jsonl", 3, None, ["srt"], {"a": 1}])
def test_a_records_own_field_called_format_passes_through(paraseg, value):
    line = json.dumps({"text": "雨だ。", "format": value}).encode()
    record = json.loads(paraseg("--from", "jsonl", "--to", "jsonl", stdin=line)[1])
    assert (record["format"], record["paragraphs"][0]["text"]) == (value, "雨だ。")


@pytest.mark.parametrize(
    ("closing", "arguments", "errors"),
    [
        ("<&-", "split", "paraseg: standard input is closed\n"),
        (">&-", "split a.txt", "paraseg: standard output is closed\n"),
        ("2>&-", "split missing.txt", ""),
    ],
)
def test_a_closed_standard_stream_gets_one_line(tmp_path, closing, arguments, errors):
    (tmp_path / "a.txt").touch()
    command = f"{shlex.quote(sys.executable)} -m spacy_paraseg {arguments} {closing}"
    done = subprocess.run(command, shell=True, capture_output=True, text=True, cwd=tmp_path)
    assert (done.returncode, done.stdout, done.stderr) == (1, "", errors)


def test_several_files_go_to_a_folder_that_mirrors_them(paraseg, tmp_path):
    for name in ("a", "b"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "x.txt").write_text(f"{name}だ。", "utf-8")
    assert paraseg("a/x.txt", "b/x.txt", "--output", "out", "--to", "jsonl") == (0, "", "")
    assert [json.loads((tmp_path / "out" / name / "x.jsonl").read_bytes())["id"] for name in "ab"] == [
        "a/x.txt",
        "b/x.txt",
    ]
    assert paraseg("a/x.txt", "b/x.txt")[1] == "aだ。\n\n\nbだ。\n"


def test_a_file_is_replaced_in_place_with_its_mode_and_links(paraseg, tmp_path):
    file = tmp_path / "a.txt"
    file.write_text("雨だ。雪だ。", "utf-8")
    file.chmod(0o600)
    (tmp_path / "link.txt").symlink_to(file)
    assert paraseg("link.txt", "--output", "link.txt", "--count", "2") == (0, "", "")
    assert (file.read_text("utf-8"), file.stat().st_mode & 0o777) == ("雨だ。\n\n雪だ。\n", 0o600)


def test_the_output_path_decides_between_jsonl_and_a_folder(paraseg, tmp_path):
    (tmp_path / "a.jsonl").write_text('{"text": "", "x": 1e400, "y": 0.10000000000000000001}', "utf-8")
    assert paraseg("a.jsonl", "-o", "b.jsonl")[0] == paraseg("a.jsonl", "-o", "new/")[0] == 0
    assert (
        (tmp_path / "b.jsonl")
        .read_text("utf-8")
        .startswith('{"text": "", "x": 1e400, "y": 0.10000000000000000001, "id": 1')
    )
    assert (tmp_path / "new" / "a.txt").is_file()


def test_output_to_dev_stdout_appends(tmp_path):
    log = tmp_path / "log"
    log.write_bytes(b"earlier\n")
    with log.open("ab") as stream:
        command = [sys.executable, "-m", "spacy_paraseg", "split", "-o", "/dev/stdout"]
        subprocess.run(command, input=b"later", stdout=stream, check=True)
    assert log.read_bytes() == b"earlier\nlater\n"


FILES = {
    "a.txt": "雨だ。".encode(),
    "a.text": "雪だ。".encode(),
    "good.jsonl": b'{"text": "a"}\n',
    "textless.jsonl": b'{"body": "a"}\n',
    "sjis.jsonl": '{"text": "雨"}\n'.encode("cp932"),
    "damaged.txt": "倉庫の在庫を数えた。".encode()[:13] + "帳簿を閉じた。".encode(),
    "archive.txt": b"PK\x03\x04\x14\x00\x00\x00",
    "cut.txt": "今日は晴れです".encode()[:20],
    "mail.txt": "雨が上がった。".encode("iso2022_jp"),
    "notes.pdf": b"%PDF-1.7",
}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("a.txt missing.txt", "missing.txt: No such file"),
        ("a.txt --to html --output a.txt", "would lose it"),
        ("a.txt --jobs -1", "--jobs"),
        ("a.txt --skip-done", "needs --output"),
        ("a.txt --count 0", "count"),
        ("a.txt --max-chars x", "--max-chars"),
        ("a.txt --min-chars 50 --max-chars 10", "min_chars"),
        ("a.txt --encoding klingon", "klingon"),
        ("a.txt --encoding ascii", "a.txt: "),
        ("a.txt --model nowhere", "nowhere"),
        ("textless.jsonl --output a.txt", 'textless.jsonl, line 1: expected an object with a string in "text"'),
        ("sjis.jsonl --output new.txt", "sjis.jsonl, line 1: not utf-8"),
        ("a.txt --to jsonl --output a.txt", "would lose it"),
        ("damaged.txt", "damaged.txt: not text"),
        ("archive.txt", "archive.txt: not text"),
        ("cut.txt", "cut.txt: not text"),
        ("mail.txt", "--encoding"),
        ("a.txt --output=", "empty"),
        ("a.txt --model numpy", "numpy"),
        ("good.jsonl --encoding utf-16", "good.jsonl"),
        ("notes.pdf", "notes.pdf: .pdf files are not supported"),
        ("good.jsonl --to text --output good.jsonl", "would lose it"),
        ("a.txt a.text --output a.txt", "would overwrite"),
        ("a.txt a.text --output notes.pdf", "need a folder"),
    ],
)
def test_bad_input_gets_one_line_and_changes_no_file(paraseg, tmp_path, arguments, cause):
    for name, data in FILES.items():
        (tmp_path / name).write_bytes(data)
    status, output, errors = paraseg(*arguments.split())
    assert status != 0
    assert (output, len(errors.splitlines())) == ("", 1)
    assert cause in errors
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == FILES


@pytest.mark.parametrize("option", [["--topics"], ["--model", "hmm"]])
def test_topics_as_json_lines(paraseg, articles, option):
    line = json.dumps({"text": "".join(articles), "topics": "mine"}).encode()
    record = json.loads(paraseg(*option, "--from", "jsonl", "--to", "jsonl", stdin=line)[1])
    topics = record["paraseg_topics"]
    assert record["topics"] == "mine"
    assert [record["text"][topic["start"] : topic["end"]] for topic in topics] == articles
    assert list(topics[0]) == ["start", "end", "state", "keywords"]
    assert {topic["start"] for topic in topics} <= {paragraph["start"] for paragraph in record["paragraphs"]}


def test_topics_as_text_get_a_wider_gap_than_paragraphs(paraseg, articles):
    sections = [article.replace("。", "。\n\n", 1) for article in articles]
    assert paraseg("--topics", stdin="\n\n".join(sections).encode())[1] == "\n\n\n".join(sections) + "\n"
    assert paraseg("--model", "hmm", stdin="".join(articles).encode())[1] == "\n\n".join(articles) + "\n"


def test_an_output_file_that_ends_in_md_gets_markdown(paraseg, articles, tmp_path):
    assert paraseg("--model", "hmm", "-o", "out.md", stdin="".join(articles).encode())[0] == 0
    blocks = (tmp_path / "out.md").read_text("utf-8").strip().split("\n\n")
    assert blocks[1::2] == articles
    assert blocks[0].startswith("## 台風・")
