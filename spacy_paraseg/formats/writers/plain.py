"""Writes plain text, in the paragraph style of the source."""

import re
from collections import Counter
from itertools import pairwise

from ...decode.results import Division
from ...text.layout.characters import without_invisible
from ...text.marks import COMMAS, NEWLINE, NEWLINES, SPEECH_OPENERS, is_finished, is_structure

INDENT = "\u3000"
_LINE_END = re.compile(r"\r\n|\n|\r")
_INDENTED = re.compile(f"(?:^|[{NEWLINES}]){INDENT}{{1,2}}\\Z")


def usual_newline(text: str) -> str:
    """The commonest line ending in a text, or LF if it has none."""
    line_ends = Counter(_LINE_END.findall(text))
    return max(line_ends, key=line_ends.__getitem__, default="\n")


def write_text(division: Division, style: str | None = None) -> str:
    """The source with its wrapped lines joined and the new breaks added.

    `style` is `blank`, `indent`, or None to follow the way in which the author sets paragraphs apart.
    """
    text, segments = division.view.clean, division.paragraphs
    if not segments:
        return text.source
    newline = usual_newline(text.source)
    topic_starts = _starts_of_wider_topics(division)
    spaces = [
        text.source[end : below.start] for end, below in zip([0, *(s.end for s in segments)], segments, strict=False)
    ]
    is_new = [False, *(not text.has_break_before(segment.start) for segment in segments[1:])]
    visible = [without_invisible(segment.text) or segment.text for segment in segments]
    prose = list(map(_is_prose, visible))
    # A line that ends in a comma runs on, as in mail, unless speech follows.
    runs_on = [False, *(a[-1] in COMMAS and b[0] not in SPEECH_OPENERS for a, b in pairwise(visible))]
    in_prose = [i for i in range(1, len(segments)) if prose[i - 1] and prose[i]]
    authors_breaks = [i for i in in_prose if not is_new[i] and not runs_on[i]]
    line_counts = {i: len(_LINE_END.findall(spaces[i])) or 1 for i in authors_breaks}
    usual_lines = min(line_counts.values(), default=0)

    is_indented = any(prose[i] and not is_new[i] and _INDENTED.search(space) for i, space in enumerate(spaces))
    indent = style == "indent" if style else is_indented
    lines = 1 if indent and (style or usual_lines < 2) else 2
    # With no style to follow, prose gets blank lines. Mail, a list or a poem in which nothing changed is left alone.
    restyle = style or (not indent and usual_lines < 2 and (any(is_new) or text.is_reflowed or all(prose)))
    pieces = []
    for i, (space, segment) in enumerate(zip(spaces, segments, strict=True)):
        margin = INDENT if indent and visible[i][0] not in SPEECH_OPENERS + "（" else ""
        if is_new[i]:
            space = newline * lines + margin
        elif restyle and i in line_counts:
            # A wider gap than usual is a change of scene, and stays wider.
            extra = line_counts[i] - usual_lines
            space = newline * (lines + extra if style else max(lines, line_counts[i])) + margin
        elif style and prose[i] and not runs_on[i]:
            space = space.rstrip(" \t" + INDENT) + margin
        if segment.start in topic_starts:
            above = lines if restyle or indent or usual_lines > 1 else 1
            space = newline * (above + 1 - len(_LINE_END.findall(space))) + space
        pieces += [space, text.readable(segment.start, segment.end)]
    tail = text.source[segments[-1].end :]
    return "".join(pieces) + (tail if NEWLINE.search(tail) else tail + newline)


def write_turns(division: Division, style: str | None = None) -> str:
    """A transcript's paragraphs, with the speaker's name where it changes."""
    text, speaker = division.view.clean, None
    lines: list[str] = []
    topic_starts = _starts_of_wider_topics(division)
    for paragraph in division.paragraphs:
        # Without a label, an unnamed speaker's turn would read as the previous speaker's.
        name = f"{paragraph.speaker or '話者不明'}：" if paragraph.speaker != speaker else INDENT * (style == "indent")
        blanks = (style != "indent" and bool(lines)) + (paragraph.start in topic_starts)
        lines += [""] * blanks + [name + text.readable(paragraph.start, paragraph.end)]
        speaker = paragraph.speaker
    return "".join(line + "\n" for line in lines)


def _starts_of_wider_topics(division: Division) -> set[int]:
    """A topic gets one more line above it than a paragraph does, unless each paragraph is a topic."""
    topics = division.topics or []
    return {topic.start for topic in topics[1:]} if len(topics) < len(division.paragraphs) else set()


def _is_prose(paragraph: str) -> bool:
    return (is_finished(paragraph) or paragraph[-1] in COMMAS) and not is_structure(paragraph)
