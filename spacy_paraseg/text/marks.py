"""The punctuation and line shapes that layout, sentences and writers agree on."""

import re

import regex

NEWLINES = "\n\r\v\f\x1c\x1d\x1e\x85\u2028\u2029"
NEWLINE = re.compile(rf"\r\n|[{NEWLINES}]")
STOPS = "。｡．！？!?‼⁇⁈⁉"
COMMAS = "、､，,"
OPENERS = "「｢『“‘«‹〝（(【〈《［[〔"
CLOSERS = "」｣』”’»›〟）)】〉》］]〕"
SPEECH_OPENERS = "「｢『"
SPEECH_CLOSERS = "」｣』"
HIRAGANA = re.compile("[ぁ-ん]")
JAPANESE = re.compile("[\u2e80-\u2fdf\u3040-\u9fff\uff66-\uff9f]")
# Japanese typesetting (禁則) never starts a line with one of these.
NEVER_FIRST = STOPS + COMMAS + CLOSERS + "：；:;ーｰ々ゝゞヽヾぁぃぅぇぉっゃゅょァィゥェォッャュョﾞﾟ"

# Flags come first only because \X takes quadratic time over a run of them.
GRAPHEME = regex.compile(r"\p{Regional_Indicator}{2}(?![\p{M}\u200d])|\X")
# What follows a full stop and still belongs to its sentence: an emoji, ♪, a footnote mark, or an aside such as （笑）.
TRAILER = regex.compile(
    r"(?:[♪♫♬♡♥☆\p{Emoji_Presentation}\p{M}\u200d\U000e0020-\U000e007f]|(?<=\u200d)\p{Emoji}|\p{Emoji}\ufe0f"
    r"|[\[［](?:注釈? ?)?\d{1,3}[\]］]|[(（](?![\d一二三四五六七八九十a-zア-オ]{1,3}[)）])[^()（）\n。]{1,6}[)）])+"
)
_FINISHED = regex.compile(rf"(?r)(?:[{STOPS}.][{re.escape(CLOSERS)}\"]*|[{SPEECH_CLOSERS}])(?:{TRAILER.pattern})?$")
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
    # A reversed pattern matches at the end.
    return _FINISHED.match(line[-40:]) is not None


def is_structure(line: str) -> bool:
    """Whether a stripped line is marked as a list item, a heading or a scene divider."""
    return bool(LIST_ITEM.match(line) or HEADING.match(line) or DIVIDER.match(line))
