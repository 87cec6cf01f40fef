"""How far training has come: a bar on a terminal, and lines in the log elsewhere."""

import logging
import sys
import time
from collections.abc import Iterable, Iterator, Sized

from tqdm import tqdm

#: As a child of spaCy's logger, it follows `spacy train --verbose`.
logger = logging.getLogger("spacy.paraseg")
_LOG_SECONDS = 10


def progress[Item](items: Iterable[Item], task: str, unit: str) -> Iterator[Item]:
    """Yield the items, and report how many `unit`s of the `task` are done."""
    if sys.stderr and sys.stderr.isatty():
        yield from tqdm(items, task, unit=f" {unit}", leave=False)
        return
    total, logged_at = f" of {len(items)}" if isinstance(items, Sized) else "", time.monotonic()
    for done, item in enumerate(items, 1):
        yield item
        if time.monotonic() - logged_at > _LOG_SECONDS:
            logger.info("%s: %d%s %s", task, done, total, unit)
            logged_at = time.monotonic()
