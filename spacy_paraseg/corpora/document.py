"""A document with its gold segmentation: the author's sections and paragraphs."""

import re
from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import NamedTuple

from ..text.marks import is_finished

#: Longer documents are read in parts, which bounds memory.
MAX_CHARS = 100_000
# A line that is no sentence and is this short is a caption, a signature or a cell.
_MAX_FRAGMENT_CHARS = 60
_MAX_PARAGRAPH_CHARS = 1000
_BULLET = re.compile(r"[・･](?![・･])|[•◦‣>＞]|[-*+＊－]\s")
_LEADING_MARK = re.compile(r"[\s\u200b\u2060\ufeff]*(?:[●○◎■□◆◇▲△▼▽▶►★☆]\s*(?=[\w「])|\d{1,3}[.．)）]\s+)?")
# Typists put a space after ！ or ？ unless the paragraph ends there, which would leak the label.
_SPACE_AFTER_STOP = re.compile(r"(?<=[。｡．！？!?」』])\s+(?=[^\x00-\x7f])|(?<=[。｡！？])\s+")


class Section(NamedTuple):
    """The paragraphs between two headings, which are one gold topic."""

    paragraphs: list[str]
    #: Its genre, or "" if it has none.
    label: str = ""

    @property
    def chars(self) -> int:
        return sum(map(len, self.paragraphs))


class Document(NamedTuple):
    """No section is empty, and no paragraph has an indent or a line break."""

    sections: list[Section]

    @classmethod
    def of_blocks(cls, blocks: Iterable[str | None], label: str = "") -> Document:
        """A document of the prose among a file's blocks. None is a heading, which starts a section with this `label`.

        Headings, lists and captions are left out: joined to the next sentence, they would show where it starts.
        """
        sections = [Section([], label)]
        for block in blocks:
            if block is None:
                sections.append(Section([], label))
            elif _is_prose(text := _LEADING_MARK.sub("", block, count=1).rstrip()):
                sections[-1].paragraphs.append(_SPACE_AFTER_STOP.sub("", text))
        return cls([section for section in sections if section.paragraphs])

    @property
    def paragraphs(self) -> list[str]:
        return [paragraph for section in self.sections for paragraph in section.paragraphs]

    @property
    def text(self) -> str:
        """What a model reads: the paragraphs with nothing between them."""
        return "".join(self.paragraphs)

    @property
    def chars(self) -> int:
        return sum(section.chars for section in self.sections)

    @property
    def is_wall(self) -> bool:
        """Whether it is one very long paragraph, which suggests that its breaks were lost."""
        return len(self.paragraphs) == 1 and self.chars >= _MAX_PARAGRAPH_CHARS

    def breaks(self, unit: str) -> list[int]:
        """Where each of the `paragraphs` or `topics` but the first starts in `text`."""
        sizes = [section.chars for section in self.sections] if unit == "topics" else list(map(len, self.paragraphs))
        return list(accumulate(sizes[:-1]))

    def parts(self, max_chars: int) -> Iterator[Document]:
        """Runs of whole paragraphs, each within the limit unless it is one paragraph."""
        sections: list[Section] = []
        chars = 0
        for section in self.sections:
            for number, paragraph in enumerate(section.paragraphs):
                if chars and chars + len(paragraph) > max_chars:
                    yield Document(sections)
                    sections, chars = [], 0
                if not (number and sections):
                    sections.append(Section([], section.label))
                sections[-1].paragraphs.append(paragraph)
                chars += len(paragraph)
        yield Document(sections)


def one_line(text: str) -> str:
    """The text's lines, stripped and joined with nothing between them."""
    return "".join(map(str.strip, text.splitlines()))


def _is_prose(text: str) -> bool:
    is_sentence = is_finished(text) or "。" in text or len(text) > _MAX_FRAGMENT_CHARS
    return is_sentence and not _BULLET.match(text)
