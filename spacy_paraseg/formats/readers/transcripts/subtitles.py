"""SubRip and WebVTT, read as leniently as players read them: a cue runs from its timing line to the next cue."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from ..reading import Reading
from .captions import Caption, captions_to_cues
from .joining import join_cues
from .markup import highlight_position, parse_lines

_TIME = r"-?\d{1,9}(?::-?\d{1,9}){1,3}(?:[.,]-?\d{1,9})?"
_TIMING = re.compile(rf"({_TIME})\s*-->\s*({_TIME})(?:\s+[\w-]+:[!-~]+)*+(?:\s+(.*))?", re.ASCII)
# 10:00 --> 11:00 could be speech, but not with seconds or milliseconds.
_PRECISE_TIME = re.compile(r"\d:-?\d+[:.,]-?\d")
_DAMAGED_TIMING = re.compile(r"-?\d+:[ -~]*")
_NUMBER = re.compile(r"[0-9]{1,9}")
_HEADER = re.compile(r"WEBVTT(?:\s.*)?")
_METADATA = re.compile(r"NOTE(?:\s.*)?|STYLE|REGION")
# Where files were concatenated, a byte order mark starts each.
_FILE_START = re.compile("\ufeff(?=WEBVTT|[0-9]*[\r\n]|[0-9:]+[.,0-9]* *-->)")


@dataclass
class _Block:
    """A cue as the file has it. Its lines include blank ones, and at first the next cue's identifier."""

    start: float | None = None
    end: float | None = None
    #: The cue's number, if it has one.
    number: int | None = None
    lines: list[str] = field(default_factory=list)


def read_srt(content: str) -> Reading:
    """Read the content of a SubRip file. Raises `ValueError` if it has text but no cue."""
    return _read(content, is_vtt=False)


def read_vtt(content: str) -> Reading:
    """Read the content of a WebVTT file. Raises `ValueError` if it has text but no cue."""
    return _read(content, is_vtt=True)


def _read(content: str, is_vtt: bool) -> Reading:
    content = _FILE_START.sub("\n\n", content).replace("\ufeff", "")
    # DOS editors end a file with Ctrl-Z.
    lines = [line.strip() for line in content.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a").split("\n")]
    blocks = _split_blocks(lines, is_vtt)
    texts = ["\n".join(_spoken_lines(block.lines, is_vtt)) for block in blocks]
    if len(blocks) == 1 and texts[0]:
        name = "WebVTT" if is_vtt else "SubRip"
        raise ValueError(f"not {name}: no line has a cue's times, such as 00:00:01.000 --> 00:00:02.000")
    captions = [
        Caption(parse_lines(text), block.start, block.end, highlight_position(text))
        for block, text in zip(blocks, texts, strict=True)
    ]
    return join_cues(list(captions_to_cues(captions)))


def _split_blocks(lines: list[str], is_vtt: bool) -> list[_Block]:
    """Split a file at its timing lines. The first block holds what comes before the first of them."""
    blocks = [_Block(lines=["", ""])]
    for line in lines:
        previous = blocks[-1]
        if block := _parse_timing(line, previous.lines):
            block.number = _pop_identifier(previous, is_vtt)
            blocks.append(block)
        else:
            previous.lines.append(line)
    return blocks


def _parse_timing(line: str, above: list[str]) -> _Block | None:
    """Start a block if `line` is a timing line. `above` has the lines since the last one."""
    if "->" not in line:
        return None
    starts_block = "" in above[-2:]
    is_precise = bool(_PRECISE_TIME.search(line))
    if (timing := _TIMING.fullmatch(line)) and (starts_block or is_precise):
        return _Block(_seconds(timing[1]), _seconds(timing[2]), lines=[timing[3]] if timing[3] else [])
    return _Block() if starts_block and is_precise and _DAMAGED_TIMING.fullmatch(line) else None


def _seconds(time: str) -> float:
    """Parse [hours:]minutes:seconds[.fraction]. A negative time, which Teams writes, counts as 0."""
    if "-" in time:
        return 0.0
    fields = time.replace(",", ".").split(":")
    if len(fields) == 4:
        fields[2:] = [f"{fields[2]}.{fields[3].partition('.')[0]}"]
    return round(sum(float(value) * 60**power for power, value in enumerate(reversed(fields))), 3)


def _pop_identifier(block: _Block, is_vtt: bool) -> int | None:
    """Remove the next cue's identifier from the end of `block`, and return it if it is a number."""
    lines = block.lines
    last = next((i for i in reversed(range(len(lines))) if lines[i]), None)
    if last is None:
        return None
    touches_timing = last == len(lines) - 1
    follows_blank = last > 0 and not lines[last - 1]
    if not _NUMBER.fullmatch(lines[last]):
        if is_vtt and touches_timing and follows_blank:
            lines.pop()
        return None
    number = int(lines[last])
    if touches_timing:
        is_identifier = follows_blank or block.number is not None
    else:
        # Some files have a blank line after every line. There, only the next number in order is a cue's.
        is_first = block.start is None and not any(lines[:last])
        is_identifier = follows_blank and (is_first or number - 1 == block.number)
    if not is_identifier:
        return None
    del lines[last:]
    return number


def _spoken_lines(lines: list[str], is_vtt: bool) -> Iterator[str]:
    """Yield a block's lines without blank ones, headers, and WebVTT's comments, styles and regions."""
    is_skipped, previous = False, None
    for line in lines:
        if not line:
            is_skipped = False
        elif (previous is not None and _HEADER.fullmatch(line)) or (
            is_vtt and previous == "" and _METADATA.fullmatch(line)
        ):
            is_skipped = True
        elif not is_skipped:
            yield line
        previous = line
