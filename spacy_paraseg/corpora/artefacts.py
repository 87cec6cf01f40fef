"""Removes boilerplate and other artefacts of a corpus's collection, which a model would learn as spurious cues."""

import re
from collections import Counter
from collections.abc import Sequence

from ..text.tokens.tags import tag_class
from ..text.tokens.tokens import tokenize
from .document import Document, Section

_SENTENCE = re.compile("[^。]*。|[^。]+")
# Shorter sentences that recur, such as ありがとうございました。, are real language.
_BOILERPLATE_CHARS, _BOILERPLATE_DOCUMENTS = 16, 8
_CONTINUES_PHRASE = tag_class("助", "接尾辞", "補助記号-読点")


def without_artefacts(
    documents: Sequence[Document], *, headings: Sequence[str] = (), publishers: Sequence[str] = ()
) -> list[Document]:
    """The documents without the long sentences that recur in many of them. Any that becomes empty is dropped.

    `headings` are words to strip from the start of a paragraph, where a heading was run into it. A paragraph is dropped
    if one of its sentences starts with a name in `publishers`.
    """
    frequency = Counter(s for d in documents for s in {s for text in d.paragraphs for s in _SENTENCE.findall(text)})
    boilerplate = {s for s, n in frequency.items() if n >= _BOILERPLATE_DOCUMENTS and len(s) >= _BOILERPLATE_CHARS}

    def cleaned(section: Section) -> Section:
        paragraphs = []
        for sentences in map(_SENTENCE.findall, section.paragraphs):
            if not any(sentence.startswith(tuple(publishers)) for sentence in sentences):
                text = "".join(sentence for sentence in sentences if sentence not in boilerplate)
                paragraphs.append(_without_heading(text.strip(), tuple(headings)))
        return Section(list(filter(None, paragraphs)), section.label)

    remains = ([section for section in map(cleaned, d.sections) if section.paragraphs] for d in documents)
    return [Document(sections) for sections in remains if sections]


def _without_heading(text: str, headings: tuple[str, ...]) -> str:
    """歴史 is a heading in 歴史鎌倉時代に, and not in 歴史は or 歴史的には."""
    if not text.startswith(headings):
        return text
    tokens = tokenize(text[:20])
    if text[: tokens.ends[0]] not in headings or _CONTINUES_PHRASE[tokens.tags[1:2]].any():
        return text
    return text[tokens.ends[0] :].lstrip()
