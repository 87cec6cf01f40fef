"""Each example in the docs runs, and one in Python prints what its comment lines say."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from spacy_paraseg.cli import main

ROOT = Path(__file__).parent.parent
PAGES = [*sorted(ROOT.glob("README*.md")), *sorted(ROOT.glob("docs/*.md"))]
EXAMPLES = [
    pytest.param(code, id=f"{page.name} {number}")
    for page in PAGES
    for number, code in enumerate(re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.DOTALL))
]


@pytest.mark.parametrize("code", EXAMPLES)
def test_example(code, capsys, monkeypatch):
    monkeypatch.chdir(ROOT)
    exec(code, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"(?m)^# (.*)$", code)


def commands_on(page):
    """A block with a FOLDER needs the corpora. The tests of training run the lines that start with `spacy`."""
    blocks = re.findall(r"```sh\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
    lines = (line for block in blocks if "FOLDER" not in block for line in block.replace("&& ", "\n").splitlines())
    return [shlex.split(line, comments=True)[1:] for line in lines if line.startswith("paraseg ")]


@pytest.mark.parametrize("page", [p for p in PAGES if commands_on(p) and ".ja" not in p.name], ids=lambda p: p.name)
def test_commands(page, command, tmp_path):
    shutil.copytree(ROOT / "assets", tmp_path / "assets", ignore=shutil.ignore_patterns("public"))
    for arguments in commands_on(page):
        assert command(*arguments)[0] == 0, arguments


def test_the_japanese_readme_has_the_same_commands():
    assert commands_on(ROOT / "README.ja.md") == commands_on(ROOT / "README.md") != []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(
        r"\]\((?!http)([^)#]*)#?([^)]*)\)", re.sub("(?s)```.*?```", "", page.read_text("utf-8"))
    ):
        target = page.parent / name if name else page
        assert target.exists()
        headings = re.findall("(?m)^#+ (.*)", target.read_text("utf-8")) if anchor else [""]
        assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def test_the_readme_shows_what_the_command_prints(capsysbinary):
    assert main(["split", str(ROOT / "assets" / "sample.txt")]) == 0
    quoted = "".join(f"> {line}".rstrip() + "\n" for line in capsysbinary.readouterr().out.decode().splitlines())
    assert quoted in (ROOT / "README.md").read_text("utf-8")


def test_the_page_on_explaining_shows_what_the_command_prints(command):
    first_break = command("explain", ROOT / "assets" / "sample.txt")[1].partition("\n\n")[0]
    assert first_break in (ROOT / "docs" / "explain.md").read_text("utf-8")
