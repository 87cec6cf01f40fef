"""The thesis's analyses, which are those of `paraseg explain` on its own models and gaps."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from scipy.special import expit

from ...analysis import cues
from ...analysis.differences import separating_words
from ...analysis.phrases import count_phrases
from ...analysis.probes import score_probes, sentences_of, unknown_word, words_of
from ...analysis.wording import quoted, side
from ...formats.tables import Table
from ...models.base import GapModel, LabelledView
from ...text.tokens.tags import tag_class
from . import published
from .results import Truth
from .runs import SIZES, Experiment, Row

_TOP = 30
_NOUN = tag_class("名詞", "接尾辞-名詞的")


def cue_tables(experiment: Experiment) -> Iterator[Table]:
    for corpus in SIZES:
        train, test = (experiment.texts[corpus, split] for split in ("train", "test"))
        maxent, svm, bert = Row(corpus, "maxent", "1"), Row(corpus, "svm", "1"), Row(corpus, "bert", "data 2")
        found = [
            (maxent, cues.feature_tables(experiment.model(maxent), train, _TOP)),
            (svm, cues.feature_tables(experiment.model(svm), train, _TOP)),
            (bert, cues.run_tables(experiment.model(bert), count_phrases(test), _TOP)),
            (bert, [_differences(experiment, bert, maxent)]),
            (maxent, [_discussed(experiment.model(maxent), train, list(SIZES).index(corpus))]),
        ]
        for row, tables in found:
            yield from (replace(table, title=f"{corpus.capitalize()}, {row.name}: {table.title}") for table in tables)


def _differences(experiment: Experiment, first: Row, second: Row) -> Table:
    samples = experiment.texts[first.corpus, "test"]
    truth, ends = Truth.of(samples).breaks, np.cumsum([len(sample.view.starts) - 1 for sample in samples])
    are_right = [
        [np.append(True, own) for own in np.split(experiment.decisions(row)[0] == truth, ends[:-1])]
        for row in (first, second)
    ]
    return separating_words(
        zip([sample.view for sample in samples], *are_right, strict=True), (first.name, second.name), _TOP
    )


def _discussed(model: GapModel, samples: Sequence[LabelledView], column: int) -> Table:
    breaks = Truth.of(samples).breaks
    texts = [sample.view.sentences(slice(0, len(sample.view.starts))) for sample in samples]
    sides = {-1: [text for own in texts for text in own[:-1]], 1: [text for own in texts for text in own[1:]]}

    def counted(cue: str, has_it: list[bool]) -> dict[str, Any]:
        return {"cue": cue, "gaps": sum(has_it), "breaks": int(breaks[has_it].sum())}

    rows = []
    for (position, word), alphas in published.CUES.items():
        row = counted(f"{side(position)} has {quoted(word)}", [word in text for text in sides[position]])
        rows.append(row | {"α": _alpha(model, position, word), "thesis's α": alphas[column]})
    sentences = (words for sample in samples for words in words_of(sample.view, slice(0, len(sample.view.starts) - 1)))
    nominal = [len(words) > 1 and words[-1].text == "。" and bool(_NOUN[words[-2].tag]) for words in sentences]
    rows.append(counted(f"{side(-1)} ends with a noun (体言止め)", nominal))
    note = (
        "Counts are of the training gaps whose sentence has these characters. "
        "Where Sudachi makes several words of them, α is for those together."
    )
    return Table(
        "The cues that the thesis discusses",
        {"cue": "", "α": ".3f", "thesis's α": ".3f", "gaps": ",d", "breaks": ",d"},
        rows,
        note,
    )


def _alpha(model: GapModel, position: int, text: str) -> float:
    cue = [word for words in sentences_of(text) for word in words]
    plain, cued = [[unknown_word()], [unknown_word()]], [[unknown_word(), *cue], [unknown_word()]][::-position]
    return float(expit(np.diff(score_probes(model, [plain, cued], 1)).item()))
