"""The spaces that OCR puts between characters."""

import re

import numpy as np

from ..marks import NEWLINES
from .edits import Edit

# The share of neighbouring Japanese characters with a space between them. Spaces between phrases stay under it.
_SPACED_SHARE = 0.4
# A text that is not spaced as a whole may have lines that are. A short one, such as 議 事 録, is spaced on purpose.
_FEWEST_IN_TEXT, _FEWEST_IN_LINE = 6, 12
_SPACED_KANA = re.compile("[ \u3000][ぁ-ん][ \u3000][\u3001-\u9fff]")
_SPACE, _WIDE_SPACE = 0x20, 0x3000


def remove_ocr_spaces(text: str) -> Edit | None:
    """Remove the spaces between characters, if the text has them. Those between Latin words stay."""
    if (" " not in text and "\u3000" not in text) or not _SPACED_KANA.search(text):
        return None
    # Two newlines at each end give every character its neighbours.
    codes = np.frombuffer(f"\n\n{text}\n\n".encode("utf-32-le", "surrogatepass"), np.uint32)
    is_newline = np.isin(codes, [ord(mark) for mark in NEWLINES])
    is_space = (codes == _SPACE) | (codes == _WIDE_SPACE)
    is_japanese = (codes > _WIDE_SPACE) & (codes < 0xA000)
    lines = is_newline.cumsum(dtype=np.int32)
    spaced_pairs = np.bincount(
        lines[1:-1][is_japanese[:-2] & is_space[1:-1] & is_japanese[2:]], minlength=lines[-1] + 1
    )
    pairs = spaced_pairs + np.bincount(lines[1:][is_japanese[:-1] & is_japanese[1:]], minlength=lines[-1] + 1)
    is_spaced_text = spaced_pairs.sum() >= max(_FEWEST_IN_TEXT, _SPACED_SHARE * pairs.sum())
    is_spaced = (spaced_pairs >= _SPACED_SHARE * pairs) & (is_spaced_text | (spaced_pairs >= _FEWEST_IN_LINE))

    is_blank = is_space | is_newline
    at = np.flatnonzero(is_space & is_spaced[lines])
    between = ~is_blank[at - 1] & ~is_blank[at + 1]
    # OCR may spell out a Latin word too, and then three spaces stand for one.
    spelt_out = is_blank[at - 2] & is_blank[at + 2]
    padding = ~is_blank[at - 1] & is_space[at + 1] | is_space[at - 1] & ~is_blank[at + 1] & is_blank[at - 2]
    padding |= (codes[at - 1] == _WIDE_SPACE) & (codes[at] == _SPACE)
    removed = at[between & (spelt_out | (codes[at - 1] > 0x7F) | (codes[at + 1] > 0x7F)) | padding] - 2
    if not len(removed):
        return None
    unspaced = np.delete(codes[2:-2], removed).tobytes().decode("utf-32-le", "surrogatepass")
    old = np.append(0, removed + 1)
    return Edit(unspaced, old, old - np.arange(len(old)))
