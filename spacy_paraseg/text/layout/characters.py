"""Characters that can't be seen, and those that only look like ordinary ones."""

import re
import unicodedata
from collections.abc import Iterator

import regex

from ..marks import NEWLINES
from .edits import Edit, Replacement

# Unicode's default ignorable code points, the control characters other than whitespace, and the anchors of objects.
_INVISIBLE = (
    "\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f"
    "\u202a-\u202e\u2060-\u206f\u3164\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufffc"
    "\U0001bca0-\U0001bca3\U0001d173-\U0001d17a\U000e0000-\U000e0fff"
)
# Radicals, compatibility ideographs, and the punctuation of vertical text.
_LOOK_ALIKES = "\u2e80-\u2fd5\uf900-\ufad9\ufe10-\ufe18\ufe31\ufe35-\ufe44\U0002f800-\U0002fa1d"
_COMBINING = "\u0300-\u036f\u3099-\u309c"

_UNUSUAL = re.compile(f"[{_INVISIBLE}{_LOOK_ALIKES}{_COMBINING}]")
_VISIBLE = re.compile(rf"[^\s{_INVISIBLE}]")
_INVISIBLE_RUN = re.compile(f"[{_INVISIBLE}]+")
_LINE_MARGIN = re.compile(rf"(?<![^{NEWLINES}])(?:(?![{NEWLINES}])[\s{_INVISIBLE}])+")
_VARIANT = re.compile(f"[{_LOOK_ALIKES}]|.[{_COMBINING}]")
# A joiner between two emoji can be seen, since it makes one picture of them.
_EMOJI_JOINER = regex.compile(r"(?<=[\p{ExtPict}\p{Emoji_Modifier}])\ufe0f?\u200d\p{ExtPict}")

# NFKC leaves most of the CJK Radicals Supplement alone, and gives four Kangxi radicals forms that Japanese doesn't use.
_RADICALS = (
    "⺃⺅⺇⺉⺊⺋⺍⺎⺏⺐⺒⺓⺔⺖⺘⺙⺛⺞⺠⺡⺢⺣⺤⺦⺨⺩⺪⺫⺬⺭⺮⺯⺱⺲⺹⺼⺽⺾⺿"
    "⻀⻁⻂⻃⻄⻆⻊⻌⻍⻎⻏⻑⻒⻖⻗⻘⻝⻞⻟⻡⻣⻤⻨⻩⻫⻭⻯⻱⻲⼾⾭⿈⿊"
)
_IDEOGRAPHS = (
    "乚亻几刂卜㔾小兀尣尢巳幺彑忄扌攵旡歺民氵氺灬爫丬犭王疋罒示礻竹糹罓罒耂肉臼艹艹"
    "艹虎衤覀西角足辶辶辶阝長镸阝雨青食飠飠首骨鬼麦黄斉歯竜龜亀戸青黄黒"
)
_SPACING_MARKS = {"゛": "\u3099", "゜": "\u309a"}
_EQUIVALENTS = str.maketrans(dict(zip(_RADICALS, _IDEOGRAPHS, strict=True)) | _SPACING_MARKS)


def normalize(text: str, *, keep_lines: bool = False) -> list[Edit]:
    """The edits, in order, that remove invisible characters and replace look-alikes. Most texts need none.

    With `keep_lines`, a line of nothing but invisible characters stays, since markup doesn't count it as blank.
    """
    if not _UNUSUAL.search(text) or not _VISIBLE.search(text):
        return []
    edits = []
    if removals := list(_invisible_runs(text, keep_lines)):
        edits.append(Edit.replacing(text, removals))
        text = edits[-1].text
    if replacements := list(_ordinary_forms(text)):
        edits.append(Edit.replacing(text, replacements))
    return edits


def without_invisible(text: str) -> str:
    """The text without its invisible characters, and then without whitespace at its ends."""
    return _INVISIBLE_RUN.sub("", text).strip()


def find_invisible_prefixes(text: str, *, keep_lines: bool = False) -> dict[int, int]:
    """For each line that starts with invisible characters, the offset of its first visible one, and of the first."""
    prefixes = {}
    for margin in _LINE_MARGIN.finditer(text):
        if (run := _INVISIBLE_RUN.search(text, *margin.span())) and _VISIBLE.match(text, margin.end()):
            prefixes[margin.end()] = run.start()
    # Above the first visible line there is no segment that could hold them.
    first = _VISIBLE.search(text)
    if first and not keep_lines and (run := _INVISIBLE_RUN.search(text, 0, first.start())):
        prefixes[first.start()] = run.start()
    return prefixes


def _invisible_runs(text: str, keep_lines: bool) -> Iterator[Replacement]:
    kept: set[int] = set()
    for margin in _LINE_MARGIN.finditer(text) if keep_lines else ():
        if not _VISIBLE.match(text, margin.end()):
            kept.update(range(*margin.span()))
    for run in _INVISIBLE_RUN.finditer(text):
        if run.start() not in kept:
            joins_emoji = run[0][-1] == "\u200d" and _EMOJI_JOINER.match(text, run.start())
            if (end := run.end() - bool(joins_emoji)) > run.start():
                yield Replacement(run.start(), end, "")


def _ordinary_forms(text: str) -> Iterator[Replacement]:
    for variant in _VARIANT.finditer(text):
        # A letter and its combining mark are only composed, so that a half-width letter stays as it is.
        form = unicodedata.normalize("NFKC" if len(variant[0]) == 1 else "NFC", variant[0].translate(_EQUIVALENTS))
        if len(form) == 1 and form != variant[0]:
            yield Replacement(variant.start(), variant.end(), form)
