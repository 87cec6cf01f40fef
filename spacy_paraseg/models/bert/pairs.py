"""The thesis's network: each gap is classed from its two sentences, joined plainly or with a marker between them."""

from collections.abc import Sequence
from itertools import pairwise

import torch
from spacy.util import minibatch
from torch import Tensor, nn

from .encoder import Encoder
from .passage import Passage
from .pieces import ABSENT, to_pieces
from .recipe import Recipe

_PAIRS_AT_ONCE = 128


class PairNetwork(nn.Module):
    def __init__(self, encoder: Encoder, recipe: Recipe) -> None:
        super().__init__()
        self.encoder = encoder
        self.output = nn.Linear(encoder.width, 2)
        self.marker: list[int] = []
        if recipe.form == "marked":
            self.marker = [encoder.tokenizer.sep_token_id]
        if recipe.marker:
            (row,) = to_pieces(encoder.tokenizer, [recipe.marker], recipe)
            self.marker = row[row != ABSENT].tolist()
        encoder.check_fits(2 * recipe.sentence_pieces + len(self.marker))

    def forward(self, passages: Sequence[Passage]) -> dict[str, Tensor]:
        """Logits shaped (sentences, 2) for the gap before each. A passage's first sentence is paired with nothing."""
        rows = []
        for passage in passages:
            sentences: list[list[int]] = [[], *(row[row != ABSENT].tolist() for row in passage.pieces)]
            rows += [before + self.marker + after for before, after in pairwise(sentences)]
        parts = minibatch((torch.tensor(row, device=self.output.weight.device) for row in rows), _PAIRS_AT_ONCE)
        starts = [torch.stack([states[0] for states in self.encoder(part)]) for part in parts]
        return {"encoder": self.output(torch.cat(starts))}
