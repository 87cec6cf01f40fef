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
