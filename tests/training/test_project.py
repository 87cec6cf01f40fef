import json
import os
import shutil
import subprocess
import sys
import zipfile

import pytest
import spacy

USE = """
import json, sys, spacy
doc = spacy.load("ja_paraseg")(sys.argv[1])
print(json.dumps([[span.start_char, span._.para_score, span._.keywords] for span in doc._.paragraphs]))
"""


@pytest.fixture
def project(root, tmp_path):
    folder = tmp_path / "a project"
    for name in ("configs", "assets/newsletters"):
        shutil.copytree(root / name, folder / name)
    for name in ("project.yml", "assets/check.py"):
        shutil.copy(root / name, folder / name)
    return folder


def run(project, *arguments):
    command = [sys.executable, "-m", "spacy", "project", "run", *arguments, "--vars.text", "assets/newsletters"]
    # With no index to fetch build tools from, spaCy builds with those that are installed.
    return subprocess.run(command, cwd=project, env=os.environ | {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": ""}).returncode


@pytest.mark.parametrize("kind", ["maxent", "svm", "bert", "hmm"])
def test_the_workflow_makes_a_package_that_gives_the_same_result(project, kind, wall, tmp_path):
    if kind == "bert":
        pytest.importorskip("spacy_transformers")
    assert run(project, "all", ".", "--vars.component", kind) == 0
    report = json.loads((project / "metrics" / f"{kind}.json").read_text("utf-8"))
    assert report["unit"] == ("topics" if kind == "hmm" else "paragraphs")
    doc = spacy.load(project / "training" / kind / "model-best")(wall)

    (wheel,) = project.glob("packages/*/dist/*.whl")
    metadata = zipfile.ZipFile(wheel).read("ja_paraseg-1.0.0.dist-info/METADATA").decode()
    assert f"Requires-Dist: spacy-paraseg{'[bert]' * (kind == 'bert')}>=" in metadata
    assert any(name.endswith("NOTICE.txt") for name in zipfile.ZipFile(wheel).namelist())
    site = tmp_path / "site"
    subprocess.run([sys.executable, "-m", "pip", "install", "--no-index", "--no-deps", "-t", site, wheel], check=True)
    shutil.rmtree(project)
    printed = subprocess.check_output([sys.executable, "-c", USE, wall], cwd=site)
    assert json.loads(printed) == [[span.start_char, span._.para_score, span._.keywords] for span in doc._.paragraphs]


def test_an_asset_with_the_wrong_checksum_stops_the_workflow(project, capfd):
    (project / "assets" / "public" / "soseki").mkdir(parents=True)
    (project / "assets" / "public" / "soseki" / "neko.txt").write_text("Not Found")
    assert run(project, "convert", ".") != 0
    assert "neko.txt has the wrong checksum" in capfd.readouterr().err
