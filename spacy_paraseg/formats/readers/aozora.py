"""Aozora Bunko's text files: the work itself, without its ruby, notes and colophon."""

import re
from typing import NamedTuple

from ...text.hints import Block, Hints, Kind
from .reading import Reading

_RULE = re.compile(r"-{20,}$")
_LEGEND = "テキスト中に現れる記号について"
_COLOPHON = re.compile(r"(?:底本|翻訳の底本|底本の親本)[：:]|［＃本文終わり］")
_CREDIT = re.compile("青空文庫|^入力[：:]", re.MULTILINE)
_RUBY = re.compile("｜(?=[^｜《]*《)|《[^《》]*》")
# A note may quote a character that has a note of its own, so they are read from the inside out.
_NOTE = re.compile("(※?)［＃([^［］]*)］")
_MAX_NOTE_DEPTH = 4
_HEADING = re.compile("［＃(?=[^［］]*］)[^［］]*見出し")
_HEADING_BLOCK = re.compile("［＃ここ(から|で)[^［］]*見出し")
_JIS_CODE = re.compile(r"([12])-(\d\d?)-(\d\d?)(?![\d-])")
_CODE_POINT = re.compile(r"U\+((?!D[89A-F])[0-9A-F]{4}|2[0-9A-F]{4})(?![0-9A-F])")
_UNKNOWN_CHARACTER = "〓"


class AozoraLine(NamedTuple):
    #: With its indent.
    text: str
    is_heading: bool
    after_blank: bool


def is_aozora(text: str) -> bool:
    """Whether it has the legend of marks at its head, or the colophon at its foot."""
    foot = text[-5000:]
    return _LEGEND in text[:2000] or (any(map(_COLOPHON.match, foot.splitlines())) and bool(_CREDIT.search(foot)))


def read_aozora(content: str) -> Reading:
    """Each line is a paragraph or a heading."""
    pieces: list[str] = []
    blocks, length = [], 0
    for line in read_work_lines(content):
        blocks.append(Block(length, Kind.HEADING if line.is_heading else Kind.PROSE))
        pieces.append("\n" * (line.after_blank and bool(pieces)) + line.text + "\n")
        length += len(pieces[-1])
    return Reading("".join(pieces), Hints(blocks=blocks))


def read_work_lines(text: str) -> list[AozoraLine]:
    """The work's lines that are not blank."""
    lines, in_heading, after_blank = [], False, False
    for line in _body(text.removeprefix("\ufeff").splitlines(), is_aozora(text)):
        if block := _HEADING_BLOCK.search(line):
            in_heading = block[1] == "から"
        if (plain := _without_marks(line)).strip():
            lines.append(AozoraLine(plain, in_heading or bool(_HEADING.search(line)), after_blank))
        after_blank = not line.strip() or (after_blank and not plain.strip())
    return lines


def _body(lines: list[str], is_whole: bool) -> list[str]:
    rules = [i for i, line in enumerate(lines[:80]) if _RULE.match(line.strip())]
    if len(rules) > 1 and any(_LEGEND in line for line in lines[rules[0] : rules[1]]):
        start = rules[1] + 1
    else:
        # The title and the authors end at the first blank line. An excerpt has none.
        start = next((i for i, line in enumerate(lines[:8]) if i and not line.strip()), 0)
        start *= is_whole and not any("。" in line for line in lines[:start])
    return lines[start : next((i for i in range(start, len(lines)) if _COLOPHON.match(lines[i])), None)]


def _without_marks(line: str) -> str:
    line = _RUBY.sub("", line)
    for _ in range(_MAX_NOTE_DEPTH):
        line = _NOTE.sub(lambda note: _character(note[2]) if note[1] else "", line)
    return line


def _character(note: str) -> str:
    """A character that Shift_JIS lacks is described in a note, with its code point or its place in JIS X 0213."""
    if code := _CODE_POINT.search(note):
        return chr(int(code[1], 16))
    if code := _JIS_CODE.search(note):
        plane, row, cell = map(int, code.groups())
        data = b"\x8f" * (plane - 1) + bytes(0xA0 + min(number, 95) for number in (row, cell))
        return data.decode("euc_jis_2004", "ignore") or _UNKNOWN_CHARACTER
    return _UNKNOWN_CHARACTER
