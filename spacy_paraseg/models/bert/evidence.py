"""The linear model's cues and measures as a vector for each sentence, learned afresh for the reader."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn

from ..context.inputs import VECTORS, Inputs

ROWS, MIN_DOCUMENTS = 100_000, 3
_VECTOR_WIDTH = 48
# The cues alone could learn the corpus by heart, so most are hidden in each step.
_WORD_DROPOUT = 0.65


class Evidence(nn.Module):
    vocabulary: Tensor

    def __init__(self, rows: int, measures: int) -> None:
        super().__init__()
        self.width = VECTORS * _VECTOR_WIDTH + measures
        self.register_buffer("vocabulary", torch.zeros(rows, dtype=torch.int64))
        self.table = nn.EmbeddingBag(rows, _VECTOR_WIDTH, mode="sum", sparse=True)
        nn.init.normal_(self.table.weight, std=0.01)

    def forward(self, runs: Sequence[Inputs]) -> Tensor:
        inputs = Inputs.join(runs).looked_up(self.vocabulary.cpu().numpy().astype(np.uint32))
        device = self.vocabulary.device
        rows, sizes, scales = (torch.tensor(array.astype(np.float32), device=device) for array in inputs.bags())
        kept = rows > 0
        if self.training:
            kept &= torch.rand_like(rows) >= _WORD_DROPOUT
            scales /= 1 - _WORD_DROPOUT
        starts = nn.functional.pad(kept.cumsum(0), (1, 0))[sizes.long().cumsum(0) - sizes.long()]
        sums, count = self.table(rows[kept].long(), starts) * scales, len(inputs.cues)
        measures = torch.tensor(inputs.measures, dtype=torch.float32, device=device)
        return torch.cat([sums[:-count].reshape(count, -1), sums[-count:], measures], 1)
