"""Tajima's five methods. A state is a topic, and a change of state on the Viterbi path is a break."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import NamedTuple, Self

import numpy as np
from scipy.sparse import csr_array, eye_array, vstack

from ...arrays import Floats, Hashes, Ints
from ...text.view import View
from ..base import LabelledView, State
from ..features.words import Words
from ..passages import Passage
from ..topics.scores import STATE_WORDS, TopicModel, TopicScores
from ..vocabulary import find
from .baum_welch import BaumWelch, EmConfig, Hmm
from .emissions import Absent, Emission, Naive, Observations, Poisson, Symbols
from .inference import Chain, best_path, posteriors
from .initialization import STRETCH_SENTENCES

_FOLDS = 5
# Labels are few and each is seen often, so this need only keep every mistake possible.
_LABEL_SMOOTHING = 1e-6


@dataclass(frozen=True, kw_only=True)
class TajimaConfig(EmConfig):
    """docs/topics.md describes each setting."""

    method: str
    words: str
    smoothing: float
    absent_weight: float

    def __post_init__(self) -> None:
        super().__post_init__()
        if not (0 <= self.smoothing < math.inf and 0 < self.absent_weight < math.inf):
            raise ValueError("smoothing must be 0 or more, and absent_weight above 0")
        if self.words not in ("content", "all"):
            raise ValueError(f"words must be content or all, not {self.words!r}")

    @property
    def emission(self) -> Emission:
        sentence_emissions = {"naive": Naive(), "absent": Absent(self.absent_weight), "poisson": Poisson()}
        return sentence_emissions.get(self.method, Symbols())


class _Text(NamedTuple):
    """The words that a method reads: each one's hash and sentence."""

    hashes: Hashes
    sentences: Ints
    #: The number of sentences, and the words' indices among the view's tokens.
    length: int
    tokens: Ints

    def counts(self, vocabulary: Hashes, *, by_word: bool = False) -> Observations:
        """How often each known word is in each sentence or, `by_word`, in each step of one word."""
        columns, is_known = find(vocabulary, self.hashes)
        known = np.flatnonzero(is_known)
        rows, n = (known, len(self.hashes)) if by_word else (self.sentences[known], self.length)
        return csr_array((np.ones(len(known)), (rows, columns[known])), shape=(n, len(vocabulary)))


class TajimaModel(TopicModel, name="tajima"):
    """An HMM over sentences or words, whose emissions depend on `config.method`."""

    def __init__(self, config: TajimaConfig) -> None:
        self.config, self.method = config, config.method
        self.learns_from = "topics" if config.method == "supervised" else "text"
        #: The sorted `vocabulary`, the HMM's `start`, `transitions` and `table`, and `bayes` and `bayes_prior`.
        self.parameters: State = {}

    def score(self, views: Sequence[View]) -> list[TopicScores]:
        return [self._score_text(self._read(view)) for view in views]

    def _read(self, view: View) -> _Text:
        words = Words([Passage.of(view)])
        kept = words.content if self.config.words == "content" else np.arange(len(words.hashes))
        return _Text(words.hashes[kept], words.sentence[kept], words.count, kept)

    def _score_text(self, text: _Text) -> TopicScores:
        parameters = self.parameters
        chain = Chain(parameters["start"], parameters["transitions"])
        observations = text.counts(parameters["vocabulary"], by_word=self.method == "unigram")
        if self.method == "supervised":
            observations = _classify(observations, parameters["bayes"], parameters["bayes_prior"])
        path, states = np.zeros(0, np.int64), np.zeros((0, len(chain.start)))
        if observations.shape[0]:
            scores = self.config.emission.scores(observations, parameters["table"])
            path, states = best_path(chain, scores), posteriors(chain, scores, np.array([len(scores)])).states
        if self.method == "unigram":
            path, states = _by_sentence(text, path, states)
        stays = np.append(0.5, (states[:-1] * states[1:]).sum(axis=1)).clip(1e-9, 1 - 1e-9)
        # Just the path's breaks have a gain above 0. Among them, and among the rest, the posteriors set the order.
        gains = np.where(np.diff(path, prepend=-1), 1 - np.log(stays), np.log1p(-stays) - 1)
        return TopicScores(np.log1p(-stays) - np.log(stays), gains, states=np.eye(len(chain.start))[path])

    def fit(self, examples: Iterable[LabelledView]) -> None:
        config, texts, labels = self.config, [], []
        spellings: dict[int, str] = {}
        for example in examples:
            if len(example.view.starts) and len((text := self._read(example.view)).hashes):
                texts.append(text)
                spellings.update(_spellings(example.view, text))
                if topics := example.topics:
                    labels += [topics.labels[topic] for topic in topics.of_sentences]
        if not texts:
            raise ValueError("too little to learn from: no text has a word that the method reads")
        vocabulary = np.unique(np.concatenate([text.hashes for text in texts]))
        matrices = [text.counts(vocabulary, by_word=self.method == "unigram") for text in texts]
        observations, lengths = vstack(matrices, format="csr"), np.array([matrix.shape[0] for matrix in matrices])
        parameters: State = {"vocabulary": vocabulary}
        if self.method == "supervised":
            names, truth = np.unique(labels, return_inverse=True)
            if len(names) < 2 or "" in names:
                raise ValueError("the method supervised needs a label on every topic, and two different labels or more")
            self.labels = names.tolist()
            hmm, parameters["bayes"], parameters["bayes_prior"] = _learn_from_labels(
                observations, lengths, truth, config
            )
        else:
            stay = STRETCH_SENTENCES * lengths.sum() // sum(text.length for text in texts)
            hmm = BaumWelch(config.emission, observations, lengths, config.smoothing).learn(config, stay=max(1, stay))
        self.parameters = parameters | hmm.chain._asdict() | {"table": hmm.table}
        words = [spellings.get(key) for key in vocabulary.tolist()]
        self.state_words, self.is_trained = _typical_words(parameters.get("bayes", hmm.table), words), True

    def to_state(self) -> State:
        names = {"state_words": self.state_words, "labels": self.labels}
        return {"config": asdict(self.config), "parameters": self.parameters, **names}

    @classmethod
    def from_state(cls, state: State) -> Self:
        model = cls(TajimaConfig(**state["config"]))
        model.parameters, model.state_words, model.labels = state["parameters"], state["state_words"], state["labels"]
        return model


def _by_sentence(text: _Text, path: Ints, probabilities: Floats) -> tuple[Ints, Floats]:
    """Turn the words' Viterbi path and state probabilities into the sentences'.

    A sentence takes the state that most of its words have. One with no words follows the sentence before.
    """
    n, states = len(path), probabilities.shape[1]
    members = csr_array((np.ones(n), (text.sentences, np.arange(n))), shape=(text.length, n))
    sizes = members.sum(axis=1)
    filled = np.maximum.accumulate(np.where(sizes > 0, np.arange(text.length), (sizes > 0).argmax()))
    majority = (members @ np.eye(states)[path]).argmax(axis=1)
    mean_probabilities = members @ probabilities / sizes.clip(1)[:, None]
    return majority[filled], mean_probabilities[filled]


def _classify(counts: Observations, bayes: Floats, prior: Floats) -> Observations:
    """Naive Bayes's label for each sentence, as one symbol."""
    labels = (Symbols().scores(counts, bayes) + np.log(prior)).argmax(axis=1)
    return eye_array(len(prior), format="csr")[labels]


def _spellings(view: View, text: _Text) -> Iterator[tuple[int, str]]:
    """The hash and the surface of each content word."""
    is_content = view.tokens.terms[text.tokens] != 0
    content = text.tokens[is_content]
    bounds = zip(view.tokens.starts[content].tolist(), view.tokens.ends[content].tolist(), strict=True)
    return zip(text.hashes[is_content].tolist(), (view.clean.text[start:end] for start, end in bounds), strict=True)


def _learn_from_labels(
    counts: Observations, lengths: Ints, truth: Ints, config: TajimaConfig
) -> tuple[Hmm, Floats, Floats]:
    """The label HMM, and naive Bayes's table and prior."""
    one_hot = np.eye(truth.max() + 1)[truth]
    prior = one_hot.mean(axis=0)
    # The HMM must learn the mistakes that the classifier makes on new text, so each fold is labelled by the others.
    folds = np.array_split(np.arange(len(truth)), _FOLDS)
    predicted = []
    for fold in folds:
        others = one_hot.copy()
        others[fold] = 0
        predicted.append(_classify(counts[fold], Symbols().estimate(counts, others, config.smoothing), prior))
    learner = BaumWelch(Symbols(), vstack(predicted, format="csr"), lengths, _LABEL_SMOOTHING)
    _, hmm = learner.refine(learner.from_path(truth, len(prior)), config.iterations)
    return hmm, Symbols().estimate(counts, one_hot, config.smoothing), prior


def _typical_words(table: Floats, words: list[str | None]) -> list[list[str]]:
    """The content words that add most to each state's divergence from the average state."""
    shares = table / table.sum(axis=0).clip(1e-300) + 1e-12
    divergences = shares * np.log(shares / shares.mean(axis=1, keepdims=True))
    return [
        [word for i in np.argsort(-column, kind="stable") if (word := words[i])][:STATE_WORDS]
        for column in divergences.T
    ]
