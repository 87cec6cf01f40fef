"""The Doc, Span and Token attributes. They are getters over span groups, which every way of saving a Doc keeps."""

from bisect import bisect_left
from collections.abc import Sequence

from spacy.tokens import Doc, Span, Token

PARAGRAPHS = "paragraphs"
#: A sentence's label is the probability of a break before it. Unlike a group's attrs, labels survive `Doc.from_docs`.
SENTENCES = "para_sents"


def set_extensions() -> None:
    Doc.set_extension("paragraphs", getter=_paragraphs, force=True)
    Doc.set_extension("para_sents", getter=_sentences, force=True)
    Token.set_extension("is_para_start", getter=_is_para_start, force=True)
    Span.set_extension("para_score", getter=_para_score, force=True)


def _paragraphs(doc: Doc) -> list[Span]:
    return list(doc.spans.get(PARAGRAPHS, ()))


def _sentences(doc: Doc) -> list[Span]:
    return list(doc.spans.get(SENTENCES, ()))


def _is_para_start(token: Token) -> bool:
    return _starting_at(token.doc.spans.get(PARAGRAPHS, ()), token.i) is not None


def _para_score(span: Span) -> float | None:
    first = next((token.i for token in span if not token.is_space), span.start)
    sentence = _starting_at(span.doc.spans.get(SENTENCES, ()), first)
    return float(sentence.label_) if sentence is not None and sentence.label else None


def _starting_at(spans: Sequence[Span], token_index: int) -> Span | None:
    at = bisect_left(spans, token_index, key=lambda span: span.start)
    return spans[at] if at < len(spans) and spans[at].start == token_index else None
