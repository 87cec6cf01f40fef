"""The network's weights, and its forward and backward passes over a batch of passages."""

import zlib
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from typing import Any, Self

import numpy as np
from spacy.util import registry
from thinc.api import Linear, Model, NumpyOps, Optimizer, noop, set_dropout_rate, zero_init
from thinc.types import Ragged

from ...arrays import Floats, Matrix, split_rows
from ..base import Saveable, State
from ..features.lexicon import VECTOR_WIDTH, Lexicon
from ..features.measures import MEASURES
from ..features.shifts import SHIFT_MEASURES, Shifts
from ..features.terms import Terms
from ..passages import Passage
from .inputs import BAGS, SentenceInputs
from .layers import Lookups, make_embedder, make_encoder
from .vocabulary import MAX_ROWS, Vocabulary

NAME = "spacy_paraseg.SentenceNetwork.v1"
#: The columns of the output. The paragraph head has a logistic and an SVM output, and the other heads one each.
OUTPUTS = 4
PARAGRAPH, SVM_MARGIN, SECTION, DOCUMENT = range(OUTPUTS)
# NumPy's BLAS is about three times as fast as the BLIS that thinc brings.
_OPS = NumpyOps(use_blis=False)


@dataclass(frozen=True, kw_only=True)
class NetworkConfig:
    """docs/models.md describes each setting."""

    width: int
    depth: int
    vector_width: int
    rows: int
    min_documents: int
    word_dropout: float
    word_vectors: bool

    def __post_init__(self) -> None:
        for name in ("width", "depth", "vector_width", "min_documents"):
            if getattr(self, name) < 1:
                raise ValueError(f"{name} must be 1 or more, not {getattr(self, name)}")
        if not (0 <= self.word_dropout < 1 and 0 <= self.rows <= MAX_ROWS):
            raise ValueError(f"word_dropout must be from 0 to under 1, and rows from 0 to {MAX_ROWS:,}")

    @property
    def shape(self) -> tuple[int, ...]:
        """The settings that trained weights must share."""
        return self.width, self.depth, self.vector_width, self.word_vectors


@registry.architectures(NAME)
def make_network(
    width: int = 96,
    depth: int = 4,
    vector_width: int = 32,
    rows: int = 100_000,
    min_documents: int = 3,
    word_dropout: float = 0.5,
    word_vectors: bool = True,
) -> SentenceNetwork:
    """An untrained network."""
    return SentenceNetwork(NetworkConfig(**locals()), Vocabulary.empty(), None)


class SentenceNetwork(Saveable, name="sentence network"):
    """Embeds each sentence, encodes it among its neighbours, and gives `OUTPUTS` scores for the gap before it."""

    def __init__(self, config: NetworkConfig, vocabulary: Vocabulary, lexicon: Lexicon | None) -> None:
        """The weights are not allocated until `initialize` or `from_state`. The lexicon is for `word_vectors`."""
        self.config, self.vocabulary, self.lexicon = config, vocabulary, lexicon
        dense_inputs = MEASURES + (SHIFT_MEASURES + VECTOR_WIDTH if config.word_vectors else 0)
        self.embedder = make_embedder(config.vector_width, [len(keys) + 1 for keys in vocabulary.keys])
        self.encoder = make_encoder(BAGS * config.vector_width + dense_inputs, config.width, config.depth)
        self.heads: Model = Linear(OUTPUTS, config.width, init_W=zero_init)
        #: Holds all the parts, for an optimizer to walk.
        self.layers: Model = noop(self.embedder, self.encoder, self.heads)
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

    def read(self, passages: Sequence[Passage], shifts: Shifts | None = None) -> SentenceInputs:
        """The passages' inputs. `shifts` saves working those out again."""
        if shifts is None and self.lexicon is not None:
            shifts = Shifts(Terms(passages), self.lexicon)
        return SentenceInputs.of(passages, shifts)

    def embed(self, inputs: SentenceInputs) -> Floats:
        """The encoder's input, shaped (sentences, BAGS * vector_width + measures)."""
        # In single precision, BLAS gives a row other last digits in another batch or with more threads.
        return np.asarray(self.embedder.predict(self._lookups(inputs, 0.0)), np.float64)

    def item_embeddings(self, inputs: SentenceInputs) -> list[Matrix]:
        """For each bag, the embedding of each of its cues or words, shaped (items, vector_width)."""
        tables = self.to_state()["weights"]
        return [tables[bag][self.vocabulary.rows(keys, bag)] for bag, (keys, _) in enumerate(inputs.bags())]

    def encode(self, passages: Sequence[Passage], shifts: Shifts | None = None) -> Matrix:
        """The features of the gap before each sentence, shaped (sentences, width)."""
        keys = [(self._checksum, passage.sentences.start, passage.sentences.stop) for passage in passages]
        caches = [passage.view.cache if self._checksum is not None else None for passage in passages]
        cached = [cache[key] for cache, key in zip(caches, keys, strict=True) if cache and key in cache]
        if len(cached) == len(passages):
            return np.concatenate(cached)
        inputs = self.read(passages, shifts)
        features = self.encode_inputs(inputs)
        for cache, key, own in zip(caches, keys, split_rows(features, inputs.lengths), strict=True):
            if cache is not None:
                # A slice would keep the whole batch in memory for as long as this one Doc.
                cache[key] = own.copy()
        return features

    def encode_inputs(self, inputs: SentenceInputs) -> Matrix:
        """As `encode`, from inputs that are already read, and with no cache."""
        encoded = self.encoder.predict(_ragged(self.embed(inputs), inputs.lengths))
        return np.asarray(encoded.data, np.float32)

    def outputs(self, features: Matrix) -> Floats:
        """Shaped (sentences, OUTPUTS). Those for a section and a document are the log-odds given a paragraph break."""
        outputs: Floats = self.heads.predict(features.astype(np.float64))
        return outputs

    def topic_logits(self, passages: Sequence[Passage], shifts: Shifts) -> Floats:
        """The `outputs` for a paragraph, a section and a new document."""
        return self.outputs(self.encode(passages, shifts))[:, [PARAGRAPH, SECTION, DOCUMENT]]

    def features(self, passages: Sequence[Passage]) -> Floats:
        """`encode`, with rows of unit length, which suit a classifier's C and kernel."""
        features = self.encode(passages).astype(np.float64)
        return features / np.linalg.norm(features, axis=1, keepdims=True).clip(1e-9)

    def begin_update(self, inputs: SentenceInputs, dropout: float) -> tuple[Matrix, Callable[[Matrix], None]]:
        """The `outputs` in training, and a callback that takes their gradient and passes it to thinc's layers."""
        set_dropout_rate(self.layers, dropout)
        rows, finish_embedder = self.embedder.begin_update(self._lookups(inputs, self.config.word_dropout))
        features, finish_encoder = self.encoder.begin_update(_ragged(rows, inputs.lengths))
        outputs, finish_heads = self.heads.begin_update(features.data)

        def finish(gradient: Matrix) -> None:
            d_rows: Any = finish_encoder(_ragged(finish_heads(gradient), inputs.lengths)).data
            finish_embedder(d_rows)

        return outputs, finish

    def finish_update(self, optimizer: Optimizer) -> None:
        """Apply the gradients."""
        self._checksum = None
        self.layers.finish_update(optimizer)

    def to_state(self) -> State:
        weights = [layer.get_param(name) for layer, name in self._parameters()]
        lexicon = self.lexicon._asdict() if self.lexicon else None
        return {
            "config": asdict(self.config),
            "vocabulary": self.vocabulary.keys,
            "lexicon": lexicon,
            "weights": weights,
        }

    @classmethod
    def from_state(cls, state: State) -> Self:
        lexicon = state["lexicon"] and Lexicon(**state["lexicon"])
        network = cls(NetworkConfig(**state["config"]), Vocabulary(state["vocabulary"]), lexicon)
        checksum = 0
        for (layer, name), saved in zip(network._parameters(), state["weights"], strict=True):
            weights: Any = np.array(saved, np.float32, order="C")
            layer.set_param(name, weights)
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
                keys, counts = np.zeros(1, np.uint32), np.bincount([0], minlength=len(counts))
            bags.append(_ragged(self.vocabulary.rows(keys, bag), counts))
        measures: Any = inputs.measures.astype(np.float32, copy=False)
        return *bags, measures


def _ragged(rows: Any, lengths: Any) -> Ragged:
    return Ragged(rows, lengths.astype(np.int32))
