"""What a label's words suggest, for when its use in the file doesn't show whether it is a speaker."""

import re
from enum import Enum, auto

from ....text.marks import JAPANESE
from ....text.tokens.tags import TAGS
from ....text.tokens.tokens import tokenize

# The dictionary doesn't mark the nouns for people and groups, but most have one of a few endings.
_ROLE = re.compile(
    r"(?:[者員長人官師士生客役係局部課室母父男女]|[男女]性|司会|一同|ゲスト|スタッフ|[サタ]ー) ?[\dA-ZＡ-Ｚ]*$"
)
_SOUND = re.compile(r"(?i)[音声息笑泣楽]い?$|bgm|music|applause|laugh")
_ENGLISH_CLAUSE = re.compile(r"[A-Z][ -~]* [a-z]+")
_KANJI = re.compile("[\u4e00-\u9fff]+")
_KANJI_OR_KATAKANA = re.compile("[ァ-ヺ\u4e00-\u9fff]")


class Meaning(Enum):
    """The kind of phrase that a label is."""

    #: A person's name, as in 山田はるか.
    NAME = auto()
    #: A common noun that can also be a name, as in 鐘 or 東.
    NOUN_OR_NAME = auto()
    #: A noun for a person or a group, as in 司会 or 事務局.
    ROLE = auto()
    #: A noun for a sound or an action, as in 笑 or 拍手.
    EVENT = auto()
    #: Any other common noun, as in 期限, or the number of a list item.
    THING = auto()
    #: Part of a sentence, as in 理由は二つ or つまり.
    CLAUSE = auto()
    #: Anything else, such as a nickname, a company or initials.
    UNKNOWN = auto()


def classify_label(label: str) -> Meaning:
    """Classify a label, given without its colon or brackets, by its parts of speech."""
    if label.isdigit() and len(label) <= 2:
        return Meaning.THING
    if not JAPANESE.search(label):
        if _SOUND.search(label):
            return Meaning.EVENT
        if _ENGLISH_CLAUSE.fullmatch(label):
            return Meaning.CLAUSE
        return Meaning.NAME if label.isalpha() and "人名" in _tag_words(label, "先生")[-1][1] else Meaning.UNKNOWN
    # Before さん, Sudachi reads any word as a name if it can be one. Before 先生, it does so only for likely names.
    words = _tag_words(label, "さん")
    if "人名" in words[-1][1]:
        if not _KANJI.fullmatch(label) or any("固有名詞" in tag for _, tag in _tag_words(label, "先生")):
            return Meaning.NAME
        words = _tag_words(label, "")
        # 第一条 only seems to end in the name 一条.
        if not any("数詞" in tag.split("-") for _, tag in words):
            return Meaning.NOUN_OR_NAME
    tags = [tag for _, tag in words]
    if _SOUND.search(label):
        return Meaning.EVENT
    if tags[-1] in ("副詞", "接続詞"):
        return Meaning.CLAUSE
    if any(
        tag in ("助動詞", "補助記号-句点") or (tag.startswith("助詞") and word in "はがをの") for word, tag in words
    ):
        return Meaning.CLAUSE if _KANJI_OR_KATAKANA.search(label) else Meaning.UNKNOWN
    if any("人名" in tag for tag in tags):
        return Meaning.NAME
    if _ROLE.search(label):
        return Meaning.ROLE
    if any("固有名詞" in tag for tag in tags) or not _KANJI_OR_KATAKANA.search(label):
        return Meaning.UNKNOWN
    return Meaning.EVENT if "サ変" in tags[-1] or tags[-1].startswith("動詞") else Meaning.THING


def _tag_words(label: str, honorific: str) -> list[tuple[str, str]]:
    """Return each word of a label with the part of speech that it has when `honorific` follows."""
    tokens = tokenize(label + honorific, with_terms=False)
    spans = zip(tokens.starts, tokens.ends, tokens.tags, strict=True)
    return [(label[start:end], TAGS[tag]) for start, end, tag in spans if start < len(label)] or [("", "")]
