"""The component for a model that scores many Docs in one pass."""

from collections.abc import Iterable, Iterator, Sequence

from spacy.tokens import Doc

from ..arrays import Floats
from ..models.sample import Sample
from .component import Segmenter

# A batch closes at this many tokens, so that a stream of long Docs is not held in memory.
_BATCH_TOKENS = 20_000


class BatchSegmenter(Segmenter):
    def scores(self, samples: Sequence[Sample]) -> list[Floats]:
        return self.model.predict(samples)

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        for docs in _batches(stream, batch_size):
            try:
                self.set_annotations(docs, self.predict(docs))
            except Exception:
                # One by one, the error handler hears of the Doc at fault alone, and the others are kept.
                yield from super().pipe(docs)
            else:
                yield from docs


def _batches(stream: Iterable[Doc], size: int) -> Iterator[list[Doc]]:
    docs, tokens = [], 0
    for doc in stream:
        docs.append(doc)
        if (tokens := tokens + len(doc)) >= _BATCH_TOKENS or len(docs) >= size:
            yield docs
            docs, tokens = [], 0
    if docs:
        yield docs
