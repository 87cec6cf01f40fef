"""Each Python example in the docs runs, and prints what its comment lines say."""

import re
from pathlib import Path

import pytest

from spacy_paraseg.cli import main

ROOT = Path(__file__).parent.parent
EXAMPLES = [
    pytest.param(code, id=f"{page.name} {number}")
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
    for number, code in enumerate(re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.DOTALL))
]


@pytest.mark.parametrize("code", EXAMPLES)
def test_example(code, capsys, monkeypatch):
    monkeypatch.chdir(ROOT)
    exec(code, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"(?m)^# (.*)$", code)


def test_the_readme_shows_what_the_command_prints(capsysbinary):
    assert main(["split", str(ROOT / "assets" / "sample.txt")]) == 0
    quoted = "".join(f"> {line}".rstrip() + "\n" for line in capsysbinary.readouterr().out.decode().splitlines())
    assert quoted in (ROOT / "README.md").read_text("utf-8")


def test_the_page_on_explaining_shows_what_the_command_prints(command):
    first_break = command("explain", ROOT / "assets" / "sample.txt")[1].partition("\n\n")[0]
    assert first_break in (ROOT / "docs" / "explain.md").read_text("utf-8")
