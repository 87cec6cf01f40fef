"""The component for topics. It differs from the paragraph component only in what it decodes and writes."""

from collections.abc import Sequence

import numpy as np
from spacy.tokens import Doc, SpanGroup

from ..decode.paragraphs import gap_probabilities, paragraphs_of_topics
from ..decode.results import Division, Segment
from ..decode.topics import find_topics
from ..models.sample import Sample
from ..models.topics.scores import STATE_WORDS, TopicScores
from ..settings import Settings
from ..text.view import View
from .attributes import KEYWORD_SEPARATOR, PARAGRAPHS, SENTENCES, TOPICS
from .component import Groups, Segmenter
from .docs import DocWords

# A key of the paragraph group's attrs: whether no paragraph model made it.
_FROM_TOPICS = "from_topics"


class TopicSegmenter(Segmenter):
    @property
    def method(self) -> str:
        return str(self.model.attrs["recipe"]["method"])

    @property
    def labels(self) -> tuple[str, ...]:
        """For the supervised method, the label of each state."""
        return tuple(self.model.attrs.get("labels", ()))

    def state_words(self, count: int = 10) -> list[list[str]]:
        """Each state's most typical words. A method with no states has none."""
        if not 0 <= count <= STATE_WORDS:
            raise ValueError(f"count must be from 0 to {STATE_WORDS}, not {count!r}")
        self.check_trained()
        return [words[:count] for words in self.model.attrs.get("state_words", ())]

    def check_trained(self) -> None:
        if not self.model.attrs["trained"]:
            raise ValueError(
                f"the method {self.method} has no weights for this config, so train it first: run `paraseg train "
                f"FOLDER --output MODEL --model hmm --from-scratch --components.para_hmm.method {self.method}`, "
                "or call nlp.initialize(get_examples); docs/topics.md has both"
            )

    def divide(self, sample: Sample, settings: Settings, topics: list[Segment] | None = None) -> Division:
        view, scores = sample.view, self.scores([sample])[0]
        topics = find_topics(view, scores, settings, self.prior)
        return Division(view, paragraphs_of_topics(view, topics), topics, scores.log_odds)

    def scores(self, samples: Sequence[Sample]) -> list[TopicScores]:
        return [self.model.predict(s) if len(s.view.starts) else TopicScores(np.zeros(0)) for s in samples]

    def _divide(self, doc: Doc, words: DocWords, view: View, scores: TopicScores) -> Groups:
        topics = find_topics(view, scores, self.settings, self.prior, words.starts)
        starts, states = [topic.start for topic in topics], [str(topic.state) for topic in topics]
        keywords = [KEYWORD_SEPARATOR.join(topic.keywords) for topic in topics]
        groups = {TOPICS: SpanGroup(doc, name=TOPICS, spans=words.spans(doc, starts, states, keywords))}
        earlier = doc.spans.get(PARAGRAPHS)
        if earlier is not None and SENTENCES in doc.spans and not earlier.attrs.get(_FROM_TOPICS):
            nested = words.spans(doc, sorted({*starts, *(paragraph.start_char for paragraph in earlier)}))
            return groups | {PARAGRAPHS: SpanGroup(doc, name=PARAGRAPHS, spans=nested)}
        paragraphs = words.spans(doc, [paragraph.start for paragraph in paragraphs_of_topics(view, topics)])
        groups[PARAGRAPHS] = SpanGroup(doc, name=PARAGRAPHS, attrs={_FROM_TOPICS: True}, spans=paragraphs)
        return groups | self._sentences(doc, words, view, gap_probabilities(view, scores.log_odds))
