"""A small file that expands far is refused, and is never held whole."""

import gzip
import io
import tarfile
import tracemalloc
import zipfile
import zlib

import pytest

from spacy_paraseg.corpora.files import read_documents

LIMIT, EXPANDED = 100_000, 30_000_000


@pytest.fixture(autouse=True)
def small_limits(monkeypatch):
    for module in ("formats.files", "corpora.files", "corpora.records"):
        monkeypatch.setattr(f"spacy_paraseg.{module}.MAX_DOCUMENT_BYTES", LIMIT)
    monkeypatch.setattr("spacy_paraseg.formats.jsonl._MAX_LINE_CHARS", LIMIT)


def as_zip(name, data, compression=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", compression) as archive:
        archive.writestr(name, data)
    return "a.zip", packed.getvalue()


def as_tar(name, data):
    with tarfile.open(fileobj=(packed := io.BytesIO()), mode="w:gz", compresslevel=1) as archive:
        member = tarfile.TarInfo(name)
        member.size = len(data)
        archive.addfile(member, io.BytesIO(data))
    return "a.tar.gz", packed.getvalue()


PACKERS = {
    "gzip": lambda name, data: (f"{name}.gz", gzip.compress(data, 1)),
    "zip": as_zip,
    "bzip2 in zip": lambda name, data: as_zip(name, data, zipfile.ZIP_BZIP2),
    "tar": as_tar,
}


@pytest.mark.parametrize("packer", PACKERS)
@pytest.mark.parametrize("name", ["a.txt", "a.jsonl", "a.spacy"])
def test_a_corpus_that_expands_far_is_refused(tmp_path, packer, name):
    data = b"a" * EXPANDED
    file, packed = PACKERS[packer](name, zlib.compress(data, 1) if name == "a.spacy" else data)
    (tmp_path / file).write_bytes(packed)
    tracemalloc.start()
    try:
        with pytest.raises(ValueError, match="over the limit"):
            list(read_documents(tmp_path / file))
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < EXPANDED / 2
