"""Aozora Bunko's text format: the body of the work, without its ruby, editorial notes and colophon."""

import re
import unicodedata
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
# 割り注 is the author's own gloss, printed in two small lines. It may already have brackets, outside or inside.
_GLOSS_START, _GLOSS_END = "［＃(?:ここから)?割り?注］", "［＃(?:ここで)?割り?注終わ?り］"
_GLOSS = re.compile(rf"([（〔]?){_GLOSS_START}((?:(?!{_GLOSS_START}).)*?){_GLOSS_END}(?=([）〕]?))")
# In アクセント分解, an accented letter is a plain letter and an ASCII mark, and the passage is put in 〔〕.
_DECOMPOSED_PASSAGE = re.compile("〔([^〔〕]*)〕")
_DECOMPOSED_LETTER = re.compile(r"(?i:[aeiou][`'^:_]|[ano]~|y[':]|[ao]e&|a&|o/|c,(?=[a-z]))|s&|[!?]@", re.ASCII)
_COMBINING_MARKS = str.maketrans("`'^~_:&,", "\u0300\u0301\u0302\u0303\u0304\u0308\u030a\u0327")
_SPECIAL_LETTERS = {"ae&": "æ", "oe&": "œ", "o/": "ø", "s&": "ß", "!@": "¡", "?@": "¿"}


class AozoraLine(NamedTuple):
    """A line of the work, which is a paragraph or a heading."""

    #: Without markup, but with its indent.
    text: str
    is_heading: bool
    after_blank: bool


def is_aozora(text: str) -> bool:
    """Whether `text` starts with Aozora Bunko's legend of markup or ends with its colophon."""
    tail = text[-5000:]
    return _LEGEND in text[:2000] or (any(map(_COLOPHON.match, tail.splitlines())) and bool(_CREDIT.search(tail)))


def read_aozora(content: str) -> Reading:
    """Return the text of the work in a file's `content`, with a block for each paragraph and heading."""
    pieces: list[str] = []
    blocks, length = [], 0
    for line in read_work_lines(content):
        blocks.append(Block(length, Kind.HEADING if line.is_heading else Kind.PROSE))
        pieces.append("\n" * (line.after_blank and bool(pieces)) + line.text + "\n")
        length += len(pieces[-1])
    return Reading("".join(pieces), Hints(blocks=blocks))


def read_work_lines(text: str) -> list[AozoraLine]:
    """Return the non-blank lines of the work in `text`, which is a whole file or an excerpt."""
    lines, in_heading, after_blank = [], False, False
    for line in _body(text.removeprefix("\ufeff").splitlines(), is_aozora(text)):
        if block := _HEADING_BLOCK.search(line):
            in_heading = block[1] == "から"
        if (plain := _remove_markup(line)).strip():
            lines.append(AozoraLine(plain, in_heading or bool(_HEADING.search(line)), after_blank))
        after_blank = not line.strip() or (after_blank and not plain.strip())
    return lines


def _body(lines: list[str], is_whole: bool) -> list[str]:
    """Drop the title and the legend before the work, and the colophon after it."""
    rules = [i for i, line in enumerate(lines[:80]) if _RULE.match(line.strip())]
    if len(rules) > 1 and any(_LEGEND in line for line in lines[rules[0] : rules[1]]):
        start = rules[1] + 1
    else:
        # The title and the authors end at the first blank line. An excerpt has none.
        start = next((i for i, line in enumerate(lines[:8]) if i and not line.strip()), 0)
        if not is_whole or any("。" in line for line in lines[:start]):
            start = 0
    end = next((i for i in range(start, len(lines)) if _COLOPHON.match(lines[i])), None)
    return lines[start:end]


def _remove_markup(line: str) -> str:
    line = _GLOSS.sub(_bracket_gloss, _RUBY.sub("", line))
    # What is left is a gloss that spans several lines.
    line = re.sub(_GLOSS_START, "（", re.sub(_GLOSS_END, "）", line))
    for _ in range(_MAX_NOTE_DEPTH):
        line = _NOTE.sub(lambda note: _external_character(note[2]) if note[1] else "", line)
    return _DECOMPOSED_PASSAGE.sub(_compose_accents, line)


def _bracket_gloss(match: re.Match[str]) -> str:
    """Put a 割り注 in brackets unless it has them, so that it doesn't run into the sentence."""
    opener, gloss, closer = match.groups()
    gloss = gloss.replace("［＃改行］", " ")
    has_brackets = (opener and closer) or (gloss.startswith(("（", "〔")) and gloss.endswith(("）", "〕")))
    return opener + (gloss if has_brackets else f"（{gloss}）")


def _compose_accents(passage: re.Match[str]) -> str:
    """Turn 〔e'tranger〕 into étranger. Brackets with no decomposed letter inside are the author's, and stay."""
    composed, count = _DECOMPOSED_LETTER.subn(lambda letter: _compose_letter(letter[0]), passage[1])
    return composed if count else passage[0]


def _compose_letter(spelling: str) -> str:
    if letter := _SPECIAL_LETTERS.get(spelling.lower()):
        return letter.upper() if spelling[0].isupper() else letter
    return unicodedata.normalize("NFC", spelling.translate(_COMBINING_MARKS))


def _external_character(note: str) -> str:
    """Return the character (外字) that a note describes by its code point or its place in JIS X 0213, or else 〓."""
    if code := _CODE_POINT.search(note):
        return chr(int(code[1], 16))
    if code := _JIS_CODE.search(note):
        plane, row, cell = map(int, code.groups())
        data = b"\x8f" * (plane - 1) + bytes(0xA0 + min(number, 95) for number in (row, cell))
        return data.decode("euc_jis_2004", "ignore") or _UNKNOWN_CHARACTER
    return _UNKNOWN_CHARACTER
