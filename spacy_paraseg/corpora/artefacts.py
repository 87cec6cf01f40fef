"""What a corpus's publishers and collectors left in it, which a model would take for cues of the language."""

import re
from collections import Counter
from collections.abc import Sequence

from ..text.tokens.tags import tag_class
from ..text.tokens.tokens import tokenize
from .document import Document, Section

_SENTENCE = re.compile("[^。]*。|[^。]+")
# Shorter sentences that recur, such as ありがとうございました。, are real language.
_BOILERPLATE_CHARS, _BOILERPLATE_DOCUMENTS = 16, 8
_CARRIES_ON = tag_class("助", "接尾辞", "補助記号-読点")


def without_artefacts(
    documents: Sequence[Document], *, headings: Sequence[str] = (), publishers: Sequence[str] = ()
) -> list[Document]:
    """Remove boilerplate, `headings` from the starts of paragraphs, and those in which a publisher opens a sentence."""
    sentences = Counter(s for d in documents for s in {s for text in d.paragraphs for s in _SENTENCE.findall(text)})
    boilerplate = {s for s, n in sentences.items() if n >= _BOILERPLATE_DOCUMENTS and len(s) >= _BOILERPLATE_CHARS}
    names, words = tuple(publishers), tuple(headings)

    def cleaned(section: Section) -> Section:
        kept = (own for own in map(_SENTENCE.findall, section.paragraphs) if not any(s.startswith(names) for s in own))
        texts = ("".join(sentence for sentence in own if sentence not in boilerplate) for own in kept)
        return Section(list(filter(None, (_without_heading(text.strip(), words) for text in texts))), section.label)

    remains = ([section for section in map(cleaned, d.sections) if section.paragraphs] for d in documents)
    return [Document(sections) for sections in remains if sections]


def _without_heading(text: str, headings: tuple[str, ...]) -> str:
    """歴史 is a heading in 歴史鎌倉時代に, and not in 歴史は or 歴史的には."""
    if not text.startswith(headings):
        return text
    tokens = tokenize(text[:20])
    if text[: tokens.ends[0]] not in headings or _CARRIES_ON[tokens.tags[1:2]].any():
        return text
    return text[tokens.ends[0] :].lstrip()
