"""Decoding a Doc's scores, and writing the result as span groups."""

from typing import Any

import numpy as np
from spacy.tokens import Doc, SpanGroup

from ..arrays import Floats
from ..decode.paragraphs import gap_probabilities
from ..decode.results import Division
from ..engine import Engine
from ..models.topics.scores import TopicScores
from ..text.view import View
from .attributes import KEYWORD_SEPARATOR, PARAGRAPHS, SENTENCES, TOPICS
from .docs import DocWords

# A key of the paragraph group's attrs: whether no paragraph model made it.
_FROM_TOPICS = "from_topics"


def annotate_paragraphs(doc: Doc, view: View, log_odds: Floats, engine: Engine) -> None:
    """Write the paragraphs, within any topics that are there, and the sentences."""
    words = DocWords(doc)
    # Another component may keep phrases under this name. Ours have a state for a label.
    topic_starts = [topic.start_char for topic in doc.spans.get(TOPICS, ()) if topic.label_.isdecimal()]
    _write_paragraphs(words, engine.decode(view, log_odds, topic_starts, words.starts), {})


def annotate_topics(doc: Doc, view: View, scores: TopicScores, engine: Engine) -> None:
    """Write the topics. Their starts are added to a paragraph model's breaks, or else to the author's."""
    words = DocWords(doc)
    division = engine.decode(view, scores, token_starts=words.starts)
    topics = division.topics or []
    starts, states = [topic.start for topic in topics], [str(topic.state) for topic in topics]
    doc.spans[TOPICS] = words.spans(starts, states, [KEYWORD_SEPARATOR.join(topic.keywords) for topic in topics])
    earlier = doc.spans.get(PARAGRAPHS)
    if earlier is not None and SENTENCES in doc.spans and not earlier.attrs.get(_FROM_TOPICS):
        doc.spans[PARAGRAPHS] = words.spans(sorted({*starts, *(paragraph.start_char for paragraph in earlier)}))
    else:
        _write_paragraphs(words, division, {_FROM_TOPICS: True})


def _write_paragraphs(words: DocWords, division: Division, attrs: dict[str, bool]) -> None:
    """Write the paragraphs and sentences, and set the tokens' sentence starts if no other component has."""
    doc, view = words.doc, division.view
    paragraphs = words.spans([paragraph.start for paragraph in division.paragraphs])
    doc.spans[PARAGRAPHS] = SpanGroup(doc, name=PARAGRAPHS, attrs=attrs, spans=paragraphs)
    labels = ["" if score is None else str(score) for score in gap_probabilities(view, division.log_odds)]
    doc.spans[SENTENCES] = sentences = words.spans(view.clean.to_source(view.starts).tolist(), labels)
    if not doc.has_annotation("SENT_START"):
        is_start: Any = np.full(len(doc), -1)
        is_start[[0, *(sentence.start for sentence in sentences[1:])]] = 1
        doc.from_array(["SENT_START"], is_start.astype(np.uint64))
