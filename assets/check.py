"""Fail if a downloaded asset has the wrong checksum. `spacy project assets` says so, but keeps the file and exits 0."""

import hashlib
import sys
from pathlib import Path

import srsly

for asset in srsly.read_yaml("project.yml")["assets"]:
    file = Path(asset["dest"])
    if "checksum" in asset and file.exists() and hashlib.md5(file.read_bytes()).hexdigest() != asset["checksum"]:
        sys.exit(f"{file} has the wrong checksum: delete it, and run `spacy project assets` again")
