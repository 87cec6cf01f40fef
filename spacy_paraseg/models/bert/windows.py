"""The default network: the encoder reads windows of sentences, and two readers go over what it finds in each."""

from collections.abc import Iterator, Sequence

import numpy as np
import torch
from torch import Tensor, nn

from .config import BertConfig
from .encoder import Encoder
from .evidence import Evidence
from .passage import EncoderInput
from .pieces import ABSENT
from .reader import Reader

_WIDTH = 256
_GLANCE_WIDTH = 96
_OPENING_PIECES, _CLOSING_PIECES = 5, 3
_POOLS = 4


class WindowNetwork(nn.Module):
    """`encoder` is the head that reads the encoder alone, and `reader` from it and the linear model's evidence."""

    glance: Tensor

    def __init__(self, encoder: Encoder, settings: BertConfig, evidence: Evidence) -> None:
        super().__init__()
        encoder.check_fits(settings.window_pieces)
        self.window_pieces = settings.window_pieces
        self.encoder, self.evidence = encoder, evidence
        # Windows have no separators, which the encoder was slow to learn from, so a piece is told its place.
        self.places = nn.Parameter(torch.zeros(settings.sentence_pieces, encoder.table.shape[1]))
        self.register_buffer("glance", torch.zeros(len(encoder.table), min(_GLANCE_WIDTH, *encoder.table.shape)))
        self.describe = nn.Linear((_POOLS + 1) * encoder.width, _WIDTH)
        self.encoder_reader = Reader(_WIDTH, dropout=0.05)
        self.take_evidence = nn.Linear(evidence.width + _POOLS * self.glance.shape[1], _WIDTH)
        self.take_encoding = nn.Linear(_WIDTH, _WIDTH, bias=False)
        # The encoder joins a reader that is already trained, and must not upset it.
        nn.init.zeros_(self.take_encoding.weight)
        self.reader = Reader(_WIDTH, dropout=0.25)

    def init_pca_embeddings(self) -> None:
        """The pieces' pretrained vectors along their main axes tell the reader about words that have no cue."""
        centred = self.encoder.table.data - self.encoder.table.data.mean(0)
        axes = torch.linalg.eigh(centred.T @ centred).eigenvectors[:, -self.glance.shape[1] :]
        self.glance = centred @ axes
        self.glance /= 2 * self.glance.std()

    def forward(self, passages: Sequence[EncoderInput], with_encoder: bool = True) -> dict[str, Tensor]:
        """Logits shaped (sentences, 2) for the gap before each."""
        lengths = [len(passage.pieces) for passage in passages]
        pieces = torch.tensor(np.concatenate([p.pieces for p in passages]), device=self.glance.device).long()
        present = pieces != ABSENT
        glanced = _pool(self.glance[pieces], present).flatten(1)
        seen = self.take_evidence(torch.cat([self.evidence([p.evidence for p in passages]), glanced], 1))
        if not with_encoder:
            return {"reader": self.reader(seen, lengths)}
        encoded = self._encode(pieces, present, lengths)
        seen = seen + self.take_encoding(nn.functional.gelu(encoded))
        return {"encoder": self.encoder_reader(encoded, lengths), "reader": self.reader(seen, lengths)}

    def _encode(self, pieces: Tensor, present: Tensor, lengths: list[int]) -> Tensor:
        """Each sentence's vector, from the window in which it follows the sentence before it."""
        edges = [0, *present.sum(1).cumsum(0).tolist()]
        windows = list(find_windows(edges, lengths, self.window_pieces))
        ids, places = pieces[present], self.places[present.nonzero()[:, 1]]
        states = self.encoder([ids[a:b] for a, _, b in windows], [places[a:b] for a, _, b in windows])
        own = torch.cat([row[1 + new - start :] for row, (start, new, _) in zip(states, windows, strict=True)])
        pooled = _pool(own.new_zeros(*present.shape, own.shape[1]).index_put((present,), own), present)
        pooled = nn.functional.layer_norm(pooled, pooled.shape[2:])
        means = pooled[:, -1]
        before = torch.cat([nn.functional.pad(passage[:-1], (0, 0, 1, 0)) for passage in means.split(lengths)])
        return self.describe(torch.cat([pooled.flatten(1), (means * before).tanh()], 1))


def find_windows(edges: list[int], lengths: list[int], size: int) -> Iterator[tuple[int, int, int]]:
    """Where each window starts, where its new sentences start, and where it ends, counted in pieces.

    `edges` bound the sentences of passages that have `lengths`. A window repeats the last sentence of the one
    before it, so that every gap lies inside one.
    """
    new = 0
    for last in np.cumsum(lengths).tolist():
        first = new
        while new < last:
            stop = new + 1
            while stop < last and edges[stop + 1] - edges[first] <= size:
                stop += 1
            yield edges[first], edges[new], edges[stop]
            first, new = stop - 1, stop


def _pool(vectors: Tensor, present: Tensor) -> Tensor:
    """For each sentence, scaled sums of the vectors of its first piece, its opening, its close and all of it."""
    place = torch.arange(present.shape[1], device=present.device).expand_as(present)
    closing = place >= present.sum(1, keepdim=True) - _CLOSING_PIECES
    members = (torch.stack([place == 0, place < _OPENING_PIECES, closing, present], 1) & present[:, None]).float()
    return members / members.sum(2, keepdim=True).sqrt() @ vectors
