"""Fine-tuning."""

import time
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from tqdm import tqdm

from ..progress import logger
from .checkpoint import Checkpoint
from .config import BertConfig
from .passage import EncoderInput

_WARM_UP = 0.05
_TABLE_LEARN_RATE = 0.03
_HEAD_WEIGHT_DECAY, _ENCODER_WEIGHT_DECAY = 0.3, 0.01
# Steps without the encoder are cheap, and take this many times as many sentences.
_READER_BATCHES = 5
_CHECKPOINT_SECONDS = 180
_EXCERPT_SENTENCES = 64


class LabelledInput(NamedTuple):
    passage: EncoderInput
    labels: NDArray[np.bool_]
    #: The chance that an excerpt of it is used in an epoch.
    weight: float


#: Each is a example, and where it starts and stops in that.
Excerpts = list[tuple[LabelledInput, int, int]]


class Step(NamedTuple):
    excerpts: Excerpts
    with_encoder: bool
    #: The share of its phase that is done, halfway through the step.
    progress: float


def focal_loss(logits: Tensor, labels: Tensor, gamma: float) -> Tensor:
    """The sum over gaps. With a `gamma` of 0 it is softmax cross-entropy; above that, easy gaps count for less."""
    cross_entropy = nn.functional.cross_entropy(logits, labels, reduction="none")
    return (cross_entropy * (-torch.expm1(-cross_entropy)).clamp(min=1e-12) ** gamma).sum()


def plan(examples: Sequence[LabelledInput], settings: BertConfig, seed: int) -> list[Step]:
    """A window network's reader first learns without the encoder, which is far quicker. Then all of it learns."""
    random = np.random.default_rng(seed)
    cut, reader_epochs = (_cut_excerpts, settings.reader_epochs) if settings.form == "window" else (_cut_pairs, 0)
    steps = _phase(
        [cut(examples, random) for _ in range(reader_epochs)], settings.batch_sentences * _READER_BATCHES, False
    )
    steps += _phase([cut(examples, random) for _ in range(settings.epochs)], settings.batch_sentences, True)
    if not (steps and steps[-1].with_encoder):
        raise ValueError("too little to learn from: the corpus weights leave no document for an epoch")
    return steps


def learn(network: Any, steps: Sequence[Step], settings: BertConfig, seed: int, checkpoint: Checkpoint) -> None:
    optimizers = _make_optimizers(network)
    done = checkpoint.restore(network, optimizers)
    network.train().encoder.train(settings.encoder_dropout)
    saved_at, recent = time.monotonic(), []
    for step in tqdm(steps[done:], "Training", len(steps), initial=done, disable=None, smoothing=0.05):
        # A resumed run then draws the same dropout as one that was never stopped.
        torch.manual_seed(seed + done)
        _set_learn_rates(optimizers[0], settings, step)
        losses, gaps = _losses(network, step, settings.focal_gamma)
        torch.stack(list(losses.values())).sum().backward()
        nn.utils.clip_grad_norm_(network.encoder.parameters(), 1.0)
        # torch warns of sparse gradients unless it is told whether to check them.
        with torch.sparse.check_sparse_tensor_invariants(False):
            for optimizer in optimizers:
                optimizer.step()
                optimizer.zero_grad()
        done += 1
        recent.append({name: loss.item() / gaps for name, loss in losses.items()})
        if time.monotonic() - saved_at > _CHECKPOINT_SECONDS or done == len(steps):
            checkpoint.save(network, optimizers, done)
            means = (f"{name} {np.mean([r[name] for r in recent if name in r]):.4f}" for name in losses)
            with tqdm.external_write_mode():
                logger.info("Step %d of %d. Loss for each gap: %s", done, len(steps), ", ".join(means))
            saved_at, recent = time.monotonic(), []


def _cut_excerpts(examples: Sequence[LabelledInput], random: np.random.Generator) -> Excerpts:
    """An epoch's excerpts, cut afresh and shuffled."""
    excerpts = []
    for example in examples:
        n, first_cut = len(example.labels), _EXCERPT_SENTENCES // 2 + random.integers(_EXCERPT_SENTENCES)
        cuts = [0, *range(first_cut, n - _EXCERPT_SENTENCES // 4, _EXCERPT_SENTENCES), n]
        excerpts += [(example, start, stop) for start, stop in pairwise(cuts) if random.random() < example.weight]
    return [excerpts[i] for i in random.permutation(len(excerpts))]


def _cut_pairs(examples: Sequence[LabelledInput], random: np.random.Generator) -> Excerpts:
    """An epoch's gaps in random order, each with its two sentences."""
    gaps = [(example, gap - 1, gap + 1) for example in examples for gap in range(1, len(example.labels))]
    return [gaps[i] for i in random.permutation(len(gaps)) if random.random() < gaps[i][0].weight]


def _phase(epochs: Sequence[Excerpts], sentences: int, with_encoder: bool) -> list[Step]:
    batches = [batch for excerpts in epochs for batch in _batches(excerpts, sentences)]
    return [Step(batch, with_encoder, (i + 0.5) / len(batches)) for i, batch in enumerate(batches)]


def _batches(excerpts: Excerpts, sentences: int) -> Iterator[Excerpts]:
    batch, size = [], 0
    for example, start, stop in excerpts:
        batch.append((example, start, stop))
        if (size := size + stop - start) >= sentences:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _losses(network: Any, step: Step, gamma: float) -> tuple[dict[str, Tensor], int]:
    passages = [example.passage.part(start, stop) for example, start, stop in step.excerpts]
    logits_by_head = network(passages) if step.with_encoder else network(passages, with_encoder=False)
    # An excerpt's first sentence has nothing before it to go by.
    known = np.concatenate([np.arange(stop - start) > 0 for _, start, stop in step.excerpts])
    labels = np.concatenate([example.labels[start:stop] for example, start, stop in step.excerpts])[known]
    targets = torch.tensor(labels, dtype=torch.int64, device=network.encoder.table.device)
    return {name: focal_loss(logits[known], targets, gamma) for name, logits in logits_by_head.items()}, len(labels)


def _make_optimizers(network: nn.Module) -> list[torch.optim.Optimizer]:
    groups: dict[str, list[Tensor]] = {"encoder": [], "head": [], "evidence": []}
    for name, parameter in network.named_parameters():
        owner = name.partition(".")[0]
        groups.get("encoder" if owner == "places" else owner, groups["head"]).append(parameter)
    dense = [
        {"params": groups["encoder"], "weight_decay": _ENCODER_WEIGHT_DECAY, "betas": (0.9, 0.98)},
        {"params": groups["head"], "weight_decay": _HEAD_WEIGHT_DECAY},
    ]
    optimizers: list[torch.optim.Optimizer] = [torch.optim.AdamW(dense, fused=True)]
    if groups["evidence"]:
        # Adagrad for the cues' table, since a step touches few of its rows.
        optimizers.append(torch.optim.Adagrad(groups["evidence"], _TABLE_LEARN_RATE, initial_accumulator_value=1))
    return optimizers


def _set_learn_rates(optimizer: torch.optim.Optimizer, settings: BertConfig, step: Step) -> None:
    """Each phase warms up and then falls to 0. The reader's larger batches bear a higher rate."""
    share = min(step.progress / _WARM_UP, (1 - step.progress) / (1 - _WARM_UP))
    encoder, head = optimizer.param_groups
    encoder["lr"] = settings.learn_rate * share
    head["lr"] = settings.head_learn_rate * share * (1 if step.with_encoder else _READER_BATCHES**0.75)
