"""Layers that read sentence vectors in order, and class the gap before each sentence."""

import torch
from torch import Tensor, nn
from torch.nn.functional import dropout, gelu, layer_norm, pad, scaled_dot_product_attention

_WIDTH = 128
_HEAD_WIDTH = 16
# Each attention head starts out this much less interested in a sentence for each step of distance.
_FADING = (0.5, 0.2, 0.05, 0.02)
_REACH = 32


class Reader(nn.Module):
    """A look at both neighbours, an LSTM each way, and attention to the sentences within reach."""

    def __init__(self, inputs: int, dropout: float) -> None:
        super().__init__()
        self.dropout = dropout
        self.narrow = nn.Linear(inputs, _WIDTH)
        self.neighbours = nn.Linear(3 * _WIDTH, _WIDTH)
        self.onward, self.backward = (nn.LSTM(_WIDTH, _WIDTH // 2, batch_first=True) for _ in range(2))
        self.asking = nn.Linear(_WIDTH, 3 * len(_FADING) * _HEAD_WIDTH)
        self.nearness = nn.Parameter(-torch.tensor(_FADING)[:, None] * torch.arange(-_REACH, _REACH + 1).abs())
        self.answering = nn.Linear(len(_FADING) * _HEAD_WIDTH, _WIDTH)
        self.output = nn.Sequential(nn.Linear(_WIDTH, _WIDTH), nn.GELU(), nn.Linear(_WIDTH, 2))

    def forward(self, vectors: Tensor, lengths: list[int]) -> Tensor:
        """Logits shaped (sentences, 2). No passage sees another."""
        counts = torch.tensor(lengths, device=vectors.device)[:, None]
        places = torch.arange(max(lengths), device=vectors.device)
        present = places < counts

        def padded(rows: Tensor) -> Tensor:
            return rows.new_zeros(*present.shape, rows.shape[1]).index_put((present,), rows)

        def prepared(rows: Tensor) -> Tensor:
            return dropout(layer_norm(rows, (_WIDTH,)), self.dropout, self.training)

        state = layer_norm(self.narrow(gelu(vectors)), (_WIDTH,))
        around = pad(padded(prepared(state)), (0, 0, 1, 1))
        trios = [around[:, shift : shift + len(places)][present] for shift in range(3)]
        state = state + gelu(self.neighbours(torch.cat(trios, 1)))

        # A packed sequence would do the reversing, but is several times slower on a CPU.
        mirror = (counts.cumsum(0) - 1 - places)[present]
        read = prepared(state)
        onward, backward = self.onward(padded(read))[0], self.backward(padded(read[mirror]))[0]
        state = state + torch.cat([onward[present], backward[present][mirror]], 1)

        asked = padded(self.asking(prepared(state))).unflatten(2, (3, len(_FADING), _HEAD_WIDTH))
        distance = places - places[:, None]
        hidden = (distance.abs() > _REACH) | ~present[:, None, None]
        bias = self.nearness[:, distance.clamp(-_REACH, _REACH) + _REACH] - 1e4 * hidden
        queries, keys, values = asked.permute(2, 0, 3, 1, 4)
        heard = scaled_dot_product_attention(queries, keys, values, bias)
        state = state + self.answering(heard.transpose(1, 2)[present].flatten(1))
        return self.output(layer_norm(state, (_WIDTH,)))
