"""The network's weights, and its forward and backward passes over a batch of passages."""

import zlib
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from typing import Any, Self

import numpy as np
from spacy.util import registry
from thinc.api import Linear, Model, NumpyOps, Optimizer, chain, noop, set_dropout_rate, with_array, zero_init
from thinc.types import Ragged

from ...arrays import Floats, Matrix, split_rows
from ..base import Saveable, State
from ..features.measures import MEASURES
from ..features.shifts import SHIFT_MEASURES
from ..passages import Passage
from .inputs import BAGS, SentenceInputs
from .layers import Lookups, make_embedder, make_encoder
from .vocabulary import MAX_ROWS, Vocabulary

NAME = "spacy_paraseg.SentenceNetwork.v1"
#: The columns of the output. The paragraph head has a logistic and an SVM output, and the other heads one each.
PARAGRAPH, SVM_MARGIN, SECTION, DOCUMENT = range(4)
# NumPy's BLAS is about three times as fast as the BLIS that thinc brings.
_OPS = NumpyOps(use_blis=False)


@dataclass(frozen=True, kw_only=True)
class NetworkConfig:
    """docs/models.md describes each setting."""

    width: int
    depth: int
    topic_depth: int
    vector_width: int
    rows: int
    min_documents: int
    word_dropout: float

    def __post_init__(self) -> None:
        for name in ("width", "depth", "topic_depth", "vector_width", "min_documents"):
            if getattr(self, name) < 1:
                raise ValueError(f"{name} must be 1 or more, not {getattr(self, name)}")
        if not (0 <= self.word_dropout < 1 and 0 <= self.rows <= MAX_ROWS):
            raise ValueError(f"word_dropout must be from 0 to under 1, and rows from 0 to {MAX_ROWS:,}")

    @property
    def shape(self) -> tuple[int, ...]:
        """The settings that trained weights must share."""
        return self.width, self.depth, self.topic_depth, self.vector_width


@registry.architectures(NAME)
def make_network(
    width: int = 64,
    depth: int = 4,
    topic_depth: int = 3,
    vector_width: int = 32,
    rows: int = 60_000,
    min_documents: int = 3,
    word_dropout: float = 0.5,
) -> SentenceNetwork:
    """An untrained network."""
    return SentenceNetwork(NetworkConfig(**locals()), Vocabulary.empty())


class SentenceNetwork(Saveable, name="sentence network"):
    """embedder → encoder → paragraph head. The topic heads read the encoder's output and the `Shifts` measures."""

    def __init__(self, config: NetworkConfig, vocabulary: Vocabulary) -> None:
        """The weights are not allocated until `initialize` or `from_state`."""
        width = config.width
        self.config, self.vocabulary = config, vocabulary
        self.embedder = make_embedder(config.vector_width, [len(keys) + 1 for keys in vocabulary.keys])
        self.encoder = make_encoder(BAGS * config.vector_width + MEASURES, width, config.depth)
        self.paragraph_head: Model = Linear(2, width, init_W=zero_init)
        self.topic_heads: Model = chain(
            make_encoder(width + SHIFT_MEASURES, width, config.topic_depth),
            with_array(Linear(2, width, init_W=zero_init)),
        )
        #: Holds all the parts, for an optimizer to walk.
        self.layers: Model = noop(self.embedder, self.encoder, self.paragraph_head, self.topic_heads)
        for layer in self.layers.walk():
            layer.ops = _OPS
        # Networks with the same checksum share their work on a view. Training sets it to None.
        self._checksum: int | None = None

    def initialize(self) -> None:
        """Draw random weights from NumPy's global generator, which spaCy seeds from the config."""
        for layer in self.layers.walk():
            if layer.param_names:
                layer.initialize()

    def with_vocabulary(self, vocabulary: Vocabulary) -> Self:
        """A copy for a vocabulary that extends this one's. A new key starts with the embedding of the unknown ones."""
        state = self.to_state() | {"vocabulary": vocabulary.keys}
        for index, keys in enumerate(vocabulary.keys):
            table = state["weights"][index]
            state["weights"][index] = np.concatenate([table, table[:1].repeat(len(keys) + 1 - len(table), axis=0)])
        return self.from_state(state)

    def embed(self, inputs: SentenceInputs) -> Floats:
        """The encoder's input, shaped (sentences, BAGS * vector_width + MEASURES)."""
        # In single precision, BLAS gives a row other last digits in another batch or with more threads.
        return np.asarray(self.embedder.predict(self._lookups(inputs, 0.0)), np.float64)

    def item_embeddings(self, inputs: SentenceInputs) -> list[Matrix]:
        """For each bag, the embedding of each of its cues or words, shaped (items, vector_width)."""
        tables = self.to_state()["weights"]
        return [tables[bag][self.vocabulary.rows(keys, bag)] for bag, (keys, _) in enumerate(inputs.bags())]

    def encode(self, passages: Sequence[Passage]) -> Matrix:
        """The features of the gap before each sentence, shaped (sentences, width)."""
        keys = [(self._checksum, passage.sentences.start, passage.sentences.stop) for passage in passages]
        caches = [passage.view.cache if self._checksum is not None else None for passage in passages]
        cached = [cache[key] for cache, key in zip(caches, keys, strict=True) if cache and key in cache]
        if len(cached) == len(passages):
            return np.concatenate(cached)
        inputs = SentenceInputs.of(passages)
        features = self.encode_inputs(inputs)
        for cache, key, own in zip(caches, keys, split_rows(features, inputs.lengths), strict=True):
            if cache is not None:
                cache[key] = own
        return features

    def encode_inputs(self, inputs: SentenceInputs) -> Matrix:
        encoded = self.encoder.predict(_ragged(self.embed(inputs), inputs.lengths))
        return np.asarray(encoded.data, np.float32)

    def outputs(self, features: Matrix, lengths: Any = None, shifts: Matrix | None = None) -> Floats:
        """The paragraph head's two columns and, given the passages' `lengths` and `shifts`, those of the others."""
        paragraph: Floats = self.paragraph_head.predict(features.astype(np.float64))
        if shifts is None:
            return paragraph
        rows = np.concatenate([features, shifts], axis=1, dtype=np.float64)
        return np.concatenate([paragraph, self.topic_heads.predict(_ragged(rows, lengths)).data], axis=1)

    def topic_logits(self, passages: Sequence[Passage], shifts: Matrix) -> Floats:
        """Shaped (sentences, 3): the log-odds of a paragraph and, given one, of a section and of a new document."""
        lengths = np.array([len(passage.starts) for passage in passages])
        return self.outputs(self.encode(passages), lengths, shifts)[:, [PARAGRAPH, SECTION, DOCUMENT]]

    def features(self, passages: Sequence[Passage]) -> Floats:
        """`encode`, with rows of unit length, which suit a classifier's C and kernel."""
        features = self.encode(passages).astype(np.float64)
        return features / np.linalg.norm(features, axis=1, keepdims=True).clip(1e-9)

    def begin_update(
        self, inputs: SentenceInputs, shifts: Matrix | None, dropout: float
    ) -> tuple[Matrix, Callable[[Matrix], None]]:
        """The `outputs` in training, and a callback that takes their gradient and passes it to thinc's layers."""
        set_dropout_rate(self.layers, dropout)
        lengths = inputs.lengths
        rows, finish_embedder = self.embedder.begin_update(self._lookups(inputs, self.config.word_dropout))
        features, finish_encoder = self.encoder.begin_update(_ragged(rows, lengths))
        outputs, finish_paragraph_head = self.paragraph_head.begin_update(features.data)
        if shifts is not None:
            joined = np.concatenate([features.data, shifts], axis=1, dtype=np.float32)
            topic_outputs, finish_topic_heads = self.topic_heads.begin_update(_ragged(joined, lengths))
            outputs = np.concatenate([outputs, topic_outputs.data], axis=1)

        def finish(gradient: Matrix) -> None:
            d_features = finish_paragraph_head(gradient[:, :SECTION])
            if shifts is not None:
                d_features += finish_topic_heads(_ragged(gradient[:, SECTION:], lengths)).data[:, : self.config.width]
            finish_embedder(finish_encoder(_ragged(d_features, lengths)).data)

        return outputs, finish

    def finish_update(self, optimizer: Optimizer) -> None:
        """Apply the gradients."""
        self._checksum = None
        self.layers.finish_update(optimizer)

    def to_state(self) -> State:
        weights = [layer.get_param(name) for layer, name in self._parameters()]
        return {"config": asdict(self.config), "vocabulary": self.vocabulary.keys, "weights": weights}

    @classmethod
    def from_state(cls, state: State) -> Self:
        network = cls(NetworkConfig(**state["config"]), Vocabulary(state["vocabulary"]))
        checksum = 0
        for (layer, name), saved in zip(network._parameters(), state["weights"], strict=True):
            layer.set_param(name, weights := np.array(saved, np.float32, order="C"))
            checksum = zlib.crc32(weights, checksum)
        network._checksum = checksum
        return network

    def with_config(self, config: NetworkConfig) -> Self:
        """A copy with other settings of the same `shape`."""
        return self.from_state(self.to_state() | {"config": asdict(config)})

    def _parameters(self) -> list[tuple[Model, str]]:
        """In the order in which they are saved, which starts with the embedding tables."""
        return [(layer, name) for layer in self.layers.walk(order="dfs_pre") for name in layer.param_names]

    def _lookups(self, inputs: SentenceInputs, word_dropout: float) -> Lookups:
        bags = []
        for bag, (keys, counts) in enumerate(inputs.bags()):
            if word_dropout:
                is_kept = np.random.random(len(keys)) >= word_dropout
                sentences = np.arange(len(counts)).repeat(counts)
                keys, counts = keys[is_kept], np.bincount(sentences[is_kept], minlength=len(counts))
            if not len(keys):
                # A Ragged with no items forgets its width.
                keys, counts = np.zeros(1, np.uint32), np.arange(len(counts)) == 0
            bags.append(_ragged(self.vocabulary.rows(keys, bag), counts))
        measures: Any = inputs.measures.astype(np.float32, copy=False)
        return *bags, measures


def _ragged(rows: Any, lengths: Any) -> Ragged:
    return Ragged(rows, lengths.astype(np.int32))
