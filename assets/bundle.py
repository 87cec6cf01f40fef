"""Copy a trained component's model into the package, with its embeddings at a byte for each number."""

import sys
from pathlib import Path

from spacy_paraseg.models import bundled, storage  # noqa: F401

trained, output = map(Path, sys.argv[1:])
output.write_bytes(storage.dump(storage.load(trained.read_bytes()), quantize=True))
