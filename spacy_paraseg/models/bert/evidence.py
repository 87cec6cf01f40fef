"""The linear model's cues and measures as a vector for each sentence, learned afresh for the reader."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn

from ..network.inputs import BAGS, SentenceInputs
from ..vocabulary import Keys, find

_ROWS, _MIN_DOCUMENTS = 100_000, 3
_VECTOR_WIDTH = 48
# The cues alone could learn the corpus by heart, so most are hidden in each step.
_WORD_DROPOUT = 0.65


def choose_vocabulary(passages: Sequence[SentenceInputs]) -> Keys:
    """The sorted hashes of the cues and words that the most documents have, after a 0 for all the rest."""
    keys, counts = np.unique(
        np.concatenate([np.union1d(passage.cues, passage.words) for passage in passages]), return_counts=True
    )
    commonest = np.argsort(-counts, kind="stable")[: _ROWS - 1]
    return np.union1d(keys[commonest[counts[commonest] >= _MIN_DOCUMENTS]], np.zeros(1, np.uint32))


class Evidence(nn.Module):
    vocabulary: Tensor

    def __init__(self, rows: int, measures: int) -> None:
        super().__init__()
        self.width = BAGS * _VECTOR_WIDTH + measures
        self.register_buffer("vocabulary", torch.zeros(rows, dtype=torch.int64))
        self.table = nn.EmbeddingBag(rows, _VECTOR_WIDTH, mode="sum", sparse=True)
        nn.init.normal_(self.table.weight, std=0.01)

    def forward(self, passages: Sequence[SentenceInputs]) -> Tensor:
        inputs, device = SentenceInputs.join(passages), self.vocabulary.device
        vocabulary, vectors = self.vocabulary.cpu().numpy(), []
        for keys, counts in inputs.bags():
            indices, is_known = find(vocabulary, keys.astype(np.int64))
            rows, sizes = torch.tensor(indices * is_known, device=device), torch.tensor(counts, device=device)
            kept = rows > 0
            if self.training:
                kept &= torch.rand(len(rows), device=device) >= _WORD_DROPOUT
            starts = nn.functional.pad(kept.cumsum(0), (1, 0))[sizes.cumsum(0) - sizes]
            vectors.append(self.table(rows[kept], starts) / (1 - _WORD_DROPOUT * self.training))
        # The last bag has all of a sentence's words.
        vectors[-1] = vectors[-1] / sizes.clamp(min=1).sqrt()[:, None]
        return torch.cat([*vectors, torch.tensor(inputs.measures, dtype=torch.float32, device=device)], 1)
