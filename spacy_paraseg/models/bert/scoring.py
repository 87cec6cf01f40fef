"""Log-odds for the gaps of many samples at once."""

from collections.abc import Iterator, Sequence

import numpy as np
import torch

from ...arrays import Floats
from ..context.inputs import Inputs
from ..sample import RUN_SENTENCES, Sample
from .shim import NetworkShim


def score(shim: NetworkShim, samples: Sequence[Sample], shares: dict[str, float]) -> list[Floats]:
    """The sum of the network's verdicts, each times its share."""
    found: list[list[Floats]] = [[] for _ in samples]
    for batch in _batches(samples):
        texts = [samples[i].view.sentences(read) for i, read, _ in batch]
        answers = [None if (known := samples[i].answers) is None else known[read] for i, read, _ in batch]
        verdicts = shim.read(texts, [Inputs.read(samples[i], read) for i, read, _ in batch], answers)
        logits = torch.stack([shares[name] * verdict for name, verdict in verdicts.items()]).sum(0).cpu()
        parts = (logits[:, 1] - logits[:, 0]).split(list(map(len, texts)))
        for (i, _, own), part in zip(batch, parts, strict=True):
            found[i].append(part[own].numpy().astype(np.float64))
    return [np.concatenate(parts) for parts in found]


def _batches(samples: Sequence[Sample]) -> Iterator[list[tuple[int, slice, slice]]]:
    """Runs, each with its sample's index. A batch is no larger than one long run, even when it is padded."""
    batch: list[tuple[int, slice, slice]] = []
    longest = 0
    for i in sorted(range(len(samples)), key=lambda i: len(samples[i].view.starts)):
        for read, own in samples[i].runs():
            longest = max(longest, len(samples[i].view.starts[read]))
            if batch and (len(batch) + 1) * longest > RUN_SENTENCES:
                yield batch
                batch = []
            batch.append((i, read, own))
    if batch:
        yield batch
