"""Plain text, Aozora Bunko's works and livedoor's articles as documents."""

import re
from collections.abc import Iterator
from itertools import pairwise

from ..formats.readers.aozora import read_work_lines
from ..text.hints import Kind
from ..text.layout.clean import CleanText, clean
from ..text.layout.headings import classify
from ..text.layout.line_breaks import MIN_SENTENCE_SHARE, is_one_sentence
from ..text.marks import is_finished
from .document import Document

_LIVEDOOR_HEAD = re.compile(r"\s*https?://news\.livedoor\.com/\S*\s+\d{4}-\d\d-\d\dT\S+\s+.*")
_LIVEDOOR_HEADING = re.compile("[■●◆□◎]|【[^】]*】$")
_LIVEDOOR_LINKS = re.compile(r"[■【]\s?関連")


def read_plain(text: str) -> Document:
    """The author's breaks are those that `split` keeps, and headings are those that start its topics."""
    cleaned = clean(text, "auto")
    starts = cleaned.paragraph_starts()
    blocks = [cleaned.text[start:end].strip() for start, end in pairwise([*starts, len(cleaned.text)])]
    if not blocks[0]:
        return Document([])
    below_blank = set(cleaned.starts_after_blank_lines())
    after_blank = [start in below_blank for start in starts]
    kinds = classify(blocks, after_blank)
    found = [None if kind is Kind.HEADING else block for block, kind in zip(blocks, kinds, strict=True)]
    if _has_a_sentence_to_a_line(cleaned, blocks, after_blank):
        return Document.of_blocks(_joined_up_to_blank_lines(found, after_blank))
    return Document.of_blocks(found)


def _has_a_sentence_to_a_line(cleaned: CleanText, blocks: list[str], after_blank: list[bool]) -> bool:
    """Blogs and mail often do, and mark their paragraphs with blank lines. An indent marks one too."""
    sentences = list(filter(is_finished, blocks))
    is_indented = any(cleaned.closed[seam.end - 1] == "\u3000" for seam in cleaned.seams)
    single = sum(map(is_one_sentence, sentences))
    has_blank_lines = any(
        blank and is_finished(a) and is_finished(b)
        for (a, b), blank in zip(pairwise(blocks), after_blank[1:], strict=True)
    )
    return has_blank_lines and not is_indented and single >= MIN_SENTENCE_SHARE * len(sentences)


def _joined_up_to_blank_lines(lines: list[str | None], after_blank: list[bool]) -> Iterator[str | None]:
    run: list[str] = []
    for line, is_set_apart in zip(lines, after_blank, strict=True):
        if line is None or is_set_apart:
            yield "".join(run)
            run = []
        if line is None:
            yield None
        elif line.endswith(("、", "，")):
            run.append(line)
        else:
            run += Document.of_blocks([line]).paragraphs
    yield "".join(run)


def read_work(text: str) -> Document:
    """In Aozora Bunko each line is a paragraph, a line of dialogue too."""
    return Document.of_blocks(None if line.is_heading else line.text for line in read_work_lines(text))


def is_article(text: str) -> bool:
    return bool(_LIVEDOOR_HEAD.match(text))


def read_article(text: str, genre: str) -> Document:
    """A livedoor article has its address, its date and its title, then a paragraph to a line, and then links."""
    if not (head := _LIVEDOOR_HEAD.match("\n".join(text.splitlines()))):
        raise ValueError("not a livedoor article, which starts with its address, its date and its title")
    blocks: list[str | None] = []
    for line in map(str.strip, head.string[head.end() :].splitlines()):
        if _LIVEDOOR_LINKS.match(line):
            break
        blocks.append(None if _LIVEDOOR_HEADING.match(line) else line)
    return Document.of_blocks(blocks, genre)
