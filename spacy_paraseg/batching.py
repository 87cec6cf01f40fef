"""Grouping a stream into batches."""

from collections.abc import Callable, Iterable, Iterator


def batch_by_size[T](items: Iterable[T], size_of: Callable[[T], int], batch_size: int) -> Iterator[list[T]]:
    """Yield consecutive items, closing each batch as soon as their sizes add up to `batch_size`.

    If the stream raises an error, the items that came before it are yielded first.
    """
    batch: list[T] = []
    size = 0
    try:
        for item in items:
            batch.append(item)
            size += size_of(item)
            if size >= batch_size:
                full, batch, size = batch, [], 0
                yield full
    except Exception:
        if batch:
            yield batch
        raise
    if batch:
        yield batch
