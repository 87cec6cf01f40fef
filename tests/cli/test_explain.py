import json
import re
from pathlib import Path

import pytest


def test_the_text_and_the_json_say_the_same(command, wall):
    Path("talk.txt").write_bytes(wall.encode("cp932"))
    status, text, _ = command("explain", "talk.txt", "--count", 3, "--top", 2)
    breaks = json.loads(command("explain", "-", "--count", 3, "--json", stdin=wall.encode())[1])
    assert status == 0
    for block, found in zip(text.split("\n\n"), breaks, strict=True):
        *weights, total = map(float, re.findall(r"(?m)^[= ] +([+-]\d+\.\d\d) ", block))
        assert f"at character {found['start']}," in block
        assert max(found["contributions"], key=lambda c: c["weight"])["cue"] in block
        assert (len(weights), sum(weights), total) == pytest.approx((5, found["log_odds"], found["log_odds"]), abs=0.03)


def test_a_text_with_no_break_says_so(command):
    assert command("explain", "-", stdin="了解。".encode())[1].startswith("No break is made.")
    assert "The model chose no break." in command("explain", "-", stdin="了解。\n\n承知。".encode())[1]


def test_a_topics_start_has_its_keywords(command, root):
    assert "a topic of 「台風」" in command("explain", root / "assets" / "topics.txt", "--topics")[1]


def test_the_users_text_stays_text(command):
    Path("odd.txt").write_text("雨だ。|<b>雪\x1b[2Jだ。\n\n風だ。|<b>霧だ。\n\n" * 3, "utf-8")
    assert "\x1b" not in command("explain", "odd.txt")[1]
    tables = command("explain", "--corpus", "odd.txt", "--top", 99)[1]
    assert r"¶\|" in tables
    assert not re.search(r"(?<!\\)<|\x1b", tables)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["nothing.txt"], "nothing.txt: No such file"),
        (["wall.jsonl"], "give --corpus"),
        (["wall.txt", "--corpus", "wall.txt"], "give no file"),
        (["wall.txt", "--top", "0"], "--top must be 1 or more"),
        (["--max-chars", "9"], "--max-chars is for explaining a text's breaks"),
        (["--corpus", "wall.txt", "--against", "maxent"], "another model"),
        (["--against", "svm"], "give a corpus too"),
        (["--corpus", "wall.txt"], "no paragraph breaks"),
        (["--corpus", "wall.txt", "--against", "hmm"], "a model for paragraphs"),
        (["--model", "hmm", "--corpus", "wall.txt"], "give no corpus"),
    ],
)
def test_mistakes_are_named(command, arguments, message):
    Path("wall.txt").write_text("雨だ。雪だ。", "utf-8")
    Path("wall.jsonl").write_text("{}")
    status, output, error = command("explain", *arguments)
    assert (status, output, len(error.splitlines())) == (1, "", 1)
    assert message in error
