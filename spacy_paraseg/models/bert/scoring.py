"""Log-odds for the gaps of many views at once."""

from collections.abc import Iterator, Sequence

import numpy as np
import torch

from ...arrays import Floats
from ...text.view import View
from ..network.inputs import SentenceInputs
from ..passages import PASSAGE_SENTENCES, Passage, passages_to_score
from ..thesis.annotations import true_breaks
from .shim import NetworkShim


def score(shim: NetworkShim, views: Sequence[View], shares: dict[str, float]) -> list[Floats]:
    """Each view's log-odds: the sum of the heads', each times its share."""
    found: list[list[Floats]] = [[] for _ in views]
    reads_breaks = shim.settings.form == "revealed"
    for batch in _batches(views):
        passages = [passage for _, passage in batch]
        texts = [passage.view.sentences(passage.sentences) for passage in passages]
        labels = [true_breaks(passage, "the form revealed") if reads_breaks else None for passage in passages]
        heads = shim.read(texts, [SentenceInputs.of([passage]).compact() for passage in passages], labels)
        logits = torch.stack([shares[name] * own for name, own in heads.items()]).sum(0).cpu()
        parts = (logits[:, 1] - logits[:, 0]).split(list(map(len, texts)))
        for (i, passage), part in zip(batch, parts, strict=True):
            found[i].append(part[passage.scored].numpy().astype(np.float64))
    return [np.concatenate(parts) for parts in found]


def _batches(views: Sequence[View]) -> Iterator[list[tuple[int, Passage]]]:
    """Passages, each with its view's index. A batch is no larger than one long passage, even when it is padded."""
    batch: list[tuple[int, Passage]] = []
    longest = 0
    for i in sorted(range(len(views)), key=lambda i: len(views[i].starts)):
        for passage in passages_to_score(views[i]):
            longest = max(longest, len(passage.starts))
            if batch and (len(batch) + 1) * longest > PASSAGE_SENTENCES:
                yield batch
                batch = []
            batch.append((i, passage))
    if batch:
        yield batch
