import json

import pytest

from spacy_paraseg import load
from spacy_paraseg.cli import main
from spacy_paraseg.text.tokens import ginza


@pytest.mark.parametrize(
    "arguments",
    [
        "train assets/newsletters --config maxent-ginza --output {folder}/out",
        "train assets/newsletters --model hmm --from-scratch --output {folder}/out",
        "split assets/sample.txt --model {folder}/with-ginza",
    ],
)
def test_without_ginza_what_needs_it_says_so_in_one_line(arguments, root, tmp_path, monkeypatch, capsys):
    load().to_disk(tmp_path / "with-ginza")
    meta = tmp_path / "with-ginza" / "meta.json"
    meta.write_text(json.dumps(json.loads(meta.read_text("utf-8")) | {"components": ["compound_splitter"]}))
    monkeypatch.setattr(ginza, "find_spec", lambda name: None)
    monkeypatch.chdir(root)
    assert main([word.format(folder=tmp_path) for word in arguments.split()]) == 1
    last_line = capsys.readouterr().err.splitlines()[-1]
    assert last_line.startswith("paraseg: ")
    assert last_line.endswith("needs GiNZA, which has no build for Python 3.15 yet; use Python 3.14")
