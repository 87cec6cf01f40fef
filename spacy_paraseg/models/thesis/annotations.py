"""What only the thesis's models read of a Doc: its parse and, in experiments, the true breaks."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Self

import numpy as np
from spacy.tokens import Doc

from ...arrays import Flags
from ...text.view import View
from ..base import gaps_at
from ..passages import Passage

#: A key of `Doc.user_data`, under which the thesis's corpus reader leaves the offsets of the true breaks.
TRUE_BREAKS = "paraseg_answers"


@dataclass(frozen=True)
class AnnotatedView(View):
    #: The dependency label of the word at each clean offset. None if there is no parse.
    dependencies: Mapping[int, str] | None = field(default=None, kw_only=True)
    #: Whether each gap is a true break. None outside experiments.
    breaks: Flags | None = field(default=None, kw_only=True)

    @classmethod
    def of(cls, view: View, doc: Doc) -> Self:
        """Add a Doc's annotations to its view."""
        dependencies, breaks = None, None
        if doc.has_annotation("DEP"):
            words = [token for token in doc if not token.is_space]
            offsets = view.clean.from_source(np.array([token.idx for token in words], np.int64)).tolist()
            dependencies = dict(zip(offsets, [token.dep_ for token in words], strict=True))
        if TRUE_BREAKS in doc.user_data:
            breaks = gaps_at(view, doc.user_data[TRUE_BREAKS])
        return cls(**vars(view), dependencies=dependencies, breaks=breaks)


def true_breaks(passage: Passage, reader: str) -> Flags:
    """Whether each of a passage's gaps is a true break. `reader` names what asks, for the error."""
    if not isinstance(passage.view, AnnotatedView) or passage.view.breaks is None:
        raise ValueError(f"{reader} reads the true breaks, so it is for experiments only and can't divide new text")
    return passage.view.breaks[passage.sentences]


def dependency_labels(passage: Passage) -> list[str]:
    """The label of each of a passage's tokens, or ""."""
    view = passage.view
    if not isinstance(view, AnnotatedView) or view.dependencies is None:
        raise ValueError("the dependencies feature set needs a parser, such as GiNZA's, before this component")
    offsets = passage.tokens.starts + view.starts[passage.sentences.start]
    return [view.dependencies.get(offset, "") for offset in offsets.tolist()]
