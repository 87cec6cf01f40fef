"""The default method: learned cues for the start of a topic, each topic's word cohesion, and topic states."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit
from thinc.api import Model, NumpyOps

from ...arrays import Floats
from ...text.tokens.tags import PARTICLE
from ..classifiers import fit_maxent
from ..context.inputs import Inputs, Matrix
from ..context.learning import Answers, Lesson, hold_out
from ..context.network import adapt
from ..hmm.baum_welch import BaumWelch
from ..hmm.emissions import Direction
from ..hmm.first_guess import STRETCH_SENTENCES
from ..sample import Sample, TrueTopics
from .announcements import find_announcements
from .cohesion import cohesion_alone, forgetting, state_recall
from .conversation import is_conversation, score_conversation
from .levels import Levels
from .lexicon import Lexicon
from .scores import STATE_WORDS, TopicModel, TopicScores
from .shifts import Shifts
from .terms import Terms

# The weights of word cohesion and of the states beside the cues. The states have one for long texts and one for brief.
_COHESION_WEIGHT, _STATE_WEIGHTS = 0.1, (0.05, 1.3)
_ENOUGH_WORDS, _FEWEST_PARTICLES = 30, 0.01
# The least probability of a section at a sentence that announces one.
_ANNOUNCED = 0.6
# A text less likely than this to be a collection is spared the cost of cohesion.
_NEGLIGIBLE = 0.05
_EMISSION = Direction(concentration=2.0)
# A longer text with no sections marked may well have some.
_WHOLE_CHARS = 500
_COMMON_WORDS = 8000
_PARAMETERS = ("directions", "gap_weights", "collection_weights", *Lexicon._fields)


@dataclass(frozen=True, kw_only=True)
class Recipe:
    """docs/topics.md describes each setting."""

    vectors: str
    states: int
    iterations: int
    restarts: int
    seed: int


def make_combined(recipe: Recipe, context: Model) -> TopicModel:
    described = {"method": "default", **asdict(recipe), "context": context.attrs["recipe"]}
    return Model(
        "default",
        _score,
        init=lambda model, X=(), Y=None: _fit(model, X, recipe),
        layers=[context],
        attrs={"recipe": described, "trained": False, "needs": "topics", "state_words": []},
        params=dict.fromkeys(_PARAMETERS),
        ops=NumpyOps(),
    )


class _Run(NamedTuple):
    inputs: Inputs
    shifts: Shifts
    is_authors: NDArray[np.bool_]
    chars: int

    @classmethod
    def of(cls, sample: Sample, sentences: slice, lexicon: Lexicon) -> _Run:
        view, inputs = sample.view, Inputs.read(sample, sentences)
        shifts = Shifts(Terms.of(view, sentences), lexicon)
        measures = np.concatenate([inputs.measures, shifts.measures()], axis=1, dtype=np.float16)
        edges = view.edges(sentences)
        return cls(replace(inputs, measures=measures), shifts, view.forced[sentences], edges[-1] - edges[0])


def _score(model: TopicModel, sample: Sample, is_train: bool) -> tuple[TopicScores, Any]:
    params: list[Any] = [model.get_param(name) for name in _PARAMETERS]
    directions, gap_weights, collection_weights, *words = params
    lexicon = Lexicon(*words)
    tags = sample.view.tokens.tags
    # The weights know only Japanese, in which about a quarter of the words are particles.
    if len(tags) >= _ENOUGH_WORDS and PARTICLE[tags].mean() < _FEWEST_PARTICLES:
        return cohesion_alone(sample), None
    if is_conversation(view := sample.view):
        runs = (Shifts(Terms.of(view, read), lexicon).meanings[own] for read, own in sample.runs())
        fits = np.concatenate([_EMISSION.scores(meanings, directions) for meanings in runs])
        return replace(score_conversation(view, lexicon), states=fits), None
    log_odds, cohesion, states = [], [], []
    for read, own in sample.runs():
        run = _Run.of(sample, read, lexicon)
        levels = Levels.of(_linear(model.layers[0].predict(run.inputs), gap_weights), run.is_authors, run.chars)
        collection = expit(_linear(levels.summary(), collection_weights).item())
        np.maximum.at(levels.section, find_announcements(sample.view, read), _ANNOUNCED)
        fits = _EMISSION.scores(run.shifts.meanings, directions)
        log_odds.append(levels.coarsest(collection)[own])
        cohesion.append(_cohesion(run.shifts, levels, fits, collection)[own])
        states.append(fits[own])
    return TopicScores(
        np.concatenate(log_odds),
        cohesion=np.concatenate(cohesion),
        states=np.concatenate(states),
        term_weights=lexicon.term_weights,
    ), None


def _cohesion(shifts: Shifts, levels: Levels, fits: Floats, collection: float) -> Floats:
    """Sections of one document share their words and their state, so these count only in a collection."""
    if collection < _NEGLIGIBLE:
        return np.zeros(shifts.forgotten.shape)
    states = levels.by_length(*_STATE_WEIGHTS) * forgetting(state_recall(fits))
    return collection * (_COHESION_WEIGHT * shifts.forgotten + states)


def _linear(features: Any, weights: Floats) -> Floats:
    """The last row of the weights is the bias."""
    return features @ weights[:-1] + weights[-1]


class _Labelled(NamedTuple):
    lesson: Lesson
    meanings: Matrix
    chars: int
    unrelated: bool


def _labelled_runs(samples: Iterable[Sample], lexicon: Lexicon) -> Iterator[_Labelled]:
    for sample in samples:
        if sample.topics:
            answers = _answers(sample, sample.topics)
            for part in sample.training_runs():
                run = _Run.of(sample, part, lexicon)
                lesson = Lesson(run.inputs, answers[part], sample.weight)
                yield _Labelled(lesson, run.shifts.meanings.astype(np.float16), run.chars, sample.topics.unrelated)


def _answers(sample: Sample, topics: TrueTopics) -> Answers:
    """For each gap, the three answers that `Levels.of` takes."""
    starts = np.diff(topics.of_sentences, prepend=-1) > 0
    paragraph = starts if sample.answers is None else starts | sample.answers
    answers = np.array([paragraph, starts, starts & topics.unrelated], np.int8).T
    answers[~paragraph, 1:] = -1
    if topics.unrelated or (len(topics.labels) == 1 and len(sample.view.clean.text) > _WHOLE_CHARS):
        answers[:, 1] = -1
    return answers


def _fit(model: TopicModel, samples: Iterable[Sample], recipe: Recipe) -> None:
    if (changes := model.attrs.get("adaptation")) is not None:
        _adapt(model, samples, changes)
        return
    lexicon, words = Lexicon.borrow(recipe.vectors)
    runs = list(_labelled_runs(samples, lexicon))
    taught, held = hold_out(runs, sum(len(run.meanings) for run in runs))
    answers = np.concatenate([np.zeros((0, 3), np.int8), *(run.lesson.answers[1:] for run in held)])
    if not (answers[:, 1:] > 0).any():
        raise ValueError(f"too little to learn from: no topic starts in the {len(held)} texts that are held out")
    network = model.layers[0]
    network.initialize(X=[run.lesson for run in taught])
    features = [network.predict(run.lesson.inputs) for run in held]
    design = np.concatenate([rows[1:] for rows in features])
    gap_weights = np.column_stack([_logistic(design[column >= 0], column[column >= 0]) for column in answers.T])
    summaries = [
        Levels.of(_linear(rows, gap_weights), np.zeros(len(rows), bool), run.chars).summary()
        for rows, run in zip(features, held, strict=True)
    ]
    collection_weights = _logistic(np.array(summaries), np.array([run.unrelated for run in held]))

    meanings = np.concatenate([run.meanings for run in held], dtype=np.float32)
    learner = BaumWelch(_EMISSION, meanings, np.array([len(run.meanings) for run in held]), smoothing=0.01)
    hmm = learner.learn(
        recipe.states, stay=STRETCH_SENTENCES, iterations=recipe.iterations, restarts=recipe.restarts, seed=recipe.seed
    )
    directions = hmm.table.astype(np.float32)
    values: list[Any] = [directions, gap_weights, collection_weights, *lexicon]
    for name, value in zip(_PARAMETERS, values, strict=True):
        model.set_param(name, value)
    likeness = lexicon.vectors_at(slice(_COMMON_WORDS)) @ directions
    typical = np.argsort(likeness.mean(axis=1, keepdims=True) / 2 - likeness, axis=0, kind="stable")[:STATE_WORDS]
    model.attrs.update(trained=True, state_words=[[words[row] for row in rows] for rows in typical.T])


def _adapt(model: TopicModel, samples: Iterable[Sample], changes: dict[str, Any]) -> None:
    """Only the cues change. The words' vectors and the states stay."""
    params: list[Any] = [model.get_param(name) for name in _PARAMETERS]
    _, gap_weights, _, *words = params
    runs = list(_labelled_runs(samples, Lexicon(*words)))
    if not any((run.lesson.answers[1:, 1:] > 0).any() for run in runs):
        raise ValueError("too little to learn from: no document has a heading between two paragraphs")
    if not any(run.unrelated for run in runs):
        # With no collection to learn from, the network would learn that there are none.
        for run in runs:
            run.lesson.answers[:, 2] = -1
    adapt(model.layers[0], [run.lesson for run in runs], gap_weights, changes)


def _logistic(design: Any, answers: NDArray[Any]) -> Floats:
    """Weights for `_linear`. Where all the answers are alike, they give that answer."""
    if answers.all() or not answers.any():
        return np.append(np.zeros(design.shape[1]), 10 if answers.any() else -10)
    fitted = fit_maxent(design, answers, np.ones(len(answers)), C=3.0)
    return np.append(fitted["weights"], fitted["bias"])
