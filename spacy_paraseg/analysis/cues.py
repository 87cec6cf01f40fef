"""A paragraph model's strongest cues, by the thesis's three methods."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from operator import eq
from typing import Any

import numpy as np
from scipy.special import expit

from ..arrays import Floats
from ..formats.tables import Table
from ..models.base import GapModel, LabelledView
from ..models.network.model import NetworkClassifier
from ..models.passages import passages_to_learn
from ..models.progress import progress
from ..models.thesis.classifier import FeatureClassifier
from ..text.marks import CLOSERS, OPENERS
from ..text.tokens.tags import TAG_IDS, tag_class
from .descriptions import Describer
from .linear import ActiveFeatures, weights_and_bias
from .phrases import NGRAM_WORDS, Phrase
from .probes import Sentence, Word, score_probes, sentences_of

Row = dict[str, Any]

_COLUMNS = {"cue": "", "weight": "+.2f", "α": ".3f", "distance": "+.3f", "probability": ".3f"}
_COLUMNS |= {"gaps": ",d", "breaks": ",d", "share": ".0%"}
_MIN_GAPS = 2
# The gap that a phrase is tried at is the middle one. An opening goes before the sentence after it, and an ending
# takes the place of the last two words of the sentence before it, and of its full stop.
_TEXTS = (
    "町の集会所で住民の会合が開かれた。会合には二十人ほどが集まった。議題は古い橋の扱いだった。"
    "係の者が図面を見せて説明をした。橋は来年の春に直すことになっている。工事には半年ほどかかる。",
    "駅前の店で新しい傘を買いました。前の傘は風で壊れてしまったのです。店の人が勧める品をいくつか比べてみました。"
    "軽い傘は毎日の持ち歩きに向いています。骨の多いものは風に強いそうです。値段はあまり変わりません。",
)
_GAP, _ENDING_WORDS = 3, 3
# An opening such as これによっ would stop in the middle of an inflection.
_UNFINISHED = tag_class("動詞", "接頭辞")
# An ending that closes a bracket needs a sentence that opens one.
_OPENER_OF, _OPENER = dict(zip(CLOSERS, OPENERS, strict=True)), TAG_IDS["補助記号-括弧開"]


def score_phrases(model: GapModel, phrases: Sequence[Phrase]) -> Floats:
    """For each opening or ending, the mean log-odds when it is put at the middle gap of two ordinary texts."""
    texts = list(map(sentences_of, _TEXTS))

    def probe(phrase: Phrase, text: Sequence[Sentence]) -> list[Sentence]:
        before = text[_GAP - 1]
        if phrase.before:
            openers = [Word(_OPENER_OF[word.text], _OPENER) for word in phrase.before if word.text in _OPENER_OF]
            before = [*openers, *before[:-_ENDING_WORDS], *phrase.before]
        return [*text[: _GAP - 1], before, [*phrase.after, *text[_GAP]], *text[_GAP + 1 :]]

    probes = (probe(phrase, text) for phrase in progress(phrases, "Scoring", "cues") for text in texts)
    return score_probes(model, probes, _GAP).reshape(-1, len(texts)).mean(axis=1)


def phrase_tables(model: GapModel, phrases: Sequence[Phrase], top: int) -> Iterator[Table]:
    """The `top` openings and endings that most raise and lower the log-odds, compared with the average one."""
    words_from_gap = {
        _format_phrase(phrase): [word.text for word in phrase.after or phrase.before[::-1]] for phrase in phrases
    }

    def are_alike(first: Row, second: Row) -> bool:
        """Whether one phrase is the other with more words."""
        return all(map(eq, words_from_gap[first["cue"]], words_from_gap[second["cue"]], strict=False))

    for name, own in (
        ("Openings", [phrase for phrase in phrases if not (phrase.before or _UNFINISHED[phrase.after[-1].tag])]),
        ("Endings", [phrase for phrase in phrases if not phrase.after]),
    ):
        scores = score_phrases(model, own)
        average = float(np.average(scores, weights=[phrase.gaps for phrase in own])) if own else 0.0
        strengths = zip(own, _strengths(model, scores - average, average), strict=True)
        rows = [_row(_format_phrase(phrase), phrase.gaps, phrase.breaks) | strength for phrase, strength in strengths]
        yield from _tables_for_and_against(name, rows, "weight", top, are_alike)


def ngram_tables(model: GapModel, phrases: Sequence[Phrase], top: int) -> Iterator[Table]:
    """The `top` n-grams by the probability of a break when each is the whole input."""
    for words in NGRAM_WORDS:
        ngrams = [phrase for phrase in phrases if len(phrase.before) + len(phrase.after) == words]
        probes = ((ngram.before, ngram.after) for ngram in progress(ngrams, "Scoring", "n-grams"))
        scored = zip(ngrams, expit(score_probes(model, probes, 1)).tolist(), strict=True)
        rows = [_row(_format_phrase(ngram), ngram.gaps, ngram.breaks) | {"probability": p} for ngram, p in scored]
        yield from _tables_for_and_against(f"Runs of {words + 1} words", rows, "probability", top)


def feature_tables(model: FeatureClassifier, texts: Iterable[LabelledView], top: int) -> Iterator[Table]:
    """The `top` features for and against a break by a linear model's weights, with their counts in the texts."""
    weights, bias = weights_and_bias(model)
    names: dict[int, str] = {}
    gaps, breaks = np.zeros((2, len(weights)), np.int64)
    for text in texts:
        for passage in passages_to_learn(text.view):
            found, labels = ActiveFeatures(model, Describer(passage)), np.asarray(text.breaks)[passage.sentences]
            np.add.at(gaps, found.weight_indices, 1)
            np.add.at(breaks, found.weight_indices, labels[found.gaps])
            firsts = zip(
                *(column.tolist() for column in np.unique(found.weight_indices, return_index=True)), strict=True
            )
            names.update({column: found.describe(index) for column, index in firsts if column not in names})
    weight_indices = np.flatnonzero(gaps >= _MIN_GAPS).tolist()
    strengths = zip(weight_indices, _strengths(model, weights[weight_indices], bias), strict=True)
    rows = [_row(names[column], int(gaps[column]), int(breaks[column])) | strength for column, strength in strengths]
    return _tables_for_and_against("Features", rows, "weight", top)


def svm_weights(model: GapModel) -> Floats | None:
    """The normal of a linear SVM's separating plane. None for any other model."""
    if isinstance(model, NetworkClassifier) and model.is_svm:
        return model.output_weights()[0]
    if isinstance(model, FeatureClassifier) and model.config.is_svm and model.config.degree == 1:
        return weights_and_bias(model)[0]
    return None


def _strengths(model: GapModel, weights: Floats, base: float) -> list[Row]:
    """The weights, with a linear SVM's distances from its plane, or else their normalised α."""
    name, values = "α", expit(weights)
    if (normal := svm_weights(model)) is not None:
        name, values = "distance", (base + weights) / (np.linalg.norm(normal) or 1)
    return [{"weight": weight, name: value} for weight, value in zip(weights.tolist(), values.tolist(), strict=True)]


def _format_phrase(phrase: Phrase) -> str:
    return "¶".join(phrase.sides)


def _row(cue: str, gaps: int, breaks: int) -> Row:
    return {"cue": cue, "gaps": gaps, "breaks": breaks, "share": breaks / gaps}


def _tables_for_and_against(
    name: str, rows: list[Row], key: str, top: int, are_alike: Callable[[Row, Row], bool] = eq
) -> Iterator[Table]:
    """Two tables: the `top` rows with the highest `key`, and with the lowest. A row like one above it is left out."""
    for sign, title in ((1, f"{name} for a break"), (-1, f"{name} against a break")):
        kept: list[Row] = []
        for row in sorted(rows, key=lambda row: -sign * row[key]):
            if len(kept) == top or (key == "weight" and sign * row[key] <= 0):
                break
            if not any(are_alike(row, above) for above in kept):
                kept.append(row)
        yield Table(title, {column: style for column, style in _COLUMNS.items() if rows and column in rows[0]}, kept)
