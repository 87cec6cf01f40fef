"""Decoding a file's bytes as text."""

import codecs
import re
from contextlib import suppress

# Japanese prose has a kana before another kana or a mark. Text in the wrong encoding almost never does.
_KANA_PAIR = re.compile("[ぁ-ヶ][ぁ-ヶー、。，．！？」]")
# Read as Shift_JIS, Latin-1 gives lone kanji, and EUC-JP, Chinese and Korean give half-width kana.
_FULL_WIDTH_PAIR = re.compile(r"[^\x00-\x7f]{2}")
_HALF_WIDTH_OR_PRIVATE = re.compile("[\uff61-\uff9f\ue000-\uf8ff]")
_MULTIBYTE = re.compile("[\u2000-\u30ff\u4e00-\u9fff\uff01-\uff9f\U0001f000-\U0001ffff]")
# Binary files have NULs, and ISO-2022-JP has this escape. Both would pass for ASCII.
_NOT_TEXT = re.compile("\0|\x1b\\$[B@]")
_UNKNOWN = "not text in UTF-8, UTF-16, Shift_JIS or EUC-JP; for another encoding, give --encoding"


def decode(data: bytes, encoding: str | None = None, *, strict: bool = False, fragments: bool = False) -> str:
    """Return the text, without its byte order mark and with its line ends as they are.

    With no `encoding`, it is UTF-8, UTF-16 with a byte order mark, Shift_JIS or EUC-JP. `strict` refuses a guess that
    the text does not confirm. `fragments` lets UTF-8 hold parts of characters, which become surrogate escapes.
    """
    if encoding:
        is_lenient = fragments and codecs.lookup(encoding).name.startswith("utf-8")
        return data.decode(encoding, "surrogateescape" if is_lenient else "strict").removeprefix("\ufeff")
    try:
        text = data.decode("utf-16" if data.startswith((codecs.BOM_LE, codecs.BOM_BE)) else "utf-8")
    except UnicodeDecodeError:
        # Damaged UTF-8 is often valid Shift_JIS, so it is ruled out first. Fragments repeat up to 4 bytes a character.
        if not _is_mostly_utf8(data, bad_bytes_per_character=4 if fragments else 1):
            text = _decode_legacy(data, strict)
        elif fragments:
            text = data.decode("utf-8", "surrogateescape")
        else:
            raise ValueError("not text that can be read whole: it is UTF-8 with a damaged byte") from None
    if _NOT_TEXT.search(text):
        raise ValueError(_UNKNOWN)
    return text.removeprefix("\ufeff")


def _is_mostly_utf8(data: bytes, bad_bytes_per_character: int) -> bool:
    valid = data.decode("utf-8", "ignore")
    bad_bytes = len(data) - len(valid.encode())
    return bad_bytes <= bad_bytes_per_character * _MULTIBYTE.subn("", valid)[1]


def _decode_legacy(data: bytes, strict: bool) -> str:
    candidates = {}
    for encoding in ("cp932", "euc_jp"):
        with suppress(UnicodeDecodeError):
            candidates[encoding] = data.decode(encoding)
    if not candidates:
        raise ValueError(_UNKNOWN)
    for text in candidates.values():
        if _KANA_PAIR.search(text):
            return text
    text = candidates.get("cp932", "")
    if strict or not _FULL_WIDTH_PAIR.search(text) or _HALF_WIDTH_OR_PRIVATE.search(text):
        raise ValueError("not UTF-8, and with too few kana to be sure of its encoding; give --encoding, such as cp932")
    return text
