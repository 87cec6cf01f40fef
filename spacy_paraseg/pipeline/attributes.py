"""The Doc, Span and Token attributes. They are getters over span groups, which `Doc.to_bytes` and `DocBin` keep."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import partial
from operator import attrgetter

from spacy.tokens import Doc, Span, Token

PARAGRAPHS = "paragraphs"
#: A sentence's label is the probability of a break before it. Unlike a group's attrs, labels survive `Doc.from_docs`.
SENTENCES = "para_sents"
#: A topic's label is its state, and its `id_` and `kb_id_` its keywords, with this between them.
TOPICS, KEYWORD_SEPARATOR = "topics", "\t"

_START = attrgetter("start")


def set_extensions() -> None:
    """Register the `._.` attributes. It is safe to call again."""
    for name in (PARAGRAPHS, SENTENCES, TOPICS):
        Doc.set_extension(name, getter=partial(_group, name), force=True)
    Doc.set_extension("topic_states", getter=_topic_states, force=True)
    Token.set_extension("is_para_start", getter=_is_para_start, force=True)
    Span.set_extension("para_score", getter=_para_score, force=True)
    Span.set_extension("topic_state", getter=_topic_state, force=True)
    Span.set_extension("keywords", getter=_keywords, force=True)


def _group(name: str, doc: Doc) -> list[Span]:
    return list(doc.spans.get(name, ()))


def _topic_states(doc: Doc) -> list[int | None]:
    return [_topic_state(sentence) for sentence in doc.spans.get(SENTENCES, ())] if TOPICS in doc.spans else []


def _is_para_start(token: Token) -> bool:
    return _starting_at(token.doc.spans.get(PARAGRAPHS, ()), token.i) is not None


def _para_score(span: Span) -> float | None:
    sentence = _starting_at(span.doc.spans.get(SENTENCES, ()), _first_word(span))
    return float(sentence.label_) if sentence is not None and sentence.label else None


def _topic_state(span: Span) -> int | None:
    topic = _topic_of(span)
    return int(topic.label_) if topic is not None and topic.label_.isdecimal() else None


def _keywords(span: Span) -> list[str]:
    topic = _topic_of(span)
    # `Doc.to_json` keeps only a span's kb_id.
    keywords = "" if topic is None else topic.id_ or topic.kb_id_
    return keywords.split(KEYWORD_SEPARATOR) if keywords else []


def _topic_of(span: Span) -> Span | None:
    """Return the topic in which the span's first word lies, or None if the Doc has no topics."""
    topics = span.doc.spans.get(TOPICS, ())
    return topics[max(bisect_right(topics, _first_word(span), key=_START) - 1, 0)] if topics else None


def _first_word(span: Span) -> int:
    """Return the index of the span's first token that is not whitespace."""
    return next((token.i for token in span if not token.is_space), span.start)


def _starting_at(spans: Sequence[Span], token_index: int) -> Span | None:
    at = bisect_left(spans, token_index, key=_START)
    return spans[at] if at < len(spans) and spans[at].start == token_index else None
