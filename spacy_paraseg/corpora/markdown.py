"""Markdown as a document: its headings start the topics, and its paragraphs of prose are the text."""

import re
from collections.abc import Iterator
from itertools import pairwise

from markdown_it.token import Token

from ..formats.readers.markdown import parser
from ..text.layout.line_breaks import is_one_sentence
from ..text.marks import is_finished
from .document import Document

# CommonMark takes ** for plain text where it touches Japanese punctuation, as in **「重要」**な.
_UNPARSED_EMPHASIS = re.compile(r"\*\*")
_FOOTNOTE_MARK = re.compile(r"\[\^[^\]\s]{1,40}\]")
# The fences of a note, in the dialects of Zenn, Qiita and Docusaurus.
_FENCE = re.compile(r"(?m)^:{3,}.*")
_INDENTED_START = re.compile("\n(?=[\u3000「『])")
_LATIN_LINE_BREAK = re.compile(r"(?<=[!-~])\n(?=[!-~])")


def read_markdown(text: str) -> Document:
    return Document.of_blocks(_blocks(parser().parse(text)))


def _blocks(tokens: list[Token]) -> Iterator[str | None]:
    for opening, content in pairwise(tokens):
        if opening.level:
            continue
        if opening.type in ("heading_open", "hr"):
            yield None
        elif opening.type == "paragraph_open" and not content.content.startswith("[^"):
            lines = _FENCE.sub("", "".join(map(_shown, content.children or ())))
            yield from ("".join(_LATIN_LINE_BREAK.sub(" ", text).splitlines()) for text in _paragraphs(lines))


def _paragraphs(block: str) -> list[str]:
    """Japanese writers often leave no blank line, and show a paragraph by 字下げ or by giving it a line."""
    if "\n\u3000" in block:
        return _INDENTED_START.split(block)
    lines = block.strip().splitlines()
    is_prose = all(map(is_finished, lines)) and 2 * sum(map(is_one_sentence, lines)) < len(lines)
    return lines if is_prose else [block]


def _shown(token: Token) -> str:
    if token.type == "text":
        return _FOOTNOTE_MARK.sub("", _UNPARSED_EMPHASIS.sub("", token.content))
    if token.markup == "~":
        return "~"
    return {"code_inline": token.content, "softbreak": "\n", "hardbreak": "\n"}.get(token.type, "")
