"""Residual convolutions over runs of sentences. They never look from one run into another.

Built from thinc's layers, this took half of a short text's time in call overhead alone.
"""

import math
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

import numpy as np

from ...arrays import Ints
from .inputs import Matrix

Weights = Mapping[str, Matrix]

_STRIDES = (1, 1, 2, 4)
#: This level also sees the mean over many sentences each way, which tells it the text's style.
_STYLE_LEVEL, _STYLE_RADIUS = 2, 32
# OpenBLAS starts threads only for more multiplications than this.
_ONE_THREAD_PRODUCTS, _TILE_WIDTH = 1 << 18, 16


def weight_names(depth: int) -> list[str]:
    return [f"{kind}{level}" for level in range(depth + 1) for kind in "Wb"]


def reach(depth: int) -> int:
    """A sentence's features depend on none that is further away than this."""
    return sum(_STYLE_RADIUS if level == _STYLE_LEVEL else _stride(level) for level in range(1, depth + 1))


def initial_weights(inputs: int, width: int, depth: int, random: np.random.Generator) -> dict[str, Matrix]:
    weights = {}
    for level in range(depth + 1):
        fan_in = width * (4 if level == _STYLE_LEVEL else 3) if level else inputs
        weights[f"W{level}"] = (random.uniform(-1, 1, (fan_in, width)) * fan_in**-0.5).astype(np.float32)
        weights[f"b{level}"] = np.zeros(width, np.float32)
    return weights


def encode(
    weights: Weights, inputs: Matrix, run_lengths: Ints, dropout: Callable[[Matrix], Matrix] | None = None
) -> tuple[Matrix, Callable[[Matrix], tuple[Matrix, Weights]]]:
    """Features shaped (sentences, width), and a function from their gradient to the inputs' and the weights'."""
    runs = _Runs(run_lengths)
    state = _layer(weights, 0, inputs)
    first, trace = state, []
    for level in range(1, len(weights) // 2):
        normal, backprop_normal = _normalise(state)
        kept = dropout(normal) if dropout else np.float32(1)
        window = runs.window(normal * kept if dropout else normal, level)
        change = _layer(weights, level, window)
        state = state + change
        trace.append((level, backprop_normal, kept, window, change))
    output, backprop_output = _normalise(state)

    def backprop(d_output: Matrix) -> tuple[Matrix, Weights]:
        gradients = {}

        def through(level: int, layer_input: Matrix, d_layer: Matrix) -> Matrix:
            gradients[f"W{level}"], gradients[f"b{level}"] = layer_input.T @ d_layer, d_layer.sum(axis=0)
            return d_layer @ weights[f"W{level}"].T

        d_state = backprop_output(d_output)
        for level, backprop_normal, kept, window, change in reversed(trace):
            d_state += backprop_normal(
                runs.backprop_window(through(level, window, d_state * (change > 0)), level) * kept
            )
        return through(0, inputs, d_state * (first > 0)), gradients

    return output, backprop


def _layer(weights: Weights, level: int, rows: Matrix) -> Matrix:
    product = _multiply(rows, weights[f"W{level}"])
    product += weights[f"b{level}"]
    return np.maximum(product, 0, out=product)


def _multiply(rows: Matrix, matrix: Matrix) -> Matrix:
    """A product's last bits depend on the number of threads, and scores must not. So BLAS gets it in small tiles."""
    (count, inner), width = rows.shape, math.gcd(matrix.shape[1], _TILE_WIDTH)
    height = max(1, min(count, _ONE_THREAD_PRODUCTS // (inner * width)))
    product, whole = np.empty((count, matrix.shape[1]), rows.dtype), count - count % height
    strips = matrix.reshape(inner, -1, width).transpose(1, 0, 2)
    for part, size in ((slice(whole), height), (slice(whole, count), count - whole)):
        if size:
            tiles = product[part].reshape(-1, size, len(strips), width).transpose(0, 2, 1, 3)
            np.matmul(rows[part].reshape(-1, 1, size, inner), strips, out=tiles)
    return product


@cache
def _averaging(width: int, dtype: np.dtype[Any]) -> Matrix:
    return np.full((width, 1), 1 / width, dtype)


def _normalise(state: Matrix) -> tuple[Matrix, Callable[[Matrix], Matrix]]:
    """Give each row a mean of 0 and a variance of 1."""
    average = _averaging(state.shape[1], state.dtype)
    centred = state - state @ average
    scale = ((centred * centred) @ average + 1e-5) ** -0.5
    normal = centred * scale
    return normal, lambda d: (d - d @ average - normal * ((d * normal) @ average)) * scale


def _stride(level: int) -> int:
    return _STRIDES[(level - 1) % len(_STRIDES)]


class _Runs:
    def __init__(self, lengths: Ints) -> None:
        self.is_one = len(lengths) == 1
        self.ends = lengths.cumsum().repeat(lengths)
        self.starts = self.ends - lengths.repeat(lengths)
        self.index = np.arange(len(self.ends))
        self.low = np.maximum(self.index - _STYLE_RADIUS, self.starts)
        self.high = np.minimum(self.index + _STYLE_RADIUS + 1, self.ends)
        self.sizes = (self.high - self.low)[:, None].astype(np.float32)

    def window(self, rows: Matrix, level: int) -> Matrix:
        """Each row, beside the rows one stride before and after it."""
        stride = _stride(level)
        window = np.zeros((len(rows), 4 if level == _STYLE_LEVEL else 3, rows.shape[1]), rows.dtype)
        window[:, 0] = rows
        window[stride:, 1], window[:-stride, 2] = rows[:-stride], rows[stride:]
        if not self.is_one:
            window[stride:, 1] *= (linked := self._links(stride))
            window[:-stride, 2] *= linked
        if level == _STYLE_LEVEL:
            window[:, 3] = self._wide_sums(rows) / self.sizes
        return window.reshape(len(rows), -1)

    def backprop_window(self, d_window: Matrix, level: int) -> Matrix:
        linked = self._links(stride := _stride(level))
        parts = d_window.reshape(len(d_window), 4 if level == _STYLE_LEVEL else 3, -1)
        d_rows = (
            parts[:, 0] + self._wide_sums(parts[:, 3] / self.sizes) if level == _STYLE_LEVEL else parts[:, 0].copy()
        )
        d_rows[:-stride] += parts[stride:, 1] * linked
        d_rows[stride:] += parts[:-stride, 2] * linked
        return d_rows

    def _links(self, stride: int) -> Matrix:
        return (self.index[stride:] < self.ends[:-stride])[:, None].astype(np.float32)

    def _wide_sums(self, rows: Matrix) -> Matrix:
        totals = np.zeros((len(rows) + 1, rows.shape[1]), rows.dtype)
        rows.cumsum(axis=0, out=totals[1:])
        return totals[self.high] - totals[self.low]
