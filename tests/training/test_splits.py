import shutil

import pytest

from spacy_paraseg.training.splits import read_splits


def texts(documents):
    return {document.text for document in documents}


def test_a_fifth_is_held_out_by_the_seed_and_a_copy_is_on_one_side_only(house_style, tmp_path):
    shutil.copytree(house_style / "seen", tmp_path / "copies")
    train, dev = read_splits([house_style / "seen", tmp_path])
    assert (len(train) + len(dev), len(texts(train + dev))) == (20, 20)
    assert 3 <= len(dev) <= 4
    assert dev == read_splits(house_style / "seen").dev != read_splits(house_style / "seen", seed=1).dev


def test_drafts_and_unbroken_copies_neither_leak_nor_replace_the_original(house_style, tmp_path):
    for file in (house_style / "seen").iterdir():
        (tmp_path / f"unbroken {file.name}").write_text(file.read_text("utf-8").replace("\n", ""), "utf-8")
        (tmp_path / f"draft {file.name}").write_text(file.read_text("utf-8") + "\n終わりだ。", "utf-8")
    train, dev = read_splits([house_style / "seen", tmp_path])
    assert all(len(document.paragraphs) >= 30 for document in train + dev)
    assert not {"".join(d.paragraphs[:30]) for d in train} & {"".join(d.paragraphs[:30]) for d in dev}


def test_the_parts_of_a_long_document_stay_on_one_side(house_style):
    whole, cut = read_splits(house_style), read_splits(house_style, max_chars=300)
    assert len(cut.dev) > len(whole.dev)
    assert "".join(document.text for document in cut.dev) == "".join(document.text for document in whole.dev)


def test_dev_text_is_taken_out_of_the_training_text(house_style):
    train, dev = read_splits(house_style, house_style / "unseen")
    assert (len(train), len(dev), texts(train) & texts(dev)) == (20, 5, set())


def test_one_document_is_cut_so_that_part_can_be_held_out(house_style):
    train, dev = read_splits(house_style / "seen" / "0.txt")
    assert sum(len(document.paragraphs) for document in train + dev) == 30
    assert 0 < sum(document.chars for document in dev) < sum(document.chars for document in train) / 3


def test_the_few_documents_with_headings_reach_both_sides(house_style, newsletters):
    for part in read_splits([house_style, newsletters / "shop.md", newsletters / "school.md"]):
        assert sum(len(document.sections) > 1 for document in part) == 1


def test_a_wall_of_text_is_no_lesson_and_a_changed_file_is_read_again(house_style, tmp_path):
    (tmp_path / "wall.txt").write_text("雨だ。" * 400, "utf-8")
    assert sum(map(len, read_splits([house_style, tmp_path]))) == 25
    (tmp_path / "wall.txt").write_text("雨だ。雪だ。\n\n" * 3, "utf-8")
    assert sum(map(len, read_splits([house_style, tmp_path]))) == 26


def test_dev_text_that_is_all_the_text_is_refused(house_style):
    with pytest.raises(ValueError, match="nothing to learn from"):
        read_splits(house_style, house_style)
