"""The thesis's analyses, which are those of `paraseg explain` on its own models and gaps."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from scipy.special import expit

from ...analysis import cues
from ...analysis.descriptions import quoted, side
from ...analysis.differences import separating_words
from ...analysis.phrases import count_phrases
from ...analysis.probes import score_probes, sentences_of, unknown_word, words_of
from ...formats.tables import Table
from ...models.base import GapModel, LabelledView
from ...text.tokens.tags import tag_class
from . import published
from .results import GoldGaps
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
            (bert, cues.ngram_tables(experiment.model(bert), count_phrases(test), _TOP)),
            (bert, [_differences(experiment, bert, maxent)]),
            (maxent, [_discussed_cues_table(experiment.model(maxent), train, list(SIZES).index(corpus))]),
        ]
        for row, tables in found:
            yield from (replace(table, title=f"{corpus.capitalize()}, {row.name}: {table.title}") for table in tables)


def _differences(experiment: Experiment, first: Row, second: Row) -> Table:
    """The words at the test gaps where only one of two rows' models is right."""
    texts = experiment.texts[first.corpus, "test"]
    gold, ends = GoldGaps.of(texts).breaks, np.cumsum([len(text.view.starts) - 1 for text in texts])
    are_right = [
        [np.append(True, own) for own in np.split(experiment.decisions(row)[0] == gold, ends[:-1])]
        for row in (first, second)
    ]
    return separating_words(
        zip([text.view for text in texts], *are_right, strict=True), (first.name, second.name), _TOP
    )


def _discussed_cues_table(model: GapModel, texts: Sequence[LabelledView], column: int) -> Table:
    """Our α for each cue that the thesis discusses. `column` says which corpus's published α goes beside it."""
    breaks = GoldGaps.of(texts).breaks
    sentence_texts = [text.view.sentences(slice(0, len(text.view.starts))) for text in texts]
    sides = {
        -1: [text for own in sentence_texts for text in own[:-1]],
        1: [text for own in sentence_texts for text in own[1:]],
    }

    def counted(cue: str, has_it: list[bool]) -> dict[str, Any]:
        return {"cue": cue, "gaps": sum(has_it), "breaks": int(breaks[has_it].sum())}

    rows = []
    for (position, word), alphas in published.CUES.items():
        row = counted(f"{side(position)} has {quoted(word)}", [word in text for text in sides[position]])
        rows.append(row | {"α": _alpha(model, position, word), "thesis's α": alphas[column]})
    sentences = (words for text in texts for words in words_of(text.view, slice(0, len(text.view.starts) - 1)))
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
    """The sigmoid of the log-odds that `text` adds, in the sentence at `position` from a gap."""
    cue = [word for words in sentences_of(text) for word in words]
    plain, cued = [[unknown_word()], [unknown_word()]], [[unknown_word(), *cue], [unknown_word()]][::-position]
    return float(expit(np.diff(score_probes(model, [plain, cued], 1)).item()))
