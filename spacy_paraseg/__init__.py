"""Divide Japanese text into paragraphs and topics."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .api import load, split
    from .decode.results import Segment

__all__ = ["Segment", "load", "split"]


def __getattr__(name: str) -> Any:
    # spaCy takes a second to import, which `paraseg --help` should not wait for.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from . import api

    return getattr(api, name)
