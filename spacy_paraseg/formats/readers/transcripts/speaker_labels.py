"""Speaker labels at the start of a cue's text, such as `山田：`, `[SPEAKER_00]: ` or `（山田）`."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .label_words import Meaning, classify_label

# What a diariser calls its speakers. Such a label is a speaker wherever it occurs.
_DIARISER_LABEL = re.compile(
    r"(?i)[\[(]?((?:speaker|話者)(?:[ _]?\d{1,3}|[ _][a-z?]|(?<=者)[a-z]))(?:[\])] ?[:：]?| ?[:：]) ?"
)
# Where a subtitle has two speakers, a dash starts each one's line.
_DIALOGUE_DASH = re.compile(r"^[-‐–—－] ?")
_SQUARE, _ROUND = "[]:", "()"
_SQUARE_LABEL = re.compile(r"\[([^\[\]]{1,80})\] ?[:：] ?")
_ROUND_LABEL = re.compile(r"[(（]([^()（）]{1,20})[)）] ?[:：]? ?")
# The colon of a URL, a path, a time or a ratio ends no label.
_COLON_LABEL = re.compile(
    r"((?:[^:：「」]|「[^:：「」]{1,20}」){1,80}?)( ?[:：] ?)(?<!\d[:：](?=\d\d|\d\b))(?<!:(?=[/\\:]))"
)
# Inside a line, a label follows a sentence's end, which subtitles may write as a space. 部長（林） is only a gloss.
_INNER_LABEL = re.compile(
    r"(?:(?<=[。！？!?…♪]) ?|(?<=[ぁ-ヺー]) (?=[-‐–—－(（]))(?:[-‐–—－] ?)?"
    r"([(（][^()（）]{1,20}[)）]|[^:：。！？!?…♪]{1,80}[:：]) ?+(?=.)"
)
_LEADING_TAG = re.compile(r"[(（\[［]([^()（）\[\]［］]+)[)）\]］] ?(?=.)")
_SOUND_TAGS = re.compile(r"(?:[(（\[［][^()（）\[\]［］]*[)）\]］]|[♪～ ])+")
# Speech ends in a kana or a mark, and a field's value in a noun or a number.
_VALUE_END = re.compile(r"[\dァ-ヺ\u4e00-\u9fff]$")
_COMMON_NOUNS = (Meaning.THING, Meaning.EVENT)
# A shorter file may have a label on every cue by chance.
_MIN_EXPORT_CUES = 10


class Label(NamedTuple):
    """A prefix that may name a speaker."""

    name: str
    #: Its brackets, or its colon with the spaces around it. A file writes its speakers in one style.
    style: str
    #: The text after it.
    speech: str


def find_diariser_label(text: str) -> Label | None:
    """Return the label that starts `text`, if it is a diariser's, such as `SPEAKER_00: ` or `話者1：`."""
    match = _DIARISER_LABEL.match(text)
    return match and Label(match[1], _SQUARE, text[match.end() :])


def find_speaker_labels(texts: Sequence[str]) -> list[Label | None]:
    """Return the speaker's label of each cue of a file, or `None` for a cue that has none.

    `期限：` and `（拍手）` look like `山田：` and `（山田）`, so each is judged by how the file uses labels.
    """
    diarised = [find_diariser_label(text) for text in texts]
    labels = [known or _parse_label(text) for known, text in zip(diarised, texts, strict=True)]
    uses: dict[str, list[Label]] = defaultdict(list)
    for label in filter(None, labels):
        uses[label.name].append(label)
    meanings = {label.name: Meaning.NAME for label in diarised if label}
    meanings |= {name: classify_label(name) for name in uses if name not in meanings}
    speakers = _select_speakers(uses, meanings, len(texts))
    labels = [
        label if label and label.name in speakers else known for label, known in zip(labels, diarised, strict=True)
    ]
    spoken = [label for label, text in zip(labels, texts, strict=True) if label or not _SOUND_TAGS.fullmatch(text)]
    return labels if _has_speaker_labels(spoken, meanings) else diarised


def find_label_spellings(texts: Sequence[str], labels: Sequence[Label | None]) -> dict[str, str]:
    """Map each speaker's label as the file writes it, such as `（山田）`, to the name. `labels` has one per text."""
    return {
        _DIALOGUE_DASH.sub("", text.removesuffix(label.speech)).rstrip(): label.name
        for text, label in zip(texts, labels, strict=True)
        if label and text.endswith(label.speech)
    }


def split_at_labels(text: str, spellings: dict[str, str]) -> Iterator[tuple[str | None, str]]:
    """Yield the name and speech of each turn in a line, given `find_label_spellings`. The first name is `None`."""
    name, start = None, 0
    for match in _INNER_LABEL.finditer(text):
        if match[1] in spellings:
            yield name, text[start : match.start()]
            name, start = spellings[match[1]], match.end()
    yield name, text[start:]


def _parse_label(text: str) -> Label | None:
    """Return the start of `text` if it has the form of a label."""
    text = _DIALOGUE_DASH.sub("", text)
    if match := _SQUARE_LABEL.match(text):
        return Label(match[1], _SQUARE, text[match.end() :])
    colon_label = _parse_colon_label(text)
    if match := _ROUND_LABEL.match(text):
        # In （株）青葉 山田： the brackets are only a part of the label.
        is_part = colon_label and classify_label(match[1]) in _COMMON_NOUNS
        return colon_label if is_part else Label(match[1], _ROUND, text[match.end() :])
    return colon_label


def _parse_colon_label(text: str) -> Label | None:
    """Return the start of `text` if it has the form `name:`."""
    match = _COLON_LABEL.match(text)
    if not match or _SOUND_TAGS.fullmatch(match[1]):
        return None
    name, speech = match[1], text[match.end() :]
    # In （拍手）山田： the sound tag is no part of the name.
    if (tag := _LEADING_TAG.match(name)) and classify_label(tag[1]) is Meaning.EVENT:
        name, speech = name[tag.end() :], tag[0] + speech
    return Label(name, match[2], speech)


def _select_speakers(uses: dict[str, list[Label]], meanings: dict[str, Meaning], cue_count: int) -> set[str]:
    """Return the names that are speakers, supposing that the file labels its speakers at all.

    `uses` has every occurrence of each name, and `meanings` what its words suggest.
    """
    # A meeting tool puts a display name, which may be any words, and ": " before every cue.
    is_export = sum(label.style == ": " for labels in uses.values() for label in labels) == cue_count
    candidates = [name for name in uses if not _is_speech(uses[name], meanings[name], is_export)]
    # Personal names and recurring labels show how the file writes its speakers. The others are compared with them.
    established = [name for name in candidates if len(uses[name]) > 1 or meanings[name] is Meaning.NAME]
    # A field such as 期限： may recur more often than any speaker.
    people = [name for name in established if meanings[name] not in _COMMON_NOUNS]
    styles = Counter(label.style for name in people or established or candidates for label in uses[name])
    usual_style = max(styles, key=styles.__getitem__, default=None)
    kinds = {meanings[name] for name in established}
    uses_names = bool(kinds - {Meaning.ROLE}) and kinds.isdisjoint(_COMMON_NOUNS)
    # Unless the file has a habit of Japanese names, an unknown word may be a nickname, an initial or a foreign name.
    name_count = sum(len(uses[name]) for name in established if meanings[name] is Meaning.NAME)
    uses_nicknames = name_count < 2 or Meaning.UNKNOWN in kinds or any(map(str.isascii, established))

    def is_speaker(name: str) -> bool:
        if not any(label.style == usual_style for label in uses[name]):
            # A typist may mix : and ：.
            is_colon = not {usual_style, uses[name][0].style} & {_SQUARE, _ROUND}
            return meanings[name] is Meaning.NAME and (is_colon or len(uses[name]) > 1)
        if len(uses[name]) > 1:
            return True
        # Among names, a noun that occurs once names a field, as in 注意：床が滑ります or 担当者：山田.
        if meanings[name] in (Meaning.ROLE, Meaning.NOUN_OR_NAME):
            return not (established and _has_only_values(uses[name]))
        is_odd_word = meanings[name] is Meaning.UNKNOWN and name.isalnum() and not uses_nicknames
        if uses_names and (is_odd_word or meanings[name] in _COMMON_NOUNS):
            return is_export and cue_count >= _MIN_EXPORT_CUES
        return True

    return set(filter(is_speaker, candidates))


def _is_speech(labels: list[Label], meaning: Meaning, is_export: bool) -> bool:
    """Whether all uses of one name are part of the speech, whatever other labels the file has."""
    if meaning in (Meaning.NAME, Meaning.ROLE):
        return False
    if labels[0].style == _ROUND:
        if meaning is Meaning.NOUN_OR_NAME and len(labels) == 1:
            return True
        # A sound tag can be a cue by itself.
        return meaning in (Meaning.EVENT, Meaning.CLAUSE) or not all(label.speech for label in labels)
    if meaning is Meaning.CLAUSE:
        return len(labels) == 1 and not is_export
    is_link = all(label.speech.startswith(("http://", "https://")) for label in labels)
    return is_link or (meaning in _COMMON_NOUNS and _has_only_values(labels))


def _has_only_values(labels: list[Label]) -> bool:
    """Whether each label is followed by something like a field's value, such as 三月末, and not by a sentence."""
    return all(_VALUE_END.search(label.speech) for label in labels)


def _has_speaker_labels(labels: list[Label | None], meanings: dict[str, Meaning]) -> bool:
    """Whether a file names its speakers, given the candidate label of each cue that has speech."""
    present = [label for label in labels if label]
    counts = Counter(label.name for label in present)
    names = {name for name in counts if meanings[name] is Meaning.NAME}
    first = labels[0] if labels else None
    if (first and first.name in names) or (len(names) > 1 and len(counts) < len(present)):
        return True
    if len(counts) == 1 and not _can_be_sole_speaker(present, meanings[present[0].name], len(labels)):
        return False
    if 2 * len(present) > len(labels):
        return True
    return first is not None and (first.style == _SQUARE or max(counts.values()) > 1)


def _can_be_sole_speaker(labels: list[Label], meaning: Meaning, cue_count: int) -> bool:
    """Whether a file's only label can be a speaker, with no dialogue to show that it is one."""
    style = labels[0].style
    if len(labels) == 1 and style != _SQUARE:
        return False
    if style == _ROUND:
        return meaning in (Meaning.NAME, Meaning.ROLE)
    return meaning not in _COMMON_NOUNS or len(labels) == cue_count > 1
