"""Divide Japanese text into paragraphs and topics."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .analysis.breaks import Break, explain
    from .analysis.models import explain_model
    from .api import load, render, split, split_many
    from .decode.results import Segment

__all__ = ["Break", "Segment", "explain", "explain_model", "load", "render", "split", "split_many"]
_MODULES = {"Break": ".analysis.breaks", "explain": ".analysis.breaks", "explain_model": ".analysis.models"}


def __getattr__(name: str) -> Any:
    # spaCy takes a second to import, which `paraseg --help` should not wait for.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_MODULES.get(name, ".api"), __name__), name)
