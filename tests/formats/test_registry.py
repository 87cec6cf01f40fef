import pytest

from spacy_paraseg.corpora.texts import read_document
from spacy_paraseg.formats import registry
from spacy_paraseg.formats.readers.reading import Reading
from spacy_paraseg.formats.registry import DOCUMENT_FORMATS, FORMATS, Format
from spacy_paraseg.text.hints import Block, Hints, Kind


@pytest.mark.parametrize("name", DOCUMENT_FORMATS)
def test_every_reader_can_be_imported(name):
    assert callable(registry._import_reader(FORMATS[name].reader))


def test_bytes_and_decoded_text_read_alike():
    text = "# 題\n\n雨が上がった。"
    assert FORMATS["markdown"].read(text.encode("cp932")) == FORMATS["markdown"].read(text)


def test_a_row_and_a_reader_are_all_that_training_needs(monkeypatch):
    kinds = [Kind.PROSE, Kind.HEADING, Kind.ITEM, Kind.PROSE]
    reading = Reading("雨だ。\n第二章\n表だ。\n雪だ。", Hints([Block(4 * i, kind) for i, kind in enumerate(kinds)]))
    monkeypatch.setitem(FORMATS, "new", Format("new", (".new",), "new:read", is_corpus=True, is_binary=True))
    monkeypatch.setattr(registry, "_import_reader", lambda name: {b"\0": reading}.get)
    monkeypatch.setattr("spacy_paraseg.formats.readers.DOCUMENT_FORMATS", ["new"])
    monkeypatch.setattr("spacy_paraseg.corpora.texts.CORPUS_FORMATS", ["new"])
    assert [section.paragraphs for section in read_document(b"\0", "new").sections] == [["雨だ。"], ["雪だ。"]]
