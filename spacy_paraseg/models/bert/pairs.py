"""The thesis's network: each gap is classed from its two sentences, joined plainly or with a marker between them."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import torch
from spacy.util import minibatch
from torch import Tensor, nn

from .config import BertConfig
from .encoder import Encoder
from .passage import EncoderInput
from .pieces import ABSENT, to_pieces

_PAIRS_AT_ONCE = 512
# The form "revealed" puts one of these at each end of a pair: the first for no break there, and the second for one.
_ANSWER_SIGNS = ("/", "◆")


class PairNetwork(nn.Module):
    def __init__(self, encoder: Encoder, settings: BertConfig) -> None:
        super().__init__()
        self.encoder = encoder
        self.output = nn.Linear(encoder.width, 2)

        def spelt(text: str) -> list[int]:
            (row,) = to_pieces(encoder.tokenizer, [text], settings)
            return row[row != ABSENT].tolist()

        marker = spelt(settings.marker) if settings.marker else [encoder.tokenizer.sep_token_id]
        self.marker = [] if settings.form == "joined" else marker
        self.signs = list(map(spelt, _ANSWER_SIGNS)) if settings.form == "revealed" else []
        encoder.check_fits(2 * (settings.sentence_pieces + max(map(len, self.signs), default=0)) + len(self.marker))

    def forward(self, passages: Sequence[EncoderInput]) -> dict[str, Tensor]:
        """Logits shaped (sentences, 2) for the gap before each. A passage's first sentence has no pair, and gets 0."""
        rows = (torch.tensor(row, device=self.output.weight.device) for p in passages for row in self._rows(p))
        starts = [torch.stack([states[0] for states in self.encoder(part)]) for part in minibatch(rows, _PAIRS_AT_ONCE)]
        logits = self.output(torch.cat(starts)).split([len(passage.pieces) - 1 for passage in passages])
        return {"encoder": torch.cat([nn.functional.pad(own, (0, 0, 1, 0)) for own in logits])}

    def _rows(self, passage: EncoderInput) -> Iterator[list[int]]:
        signs: list[list[int]] = [[]] * (len(passage.pieces) + 1)
        if self.signs and passage.breaks is not None:
            signs = [self.signs[is_break] for is_break in passage.breaks.tolist()]
        for i, (before, after) in enumerate(pairwise(row[row != ABSENT].tolist() for row in passage.pieces)):
            yield signs[i] + before + self.marker + after + signs[i + 2]
