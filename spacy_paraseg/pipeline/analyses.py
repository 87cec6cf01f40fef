"""What our tokenizer and components have worked out from a Doc's text, so that the next one need not do it again."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

from spacy.tokens import Doc

from ..text.tokens.tokens import Tokens
from ..text.view import View


@dataclass(slots=True)
class Analysis:
    """A cache of what follows from a Doc's text alone. It is not saved with the Doc, and is freed with it."""

    text: str
    #: As `tokenize` gives them.
    tokens: Tokens | None = None
    #: The latest view, and the setting that it was made with.
    view: View | None = None
    line_breaks: str = ""


ANALYSES: WeakKeyDictionary[Doc, Analysis] = WeakKeyDictionary()


def analysis_of(doc: Doc) -> Analysis:
    """Return the Doc's cached analysis, which starts with only its text."""
    if (analysis := ANALYSES.get(doc)) is None:
        analysis = ANALYSES[doc] = Analysis(doc.text)
    return analysis
