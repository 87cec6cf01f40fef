"""Where sentences start, by rule."""

import re
from collections.abc import Iterable, Iterator

import regex

from ..marks import CLOSERS, COMMAS, HIRAGANA, NEVER_FIRST, SPEECH_OPENERS, STOPS, TRAILER
from ..tokens.tokens import Tokens
from .quotations import Range, outside

_MIN_UTTERANCE_CHARS = 8

_PARTICLE_LETTERS = "のをがはへもやにとかなだで"
# Most stops are a 。 before a letter that can only open a sentence. The group matches for just those.
_PLAIN_START = rf"(?![{_PARTICLE_LETTERS}{re.escape(NEVER_FIRST)}])[ぁ-んァ-ヺ一-鿿「『【0-9０-９Ａ-Ｚ]"
_STOP = re.compile(rf"[{STOPS}.](?:(?<=。)(\s*+)(?={_PLAIN_START}|\Z)|[{STOPS}.{re.escape(CLOSERS)}]*)")
_JAPANESE_STOPS = frozenset("。｡！？")
_URL = re.compile(r"(?:https?://|www\.)[!-~]+")
_LATIN_OR_DIGIT = re.compile(r"[!-~０-９Ａ-Ｚａ-ｚ]")
_ENGLISH_START = regex.compile(r"\s+[\"“(]?[\p{Lu}\u3040-\u9fff]")
_ABBREVIATION = re.compile(r"(?:\b(?:[A-Za-zＡ-Ｚ]|Mrs?|Ms|Dr|Prof|St|No|Vol|Fig|Inc|Co|Ltd|Jr|vs|cf|al))$")
_ITEM_NUMBER = re.compile(rf"(?:^|[\s{STOPS}：:])\d{{1,3}}$")
_SPACE = re.compile(r"\s*")
_SPACE_IN_LINE = re.compile(r"[^\S\n]*")
_GRAPHEME_EXTENDER = regex.compile(r"[\p{M}\p{Emoji_Modifier}\u200c\u200d\U000e0020-\U000e007f]")
# What a particle after a stop can also be: the start of a connective such as でも or とはいえ.
_CONNECTIVE = re.compile(
    r"で[^し]|が[、，]|と[、，]|とは|とい[うっえ][のこてわよかど]|と[い言申][いし]?ます|と[すな][るれ]|と同時|にも[か関拘]|な[のら]|だ[がかけっとの]"
)
_MARK_IN_SENTENCE = re.compile(r"[！？!?](?:とい[うっ]|みたい|なんて)|(?<=[A-Za-z])！[ァ-ヺ]|[｡。][oｏ][OＯ○〇]")
_AFTER_TERM = re.compile(r"[(（・･…―/／※]|ため|こと|もの|ところ|よう|等|ほか")
_UTTERANCE_END_TAGS = ("助", "感動詞", "副詞", "形容詞", "動詞", "代名詞")
_CREDIT = re.compile(r"(?<!\n)(?<!^)[(（][^()（）\n]{7,60}[)）]")
_CREDIT_SIGN = re.compile(
    "(?:文|取材|撮影|写真|画像|出典|出所|提供|資料|協力)[：:／/・＝]|(?:編集部|記者|通信|新聞)[)）／/・]"
)
_SENTENCE_MARK = re.compile(rf"[{STOPS}{COMMAS}…―]")


def starts_after_stops(text: str, tokens: Tokens, quotations: list[Range]) -> list[int]:
    """The offsets at which a sentence follows a full stop that is not in one of the `quotations`."""
    stops = {stop.start(): stop for stop in _STOP.finditer(text)}
    starts, others = [], []
    for at in outside(stops, quotations):
        stop = stops[at]
        if stop[1] is None:
            others.append(stop)
        elif stop.end() < len(text):
            starts.append(stop.end())
    return starts + _starts_after_other_stops(text, tokens, others, quotations) if others else starts


def starts_around_speech(text: str, tokens: Tokens, quotations: list[Range], starts: set[int]) -> Iterator[int]:
    """The offsets at which a sentence follows a quotation that is a sentence itself, given the other `starts`."""
    for group in _adjacent_quotations(text, quotations):
        stands_alone = group[0][0] in starts
        # 彼は、「行く。」 ends a sentence, and 映画『君の名は。』 does not.
        introduced = text[group[0][0] - 1] in COMMAS + "は" and text[group[-1][1] - 2] in STOPS
        if not (stands_alone or introduced or len(group) > 1):
            continue
        last_start = _skip_trailer(text, group[-1][1])
        continues = tokens.tag_at(last_start).startswith(("助", "接尾辞")) or _AFTER_TERM.match(text, last_start)
        ends_sentence = not continues and can_start(text, tokens, last_start)
        spoken = [_is_speech(text, tokens, span, strict=not (stands_alone and ends_sentence)) for span in group]
        for before, after, span in zip(spoken, spoken[1:], group[1:], strict=False):
            if (before or (after and ends_sentence)) and text[span[0]] in SPEECH_OPENERS:
                yield span[0]
        if ends_sentence and any(spoken):
            yield last_start


def starts_after_credits(text: str, tokens: Tokens, starts: Iterable[int]) -> Iterator[int]:
    """The offsets at which a sentence follows a bracketed byline or source that stands at one of the `starts`."""
    for start in starts:
        credit = text.startswith(("(", "（"), start) and _CREDIT.match(text, start)
        if credit and (_CREDIT_SIGN.search(credit[0]) or "人名" in tokens.tag_at(credit.end() - 2)):
            following = skip_space(text, credit.end())
            if can_start(text, tokens, following) and not _AFTER_TERM.match(text, following):
                yield following


def skip_space(text: str, offset: int) -> int:
    """The first offset from here on that is not whitespace."""
    space = _SPACE.match(text, offset)
    return space.end() if space else offset


def can_start(text: str, tokens: Tokens, offset: int) -> bool:
    """Whether the text at `offset` can open a sentence, and does not continue one, as in 娘。の曲."""
    if offset >= len(text) or text[offset] in NEVER_FIRST or _GRAPHEME_EXTENDER.match(text, offset):
        return False
    if text[offset] not in _PARTICLE_LETTERS or _CONNECTIVE.match(text, offset):
        return True
    return not tokens.tag_at(offset).startswith(("助詞", "助動詞"))


def _starts_after_other_stops(
    text: str, tokens: Tokens, stops: list[re.Match[str]], quotations: list[Range]
) -> list[int]:
    quotation_starts = {start for start, _ in quotations}
    ends = []
    for stop in stops:
        if _is_full_stop(text, stop):
            # In 。”…”, a mark that looks like a closer opens the next sentence.
            opening = quotation_starts.intersection(range(*stop.span()))
            ends.append(min(opening) if opening else stop.end())
    if "://" in text or "www." in text:
        ends = outside(ends, [url.span() for url in _URL.finditer(text)])
    starts = [_skip_trailer(text, end) for end in ends]
    return [start for start in starts if start in quotation_starts or can_start(text, tokens, start)]


def _skip_trailer(text: str, offset: int) -> int:
    if HIRAGANA.match(text, offset):
        return offset
    trailer = TRAILER.match(text, offset)
    return skip_space(text, trailer.end() if trailer else offset)


def _is_full_stop(text: str, stop: re.Match[str]) -> bool:
    if _MARK_IN_SENTENCE.match(text, stop.end() - 1):
        return False
    if not _JAPANESE_STOPS.isdisjoint(stop[0]):
        return True
    before, after = text[max(0, stop.start() - 6) : stop.start()], text[stop.end() : stop.end() + 1]
    if before[-1:].isspace():
        return False
    if stop[0][0] in ".．" and (
        stop[0][1:2] in (".", "．") or _ABBREVIATION.search(before) or _ITEM_NUMBER.search(before)
    ):
        return False
    if not _LATIN_OR_DIGIT.match(before[-1:]) or before[-1] in CLOSERS:
        # 設定.json is a name, and 測った.差は is two sentences.
        return stop[0][0] != "." or not _LATIN_OR_DIGIT.match(after)
    if stop[0][0] == "．":
        return not _LATIN_OR_DIGIT.match(after)
    return bool(_ENGLISH_START.match(text, stop.end()))


def _adjacent_quotations(text: str, quotations: list[Range]) -> list[list[Range]]:
    """Group quotations that follow one another directly."""
    groups: list[list[Range]] = []
    for span in quotations:
        if groups and _SPACE_IN_LINE.fullmatch(text, groups[-1][-1][1], span[0]):
            groups[-1].append(span)
        else:
            groups.append([span])
    return groups


def _is_speech(text: str, tokens: Tokens, span: Range, *, strict: bool) -> bool:
    """Whether a quotation is an utterance, not a title or a term. `strict` is for one in mid-sentence."""
    start, end = span
    if text[start] not in SPEECH_OPENERS:
        return not strict and text[end - 2] in STOPS
    inner, last_tag = text[start + 1 : end - 1], tokens.tag_at(end - 2)
    if strict:
        return "。" in inner or (len(inner) >= _MIN_UTTERANCE_CHARS and last_tag in ("助詞-終助詞", "補助記号-句点"))
    return bool(_SENTENCE_MARK.search(inner)) or last_tag.startswith(_UTTERANCE_END_TAGS)
