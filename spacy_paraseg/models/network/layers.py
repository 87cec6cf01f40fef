"""The network's parts, composed from thinc's layers."""

from collections.abc import Callable
from functools import partial
from typing import Any

from thinc.api import (
    Dropout,
    Embed,
    LayerNorm,
    Model,
    Relu,
    chain,
    concatenate,
    expand_window,
    reduce_mean,
    residual,
    uniform_init,
    with_array,
)
from thinc.types import Floats2d, Ragged

from .inputs import BAGS

#: For each bag, the table rows of each sentence; and then the sentences' measures.
Lookups = tuple[Ragged | Floats2d, ...]


def make_embedder(vector_width: int, table_sizes: list[int]) -> Model[Lookups, Floats2d]:
    """For each sentence, the mean embedding of each of its bags, and then its measures."""
    small = partial(uniform_init, lo=-0.02, hi=0.02)
    bags: list[Model] = [
        chain(_select(bag), with_array(Embed(vector_width, rows, initializer=small)), reduce_mean())
        for bag, rows in enumerate(table_sizes)
    ]
    return concatenate(*bags, _select(BAGS))


def make_encoder(input_width: int, width: int, depth: int) -> Model[Ragged, Ragged]:
    """Residual convolutions over the sentences of each passage. Each widens a sentence's view by one each way."""
    blocks: list[Model] = [
        residual(chain(with_array(LayerNorm(width)), Dropout(), expand_window(1), with_array(Relu(width, 3 * width))))
        for _ in range(depth)
    ]
    return chain(with_array(Relu(width, input_width)), *blocks, with_array(LayerNorm(width)))


def _select(index: int) -> Model:
    return Model("select", _select_input, attrs={"index": index})


def _select_input(model: Model, inputs: Lookups, is_train: bool) -> tuple[Any, Callable[[Any], None]]:
    # The inputs are not learned, so no gradient goes to them.
    return inputs[model.attrs["index"]], lambda gradient: None
