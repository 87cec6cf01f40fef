"""The punctuation and line shapes that layout, sentences and writers agree on."""

import re

import regex

from .emoticons import EMOJI, FACE

NEWLINES = "\n\r\v\f\x1c\x1d\x1e\x85\u2028\u2029"
NEWLINE = re.compile(rf"\r\n|[{NEWLINES}]")
STOPS = "。｡．！？!?‼⁇⁈⁉"
COMMAS = "、､，,"
#: Each opener has its closer at the same index.
OPENERS = "「｢『“‘«‹〝〝❝（(【〈《≪［[〔〖〘〚｟｛"
CLOSERS = "」｣』”’»›〟〞❞）)】〉》≫］]〕〗〙〛｠｝"
SPEECH_OPENERS = "「｢『"
SPEECH_CLOSERS = "」｣』"
HIRAGANA = re.compile("[ぁ-ん]")
JAPANESE = re.compile("[\u2e80-\u2fdf\u3040-\u9fff\uff66-\uff9f]")
# Japanese typesetting (禁則) never starts a line with one of these.
NEVER_FIRST = STOPS + COMMAS + CLOSERS + "：；:;ーｰ々ゝゞヽヾぁぃぅぇぉっゃゅょァィゥェォッャュョﾞﾟ"

# Flags come first only because \X takes quadratic time over a run of them.
GRAPHEME = regex.compile(r"\p{Regional_Indicator}{2}(?![\p{M}\u200d])|\X")
_FOOTNOTE_MARK = r"[\[［](?:注釈? ?)?\d{1,3}[\]］]"
# An item's number, or the （株） of a company's name, belongs with what follows it.
_SHORT_ASIDE = r"[(（](?!(?:[\d一二三四五六七八九十a-zア-オ]{1,3}|[株有社財独])[)）])[^()（）\n。]{1,6}[)）]"
#: What follows a full stop and belongs to its sentence: a face, an emoji, a footnote mark or an aside like （笑）.
#: It is possessive, because its alternatives overlap and backtracking would take exponential time.
TRAILER = regex.compile(rf"(?:[ \u3000]?(?:{FACE})|{EMOJI}|{_FOOTNOTE_MARK}|{_SHORT_ASIDE})++")
_FINISHED = regex.compile(rf"(?:[{STOPS}.][{re.escape(CLOSERS)}\"＂]*|[{SPEECH_CLOSERS}])(?:{TRAILER.pattern})?$")
# Quoted mail counts as a list: each of its lines stands alone.
LIST_ITEM = re.compile(
    r"[・･•◦‣●○◎■□◆◇▲△▼▽▶►★☆※①-⑳>＞]|[-*+＊－]\s|[(（](?:\d{1,3}|[一二三四五六七八九十]{1,3}|[a-zア-オ])[)）]"
    r"|\d{1,3}(?:[.．]\d{1,2})*(?:[.．](?!\d)|[)）])|(?:\d{1,2}|[一二三四五六七八九十]{1,3})[、\u3000]"
    r"|\d{1,2} [\u30a0-\u9fff]\S|[アイウエオカキクケコ][.．\u3000]|[A-Za-z][.)] |[QAＱＡ]\d{0,2}[.．]"
)
HEADING = re.compile(r"#{1,6}\s|第[\d一二三四五六七八九十百]{1,4}[章節部編話条](?:\s|$)|【[^】]*】$")
DIVIDER = re.compile(r"[-=_*~+＊＝－─━―◇◆○●□■☆★※×†§♦〜～\s]+$")
SPEAKER = re.compile(rf"[^\s{STOPS}{COMMAS}「」（）:：]{{1,12}}(?:\s?\w{{1,6}}|（\w{{1,8}}）)?[:：](?!//|\d\d)")
#: A pattern for the polite endings, after which a sentence nearly always stops.
POLITE_ENDING = "[でま](?:す|した|せん|しょう)[かねよ]?"
#: A pattern for a web address, whose path may have Japanese in it.
ADDRESS = r"https?://(?:[!-~]|(?<=[/=#_])[^\s!-~。、]{1,60}(?![^\s!-~]))+"
#: The same words so many times in a row are a recogniser's loop.
LOOP_REPEATS = 3
#: A pattern for the short name of a speaker or a field, with its colon.
NAME_LABEL = r"[^\s。、:：]{1,12}[:：]"


def is_finished(line: str) -> bool:
    """Whether a stripped line ends as a sentence does."""
    if line.endswith(("。", "」")):
        return True
    return _FINISHED.search(line[-40:]) is not None


def is_structure(line: str) -> bool:
    """Whether a stripped line is marked as a list item, a heading or a scene divider."""
    return bool(LIST_ITEM.match(line) or HEADING.match(line) or DIVIDER.match(line))
