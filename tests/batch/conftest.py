import json
from functools import partial

import pytest


@pytest.fixture
def paraseg(command):
    return partial(command, "split")


@pytest.fixture
def write(tmp_path):
    def write(files):
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())

    return write


@pytest.fixture
def listing(tmp_path):
    return lambda name: {
        file.relative_to(tmp_path / name).as_posix(): file.read_bytes()
        for file in (tmp_path / name).rglob("*")
        if file.is_file() and file.name != ".paraseg-output"
    }


@pytest.fixture(scope="session")
def corpus(wall):
    """Enough different records for some twenty batches."""
    return "".join(json.dumps({"text": wall[number % 97 :]}, ensure_ascii=False) + "\n" for number in range(2000))
