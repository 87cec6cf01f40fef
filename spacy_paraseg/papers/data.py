"""The papers' corpora, from the files that their publishers serve."""

import json
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path

from ..corpora.document import Document, Section
from ..corpora.files import read_documents
from ..formats.files import read_text, write_whole
from ..formats.readers.aozora import read_work_lines
from ..models.progress import logger
from ..training.weighted import find_split

NOVELS = {"train": ("kusamakura", "botchan", "neko"), "test": ("sorekara",)}
#: Out of six articles, how many go to each split.
_NEWS_SPLITS = ("train", "train", "train", "dev", "test", "test")


def prepare_novels(folder: Path, output: Path) -> None:
    """A document for each chapter of the four novels."""
    for split, names in NOVELS.items():
        _write(output / "novels", split, (chapter for name in names for chapter in _chapters(folder / f"{name}.txt")))


def _chapters(file: Path) -> Iterator[Document]:
    """A paragraph is an indented line with the unindented lines, which are dialogue, after it."""
    with file.open("rb") as stream:
        lines = read_work_lines(read_text(stream, None))
    chapters: list[list[str]] = [[]]
    for text, is_heading, _ in lines:
        if is_heading:
            chapters.append([])
        elif text.startswith("\u3000") or not chapters[-1]:
            chapters[-1].append(text.strip())
        else:
            chapters[-1][-1] += text.strip()
    return (Document([Section(paragraphs)]) for paragraphs in chapters if paragraphs)


def prepare_news(source: Path, output: Path) -> None:
    """`source` is articles, such as livedoor's archive, or a folder of corpora, whose splits are kept."""
    splits: dict[str, list[Document]] = {split: [] for split in _NEWS_SPLITS}
    if is_split := any(source.glob("news/train.jsonl*")):
        splits = {split: list(read_documents(find_split(source, "news", split))) for split in splits}
    else:
        for number, article in enumerate(_shuffled({a.text: a for a in read_documents(source)}.values())):
            splits[_NEWS_SPLITS[number % len(_NEWS_SPLITS)]].append(article)
    for split, articles in splits.items():
        _write(output / "news", split, _shuffled(articles))
    # If this is empty, Tajima's test texts are made from the test articles.
    mixed = is_split and (source / "news-mixed").is_dir()
    _write(output / "news-mixed", "test", read_documents(find_split(source, "news-mixed", "test")) if mixed else ())


def _shuffled(articles: Iterable[Document]) -> list[Document]:
    """In an order that mixes the genres, whatever order they came in."""
    return sorted(articles, key=lambda article: zlib.crc32(article.text.encode()))


def _write(folder: Path, split: str, documents: Iterable[Document]) -> None:
    records = ({"sections": [{"genre": s.label, "paragraphs": s.paragraphs} for s in d.sections]} for d in documents)
    lines = [f"{json.dumps(record, ensure_ascii=False)}\n".encode() for record in records]
    write_whole(folder / f"{split}.jsonl", lines)
    if lines:
        logger.info("Documents in %s: %d", folder / f"{split}.jsonl", len(lines))
