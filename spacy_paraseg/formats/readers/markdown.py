"""Reads Markdown without changing it: finds its blocks, and the spans in its prose that a break would damage."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, Any

from ...text.hints import Block, Hints, Kind, block_at
from ...text.marks import ADDRESS, STOPS
from ...text.sentences.quotations import Range, outside
from .reading import Reading

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline
    from markdown_it.token import Token

_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)?")
_KINDS = {"paragraph_open": Kind.PROSE, "heading_open": Kind.HEADING, "hr": Kind.HEADING, "front_matter": Kind.HEADING}
_TOML_FRONT_MATTER = re.compile(r"(?s)\A\+\+\+(\n.*?\n)\+\+\+")
# Blocks of common dialects, which CommonMark takes for prose. Each is made of whole lines.
_DIALECT_BLOCK = re.compile(
    r"""(?mx) ^[ \ufeff]{0,3} (?:
        \$\$ (?: [^$`] | \$(?!\$) )++ \$\$ [ ]* (?:\(\S+\))?                # a formula, with any label
      | \\\[ [ ]*\n [^`]{1,5000}? \\\]
      | \\begin\{([\w*]+)\} [^`]{1,5000}? \\end\{\1\}
      | :{3,} [ ]* [\w{] .*+ (?:\n[ \t]*+\S.*+){0,100}? \n:{3,}             # a fenced note with no blank line in it,
      | :{3,} .*                                                            # or else just its fence
      | (?: [!?]{3}\+?[ ]?\w | ===[ ]" ) .* (?: \n(?:[ ]*\n)*[ \t]+\S.* )*  # a note with an indented body
      | (?: \[\^[^\]\s]+\]: | :[ \t] ) .* (?: \n[ \t]*[^\s#`].* )*          # a footnote or a definition
    ) [ ]* (?:\n|\Z)"""
)
# Spans that CommonMark doesn't know, or misses beside Japanese punctuation, as in **「重要」**な.
_DIALECT_SPAN = re.compile(
    r"""(?sx)
        (\*\*|~~|==) (?=\S) .{1,500}? \1                                    # emphasis
      | \$\$ .{1,2000}? \$\$ | \$[^\s$][^$\n]{0,200}\$ | \\\( .{1,200}? \\\)    # a formula
      | \{[{%] .{1,500}? [%}]\}                                             # a template's tag
      | [^\n]? \[\^[^\]\s]{1,40}\]                                          # a footnote's mark
      | \[\[[^\[\]\n]{1,200}\]\] | !?\[[^\[\]\n]{0,500}\]\([^()\n]{1,500}\) # a wiki link; a link with a size
      | [^\n] \\ (?=[\r\n])                                                 # a hard break
    """
)
_ADDRESS = re.compile(ADDRESS)
# A mark that would open another kind of block at the start of a paragraph, with the character before it.
_BLOCK_MARK = re.compile(
    r"\S(?=(\s*+(?:(?:[-+*:]|\d{1,9}[.)]|#{1,6})(?!\S)|[>|]|[-=_*`~:]{3}|\$\$|<[!?/A-Za-z]|\[[^\[\]]{1,999}\]:)))"
)
# A paragraph that starts so would be a link definition, were it not for a further word.
_NEAR_DEFINITION = re.compile(r"\s*\[[^\[\]]{1,999}\]:\s*\S+\s+\S")
_INLINE_MARK = re.compile(r"[*_~`\[<&\\]")
_WHOLE_TOKENS = ("code_inline", "image", "html_inline", "text_special")
_HTML_TAG = re.compile(r"<(/?)([\w-]+)")
_UNPARSED_MARK = re.compile(r"\*\*|\[\^[^\]\s]{1,40}\]")
_ENDS_SENTENCE = re.compile(rf"[{STOPS}](?:[*_~=]+|\[\^[^\]]+\]|</\w+>)$")


def read_markdown(text: str) -> Reading:
    """The text unchanged, with hints: its top-level blocks, protected spans, and sentence starts beside markup."""
    env: dict[str, Any] = {}
    blocks = _commonmark_blocks(text, env)
    ends = [*(block.start for block in blocks[1:]), len(text)]
    prose = [(block.start, end) for block, end in zip(blocks, ends, strict=True) if block.kind is Kind.PROSE]
    spans = _merged([(start + a, start + b) for start, end in prose for a, b in _inline_spans(text[start:end], env)])
    starts = [end for start, end in spans if _ENDS_SENTENCE.search(text, max(start, end - 50), end)]
    # The sentence rules take an image's ! for a part of the stop before it.
    starts += [start for start, _ in spans if text.startswith("![", start) and text[start - 1] in STOPS]
    for start, end in prose:
        spans += [(mark.start(), mark.end(1)) for mark in _BLOCK_MARK.finditer(text, start, end)]
        if definition := _NEAR_DEFINITION.match(text, start, end):
            spans.append(definition.span())
    return Reading(text, Hints(blocks=_with_dialect_blocks(text, blocks), protected=_merged(spans), starts=starts))


@cache
def parser() -> MarkdownIt:
    """A parser of CommonMark with tables, strikethrough and front matter."""
    # Imported late, since most runs read no Markdown.
    from markdown_it import MarkdownIt
    from mdit_py_plugins.front_matter import front_matter_plugin

    # GitHub strikes through between single tildes too.
    options = {"strikethrough_single_tilde": True}
    return MarkdownIt("commonmark", options).enable(["table", "strikethrough"]).use(front_matter_plugin)


def link_definitions(text: str) -> dict[str, Any]:
    """The document's link definitions, as the `env` with which `parser` reads a part of it."""
    env: dict[str, Any] = {}
    if "]:" in text:
        _commonmark_blocks(text, env)
    return env


def plain_text(prose: str, env: dict[str, Any]) -> str:
    """A paragraph as it is shown, with its line breaks but no markup or images. `env` is from `link_definitions`."""
    pieces = []
    for token in parser().parseInline(prose, env)[0].children or ():
        if token.type in ("softbreak", "hardbreak"):
            pieces.append("\n")
        elif token.type in ("text", "code_inline"):
            pieces.append(_UNPARSED_MARK.sub("", token.content) if token.type == "text" else token.content)
        elif token.markup == "~":
            # In Japanese it nearly always marks a range, as in 10~20人.
            pieces.append("~")
    return "".join(pieces)


def _commonmark_blocks(text: str, env: dict[str, Any]) -> list[Block]:
    lines = [line.start() for line in _LINE.finditer(text)]
    tokens: list[Token] = []
    source = re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff"))
    # The parser knows front matter only as YAML.
    parser().block.parse(_TOML_FRONT_MATTER.sub(r"---\1---", source), parser(), env, tokens)
    # Link definitions leave no token, so whatever follows a block is an item until the next one starts.
    kinds = {0: Kind.ITEM}
    for token in tokens:
        if token.level == 0 and token.map:
            start, end = (lines[min(line, len(lines) - 1)] for line in token.map)
            kinds |= {start: _KINDS.get(token.type, Kind.ITEM), end: Kind.ITEM}
    return [Block(start, kind) for start, kind in sorted(kinds.items())]


def _with_dialect_blocks(text: str, blocks: list[Block]) -> list[Block]:
    """Make an item of each dialect's block that starts or ends in prose. The prose around it stays prose."""
    same_length = text.replace("\r\n", " \n").replace("\r", "\n")
    found = [
        match.span()
        for match in _DIALECT_BLOCK.finditer(same_length)
        if Kind.PROSE in (block_at(blocks, match.start()).kind, block_at(blocks, match.end() - 1).kind)
    ]
    starts = [*outside([block.start for block in blocks], found), *(end for _, end in found)]
    kinds = {start: block_at(blocks, start).kind for start in starts} | {start: Kind.ITEM for start, _ in found}
    return [Block(start, kind, block_at(blocks, start).start < start) for start, kind in sorted(kinds.items())]


def _inline_spans(prose: str, env: dict[str, Any]) -> Iterator[Range]:
    """Each link, emphasis, code span, HTML element and the like in one paragraph."""
    for pattern in (_DIALECT_SPAN, _ADDRESS):
        yield from (match.span() for match in pattern.finditer(prose))
    opened: list[int] = []
    open_elements = defaultdict[str, list[int]](list)
    for token, start, end in _inline_tokens(prose, env) if _INLINE_MARK.search(prose) else ():
        if token.nesting > 0:
            opened.append(start)
        elif token.nesting < 0:
            yield opened.pop(), end
        elif token.type in _WHOLE_TOKENS:
            yield start, end
        if token.type == "html_inline" and (tag := _HTML_TAG.match(token.content)):
            same_name = open_elements[tag[2].lower()]
            if not tag[1]:
                same_name.append(start)
            elif same_name:
                yield same_name.pop(), end


def _inline_tokens(prose: str, env: dict[str, Any]) -> Iterator[tuple[Token, int, int]]:
    """A paragraph's inline tokens, each with where it starts and ends."""
    tokens: list[Token] = []
    # The last and the first offset at which the parser had made each number of tokens.
    last: dict[int, int] = {}
    first: dict[int, int] = {}
    notes = env | {"tokens": tokens, "last": last, "first": first}
    _locating_parser().inline.parse(prose, _locating_parser(), notes, tokens)
    counts = sorted(last)
    for index, token in enumerate(tokens):
        after = bisect_right(counts, index)
        yield token, last[counts[after - 1]], first[counts[after]] if after < len(counts) else len(prose)


@cache
def _locating_parser() -> MarkdownIt:
    """markdown-it gives inline tokens no offsets, so a rule that never matches records them."""
    located = parser.__wrapped__().disable("fragments_join")
    located.inline.ruler.before("text", "locate", _record_offset)
    return located


def _record_offset(state: StateInline, silent: bool) -> bool:
    if not silent and state.tokens is state.env["tokens"]:
        count = len(state.tokens) + bool(state.pending)
        state.env["last"][count] = state.pos
        state.env["first"].setdefault(count, state.pos)
    return False


def _merged(spans: list[Range]) -> list[Range]:
    merged: list[Range] = []
    for start, end in sorted(spans):
        if merged and start < merged[-1][1]:
            start, end = merged[-1][0], max(end, merged.pop()[1])
        merged.append((start, end))
    return merged
