"""Part-of-speech tags as numbers, and classes of them."""

import numpy as np
from numpy.typing import NDArray

# UniDic's tags. Saved models depend on this order: add to the end only.
TAGS = (
    "", "空白", "代名詞", "副詞", "助動詞", "助詞-係助詞", "助詞-副助詞", "助詞-接続助詞", "助詞-格助詞",
    "助詞-準体助詞", "助詞-終助詞", "動詞-一般", "動詞-非自立可能", "名詞-助動詞語幹", "名詞-固有名詞-一般",
    "名詞-固有名詞-人名-一般", "名詞-固有名詞-人名-名", "名詞-固有名詞-人名-姓", "名詞-固有名詞-地名-一般",
    "名詞-固有名詞-地名-国", "名詞-数詞", "名詞-普通名詞-サ変可能", "名詞-普通名詞-サ変形状詞可能",
    "名詞-普通名詞-一般", "名詞-普通名詞-副詞可能", "名詞-普通名詞-助数詞可能", "名詞-普通名詞-形状詞可能",
    "形容詞-一般", "形容詞-非自立可能", "形状詞-タリ", "形状詞-一般", "形状詞-助動詞語幹", "感動詞-フィラー",
    "感動詞-一般", "接尾辞-動詞的", "接尾辞-名詞的-サ変可能", "接尾辞-名詞的-一般", "接尾辞-名詞的-副詞可能",
    "接尾辞-名詞的-助数詞", "接尾辞-形容詞的", "接尾辞-形状詞的", "接続詞", "接頭辞", "補助記号-一般",
    "補助記号-句点", "補助記号-括弧閉", "補助記号-括弧開", "補助記号-読点", "補助記号-ＡＡ-一般",
    "補助記号-ＡＡ-顔文字", "記号-一般", "記号-文字", "連体詞",
)  # fmt: skip
TAG_IDS = {tag: number for number, tag in enumerate(TAGS)}


def tag_class(*prefixes: str) -> NDArray[np.bool_]:
    """Return a mask, indexed by tag id, of the tags that start with one of the prefixes."""
    return np.array([tag.startswith(prefixes) for tag in TAGS])


#: The words that carry a subject: nouns, and full verbs and adjectives.
CONTENT = tag_class("名詞-普通名詞", "名詞-固有名詞", "動詞-一般", "形容詞-一般", "形状詞-一般")
PARTICLE = tag_class("助詞")
PUNCTUATION = tag_class("補助記号-句点", "補助記号-読点")
