"""Makes documents of plain text, Markdown, Aozora Bunko's works and livedoor's articles."""

import re
from collections.abc import Iterator
from itertools import pairwise

from ..formats.readers import markdown, read
from ..formats.readers.aozora import read_work_lines
from ..formats.registry import CORPUS_FORMATS
from ..text.hints import Kind
from ..text.layout.clean import CleanText, clean
from ..text.layout.headings import classify
from ..text.layout.line_breaks import MIN_SENTENCE_SHARE, is_one_sentence
from ..text.marks import is_finished
from ..text.view import check_length
from .document import Document, one_line

_NOTE_FENCE = re.compile(r"(?m)^:{3,}.*")
_INDENTED_START = re.compile("\n(?=[\u3000「『])")
_LATIN_LINE_BREAK = re.compile(r"(?<=[!-~])\n(?=[!-~])")
_LIVEDOOR_HEAD = re.compile(r"\s*https?://news\.livedoor\.com/\S*\s+\d{4}-\d\d-\d\dT\S+\s+.*")
_LIVEDOOR_HEADING = re.compile("[■●◆□◎]|【[^】]*】$")
_LIVEDOOR_LINKS = re.compile(r"[■【]\s?関連")


def read_document(content: str | bytes, format: str) -> Document:
    """One document in a format that training reads. Its reader's blocks, if it gives any, are the paragraphs."""
    if format not in CORPUS_FORMATS:
        raise ValueError(f"{format} does not show an author's paragraphs, so it is not read as a corpus")
    # Training takes Markdown without its markup, and each line of Aozora as a paragraph.
    if isinstance(content, str) and format in ("markdown", "aozora"):
        check_length(content)
        return read_markdown(content) if format == "markdown" else read_work(content)
    text, hints, _ = read(content, format)
    if not hints.blocks:
        return read_plain(text)
    ends = [*(block.start for block in hints.blocks[1:]), len(text)]
    return Document.of_blocks(
        None if block.kind is Kind.HEADING else one_line(text[block.start : end])
        for block, end in zip(hints.blocks, ends, strict=True)
        if block.kind is not Kind.ITEM
    )


def read_plain(text: str) -> Document:
    """Plain text, with the paragraph breaks that `split` keeps, and a section at each heading that it finds."""
    cleaned = clean(text, "auto")
    starts = cleaned.paragraph_starts()
    blocks = [cleaned.text[start:end].strip() for start, end in pairwise([*starts, len(cleaned.text)])]
    if not blocks[0]:
        return Document([])
    below_blank = set(cleaned.starts_after_blank_lines())
    after_blank = [start in below_blank for start in starts]
    kinds = classify(blocks, after_blank)
    found = [None if kind is Kind.HEADING else block for block, kind in zip(blocks, kinds, strict=True)]
    if _has_one_sentence_per_line(cleaned, blocks, after_blank):
        return Document.of_blocks(_join_between_blank_lines(found, after_blank))
    return Document.of_blocks(found)


def _has_one_sentence_per_line(cleaned: CleanText, blocks: list[str], after_blank: list[bool]) -> bool:
    """Blogs and mail often do, and mark their paragraphs with blank lines. An indent marks one too."""
    sentences = list(filter(is_finished, blocks))
    is_indented = any(cleaned.normalized[above.end - 1] == "\u3000" for above in cleaned.line_breaks)
    single = sum(map(is_one_sentence, sentences))
    has_blank_lines = any(
        blank and is_finished(a) and is_finished(b)
        for (a, b), blank in zip(pairwise(blocks), after_blank[1:], strict=True)
    )
    return has_blank_lines and not is_indented and single >= MIN_SENTENCE_SHARE * len(sentences)


def _join_between_blank_lines(lines: list[str | None], after_blank: list[bool]) -> Iterator[str | None]:
    run: list[str] = []
    for line, is_after_blank in zip(lines, after_blank, strict=True):
        if line is None or is_after_blank:
            yield "".join(run)
            run = []
        if line is None:
            yield None
        elif line.endswith(("、", "，")):
            run.append(line)
        else:
            run += Document.of_blocks([line]).paragraphs
    yield "".join(run)


def read_markdown(text: str) -> Document:
    """Markdown's prose without its markup, with a section at each heading or rule."""
    env, blocks = markdown.link_definitions(text), markdown.read_markdown(text).hints.blocks
    found: list[str | None] = []
    for block, end in zip(blocks, [*(block.start for block in blocks[1:]), len(text)], strict=True):
        source = text[block.start : end]
        if block.kind is Kind.HEADING:
            found.append(None)
        elif block.kind is Kind.PROSE or _NOTE_FENCE.match(source):
            paragraphs = _split_at_deliberate_breaks(_NOTE_FENCE.sub("", markdown.plain_text(source, env)))
            found += ["".join(_LATIN_LINE_BREAK.sub(" ", lines).splitlines()) for lines in paragraphs]
    return Document.of_blocks(found)


def _split_at_deliberate_breaks(block: str) -> list[str]:
    """Japanese writers often leave no blank line, and show a paragraph by 字下げ or by giving it a line."""
    if "\n\u3000" in block:
        return _INDENTED_START.split(block)
    lines = block.strip().splitlines()
    are_paragraphs = all(map(is_finished, lines)) and 2 * sum(map(is_one_sentence, lines)) < len(lines)
    return lines if are_paragraphs else [block]


def read_work(text: str) -> Document:
    """A work of Aozora Bunko, in which each line is a paragraph, a line of dialogue too."""
    return Document.of_blocks(None if line.is_heading else line.text for line in read_work_lines(text))


def is_article(text: str) -> bool:
    """Whether the text starts as an article of the livedoor news corpus does."""
    return bool(_LIVEDOOR_HEAD.match(text))


def read_article(text: str, genre: str) -> Document:
    """A livedoor article, labelled with `genre`. Its paragraphs are the lines between its title and related links."""
    if not (head := _LIVEDOOR_HEAD.match("\n".join(text.splitlines()))):
        raise ValueError("not a livedoor article, which starts with its address, its date and its title")
    blocks: list[str | None] = []
    for line in map(str.strip, head.string[head.end() :].splitlines()):
        if _LIVEDOOR_LINKS.match(line):
            break
        blocks.append(None if _LIVEDOOR_HEADING.match(line) else line)
    return Document.of_blocks(blocks, genre)
