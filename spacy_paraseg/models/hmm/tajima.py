"""Tajima's five methods. A state is a topic, and a change of state on the Viterbi path is a break."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array, eye_array, vstack
from thinc.api import Model, NumpyOps

from ...arrays import Floats, Hashes, Ints
from ..adaptation import FROM_NOTHING
from ..features.words import Words
from ..sample import Sample
from ..topics.scores import STATE_WORDS, TopicModel, TopicScores
from ..vocabulary import find
from .baum_welch import BaumWelch, Hmm
from .emissions import Absent, Emission, Naive, Observations, Poisson, Symbols
from .first_guess import STRETCH_SENTENCES
from .inference import Chain, best_path, posteriors

_FOLDS = 5
# Labels are few and each is seen often, so this need only keep every mistake possible.
_LABEL_SMOOTHING = 1e-6


@dataclass(frozen=True, kw_only=True)
class Recipe:
    """docs/topics.md describes each setting."""

    method: str
    states: int
    words: str
    smoothing: float
    absent_weight: float
    iterations: int
    restarts: int
    seed: int

    @property
    def emission(self) -> Emission:
        sentence_emissions = {"naive": Naive(), "absent": Absent(self.absent_weight), "poisson": Poisson()}
        return sentence_emissions.get(self.method, Symbols())


def make_tajima(recipe: Recipe) -> TopicModel:
    needs = "topics" if recipe.method == "supervised" else "text"
    return Model(
        recipe.method,
        _score,
        init=_fit,
        attrs={"recipe": asdict(recipe), "trained": False, "needs": needs, "state_words": [], "labels": []},
        params=dict.fromkeys(["vocabulary", "start", "moves", "table", "bayes", "bayes_prior"]),
        ops=NumpyOps(),
    )


class _Text(NamedTuple):
    """The words that a method reads: each one's hash and sentence."""

    hashes: Hashes
    sentences: Ints
    length: int

    def counts(self, vocabulary: Hashes, *, by_word: bool = False) -> Observations:
        """How often each known word is in each sentence or, `by_word`, in each step of one word."""
        columns, is_known = find(vocabulary, self.hashes)
        known = np.flatnonzero(is_known)
        rows, n = (known, len(self.hashes)) if by_word else (self.sentences[known], self.length)
        return csr_array((np.ones(len(known)), (rows, columns[known])), shape=(n, len(vocabulary)))


def _read(sample: Sample, recipe: Recipe) -> tuple[_Text, Ints]:
    """Also gives the words' indices among the view's tokens."""
    words = Words(sample, slice(0, len(sample.view.starts)))
    kept = words.content if recipe.words == "content" else np.arange(len(words.hashes))
    return _Text(words.hashes[kept], words.sentence[kept], words.count), kept


def _score(model: TopicModel, sample: Sample, is_train: bool) -> tuple[TopicScores, Any]:
    recipe = Recipe(**model.attrs["recipe"])
    text, _ = _read(sample, recipe)
    vocabulary, start, moves, table = (
        np.asarray(model.get_param(name)) for name in ("vocabulary", "start", "moves", "table")
    )
    seen = text.counts(vocabulary, by_word=recipe.method == "unigram")
    if recipe.method == "supervised":
        seen = _classify(seen, np.asarray(model.get_param("bayes")), np.asarray(model.get_param("bayes_prior")))
    path, beliefs = np.zeros(0, np.int64), np.zeros((0, len(start)))
    if seen.shape[0]:
        chain, scores = Chain(start, moves), recipe.emission.scores(seen, table)
        path, beliefs = best_path(chain, scores), posteriors(chain, scores, np.array([len(scores)])).states
    if recipe.method == "unigram":
        path, beliefs = _by_sentence(text, path, beliefs)
    stays = np.append(0.5, (beliefs[:-1] * beliefs[1:]).sum(axis=1)).clip(1e-9, 1 - 1e-9)
    # Just the path's breaks have a gain above 0. Among them, and among the rest, the posteriors set the order.
    gains = np.where(np.diff(path, prepend=-1), 1 - np.log(stays), np.log1p(-stays) - 1)
    return TopicScores(np.log1p(-stays) - np.log(stays), gains, states=np.eye(len(start))[path]), None


def _by_sentence(text: _Text, path: Ints, beliefs: Floats) -> tuple[Ints, Floats]:
    """A sentence takes the state that most of its words have. One with no words follows the sentence before."""
    n, states = len(path), beliefs.shape[1]
    members = csr_array((np.ones(n), (text.sentences, np.arange(n))), shape=(text.length, n))
    sizes = members.sum(axis=1)
    filled = np.maximum.accumulate(np.where(sizes > 0, np.arange(text.length), (sizes > 0).argmax()))
    return (members @ np.eye(states)[path]).argmax(axis=1)[filled], (members @ beliefs / sizes.clip(1)[:, None])[filled]


def _classify(counts: Observations, bayes: Floats, prior: Floats) -> Observations:
    """Naive Bayes's label for each sentence, as one symbol."""
    labels = (Symbols().scores(counts, bayes) + np.log(prior)).argmax(axis=1)
    return eye_array(len(prior), format="csr")[labels]


def _fit(model: TopicModel, X: Iterable[Sample] = (), Y: None = None) -> None:
    recipe = Recipe(**model.attrs["recipe"])
    if model.attrs.get("adaptation") is not None:
        raise ValueError(f"the method {recipe.method} can't be adapted; {FROM_NOTHING}")
    texts, labels = [], []
    spellings: dict[int, str] = {}
    for sample in (sample for sample in X if len(sample.view.starts)):
        text, kept = _read(sample, recipe)
        if len(kept):
            texts.append(text)
            labels += [sample.topics.labels[topic] for topic in sample.topics.of_sentences] if sample.topics else []
            spellings.update(_spellings(sample, text, kept))
    if not texts:
        raise ValueError("too little to learn from: no text has a word that the method reads")
    vocabulary = np.unique(np.concatenate([text.hashes for text in texts]))
    matrices = [text.counts(vocabulary, by_word=recipe.method == "unigram") for text in texts]
    seen, lengths = vstack(matrices, format="csr"), np.array([matrix.shape[0] for matrix in matrices])
    params: dict[str, Any] = {"vocabulary": vocabulary}
    if recipe.method == "supervised":
        names, truth = np.unique(labels, return_inverse=True)
        if len(names) < 2 or "" in names:
            raise ValueError("the method supervised needs a label on every topic, and two different labels or more")
        model.attrs["labels"] = names.tolist()
        hmm, params["bayes"], params["bayes_prior"] = _learn_from_labels(seen, lengths, truth, recipe)
    else:
        stay = STRETCH_SENTENCES * lengths.sum() // sum(text.length for text in texts)
        hmm = BaumWelch(recipe.emission, seen, lengths, recipe.smoothing).learn(
            recipe.states, stay=max(1, stay), iterations=recipe.iterations, restarts=recipe.restarts, seed=recipe.seed
        )
    params.update(hmm.chain._asdict(), table=hmm.table)
    for name, value in params.items():
        model.set_param(name, value)
    words = [spellings.get(key) for key in vocabulary.tolist()]
    model.attrs.update(trained=True, state_words=_typical_words(params.get("bayes", hmm.table), words))


def _spellings(sample: Sample, text: _Text, kept: Ints) -> Iterator[tuple[int, str]]:
    """The hash and the surface of each content word."""
    tokens, content = sample.view.tokens, sample.view.tokens.terms[kept] != 0
    bounds = zip(tokens.starts[kept[content]].tolist(), tokens.ends[kept[content]].tolist(), strict=True)
    return zip(text.hashes[content].tolist(), (sample.view.clean.text[start:end] for start, end in bounds), strict=True)


def _learn_from_labels(counts: Observations, lengths: Ints, truth: Ints, recipe: Recipe) -> tuple[Hmm, Floats, Floats]:
    """The label HMM, and naive Bayes's table and prior."""
    answers = np.eye(truth.max() + 1)[truth]
    prior = answers.mean(axis=0)
    # The HMM must learn the mistakes that the classifier makes on new text, so each fold is labelled by the others.
    folds = np.array_split(np.arange(len(truth)), _FOLDS)
    guesses = []
    for fold in folds:
        others = answers.copy()
        others[fold] = 0
        guesses.append(_classify(counts[fold], Symbols().estimate(counts, others, recipe.smoothing), prior))
    learner = BaumWelch(Symbols(), vstack(guesses, format="csr"), lengths, _LABEL_SMOOTHING)
    _, hmm = learner.refine(learner.following(truth, len(prior)), recipe.iterations)
    return hmm, Symbols().estimate(counts, answers, recipe.smoothing), prior


def _typical_words(table: Floats, words: list[str | None]) -> list[list[str]]:
    """The content words that add most to each state's divergence from the average state."""
    shares = table / table.sum(axis=0).clip(1e-300) + 1e-12
    merits = shares * np.log(shares / shares.mean(axis=1, keepdims=True))
    return [
        [word for i in np.argsort(-column, kind="stable") if (word := words[i])][:STATE_WORDS] for column in merits.T
    ]
