"""Markdown as it stands, with its blocks, and the spans in its prose that a break would damage."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, Any

from ...text.hints import Block, Hints, Kind
from ...text.marks import ADDRESS, STOPS
from ...text.sentences.rules import Range
from .reading import Reading

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline
    from markdown_it.token import Token

_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)?")
_KINDS = {"paragraph_open": Kind.PROSE, "heading_open": Kind.HEADING, "hr": Kind.HEADING, "front_matter": Kind.HEADING}
# Blocks of common dialects, which CommonMark takes for prose: a footnote, a formula, a note's fence.
_NOT_PROSE = re.compile(r"(?m)\A\s*\[\^[^\]\s]+\]:|^ {0,3}(?:\$\$|:::)")
_TOML_FRONT_MATTER = re.compile(r"(?s)\A\+\+\+(\n.*?\n)\+\+\+")
_INLINE_MARK = re.compile(r"[*_~`\[<&\\]")
_WHOLE_TOKENS = ("code_inline", "image", "html_inline", "text_special")
# A bare address, a hard break, and spans that CommonMark doesn't know, or misses beside Japanese
# punctuation, as in **「重要」**な.
_OTHER_SPANS = re.compile(
    r"(\*\*|~~|==)(?=\S)(?:(?!\1)[^\n]){1,500}\1|\$[^\s$][^$\n]{0,200}\$|.?\[\^[^\]\s]{1,40}\]|\[\[[^\[\]\n]{1,200}\]\]"
    rf"|{ADDRESS}"
    r"|!?\[[^\[\]\n]{0,500}\]\([^()\n]{1,500}\)|.\\(?=[\r\n])"
    r"|<(\w{1,10})(?: [^<>\n]{0,500})?>(?:(?!</?\2\b)[^\n]){0,1000}</\2>"
)
# At the start of a paragraph, these would make it another kind of block.
_BLOCK_MARK = re.compile(
    r"(?<=.)(?:[-+*](?=\s|$)|\d{1,9}[.)](?=\s|$)|#{1,6}(?=\s|$)|[>|]|```|~~~|[-=_*]{3}|:::|\$\$|<[!?/A-Za-z]|\[[^\[\]]{1,200}\]:)"
)
_ENDS_SENTENCE = re.compile(rf"[{STOPS}](?:[*_~=]+|\[\^[^\]]+\]|</\w+>)$")


@cache
def parser() -> MarkdownIt:
    # Imported late, since most runs read no Markdown.
    from markdown_it import MarkdownIt
    from mdit_py_plugins.front_matter import front_matter_plugin

    return MarkdownIt("commonmark").enable(["table", "strikethrough"]).use(front_matter_plugin)


@cache
def _locating_parser() -> MarkdownIt:
    """markdown-it gives inline tokens no offsets, so a rule that never matches notes where each begins."""
    located = parser.__wrapped__().disable("fragments_join")
    located.inline.ruler.before("text", "locate", _locate)
    return located


def _locate(state: StateInline, silent: bool) -> bool:
    if not silent and state.tokens is state.env["tokens"]:
        state.env["places"][len(state.tokens) + bool(state.pending)] = state.pos
        state.env["firsts"].setdefault(len(state.tokens) + bool(state.pending), state.pos)
    return False


def read_markdown(text: str) -> Reading:
    lines = [line.start() for line in _LINE.finditer(text)]
    env: dict[str, Any] = {}
    tokens: list[Token] = []
    source = re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff"))
    # The parser knows front matter only as YAML.
    source = _TOML_FRONT_MATTER.sub(r"---\1---", source)
    parser().block.parse(source, parser(), env, tokens)
    # Link definitions leave no token, so whatever follows a block is an item until the next one starts.
    kinds, prose = {0: Kind.ITEM}, []
    for token in tokens:
        if token.level == 0 and token.map:
            start, end = (lines[min(line, len(lines) - 1)] for line in token.map)
            kind = _KINDS.get(token.type, Kind.ITEM)
            if kind is Kind.PROSE and _NOT_PROSE.search(text[start:end]):
                kind = Kind.ITEM
            kinds |= {start: kind, end: Kind.ITEM}
            prose += [(start, end)] * (kind is Kind.PROSE)
    spans = _merged([(start + a, start + b) for start, end in prose for a, b in _inline_spans(text[start:end], env)])
    starts = [end for start, end in spans if _ENDS_SENTENCE.search(text, max(start, end - 50), end)]
    # The rules take an image's ! for a part of the stop before it.
    starts += [start for start, _ in spans if text.startswith("![", start) and text[start - 1] in STOPS]
    marks = [(mark.start() - 1, mark.end()) for start, end in prose for mark in _BLOCK_MARK.finditer(text, start, end)]
    blocks = [Block(start, kind) for start, kind in sorted(kinds.items())]
    return Reading(text, Hints(blocks=blocks, protected=_merged(spans + marks), starts=starts))


def _inline_spans(prose: str, env: dict[str, Any]) -> Iterator[Range]:
    yield from (span.span() for span in _OTHER_SPANS.finditer(prose))
    if not _INLINE_MARK.search(prose):
        return
    tokens: list[Token] = []
    places: dict[int, int] = {}
    firsts: dict[int, int] = {}
    notes = env | {"tokens": tokens, "places": places, "firsts": firsts}
    _locating_parser().inline.parse(prose, _locating_parser(), notes, tokens)
    counts, opened = sorted(places), []
    for index, token in enumerate(tokens):
        after = bisect_right(counts, index)
        start, end = places[counts[after - 1]], firsts[counts[after]] if after < len(counts) else len(prose)
        if token.nesting > 0:
            opened.append(start)
        elif token.nesting < 0 or token.type in _WHOLE_TOKENS:
            yield opened.pop() if token.nesting else start, end


def _merged(spans: list[Range]) -> list[Range]:
    merged: list[Range] = []
    for start, end in sorted(spans):
        if merged and start < merged[-1][1]:
            start, end = merged[-1][0], max(end, merged.pop()[1])
        merged.append((start, end))
    return merged
