"""The settings that `split`, `load`, the components and the command share."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from numbers import Integral, Real
from typing import Any

MODELS = ("maxent", "svm", "bert", "hmm")
MAX_DOCUMENT_CHARS = 20_000_000
LINE_BREAKS = ("auto", "keep", "ignore")
#: The ways in which para_hmm can find topics.
METHODS = ("default", "cohesion", "texttiling", "repetition", "unigram", "naive", "absent", "poisson", "supervised")


@dataclass(frozen=True, kw_only=True)
class Settings:
    """How a text is divided. An impossible value raises a `ValueError` that names the setting."""

    max_chars: int | None = None
    max_tokens: int | None = None
    #: What counts them: see `token_counter`.
    tokenizer: Any = None
    min_chars: int | None = None
    count: int | None = None
    density: float = 1.0
    line_breaks: str = "auto"

    def __post_init__(self) -> None:
        for name, least in (("max_chars", 1), ("max_tokens", 1), ("min_chars", 0), ("count", 1)):
            value = getattr(self, name)
            if value is not None and not is_whole_number(value, least):
                raise ValueError(f"{name} must be a whole number of {least} or more, not {value!r}")
        if not (_is_number(self.density, Real) and 0 < self.density < math.inf):
            raise ValueError(f"density must be a number above 0, not {self.density!r}")
        if self.line_breaks not in LINE_BREAKS:
            raise ValueError(f"line_breaks must be one of {', '.join(LINE_BREAKS)}, not {self.line_breaks!r}")
        if self.min_chars and self.max_chars and self.min_chars > self.max_chars:
            raise ValueError(f"min_chars ({self.min_chars}) must not be above max_chars ({self.max_chars})")
        if (self.max_tokens is None) != (self.tokenizer is None):
            raise ValueError("max_tokens and tokenizer go together: one is the limit, and the other counts")
        if self.count is not None and self.density != 1:
            raise ValueError("count and density can't be used together")

    @classmethod
    def among(cls, values: Mapping[str, Any]) -> Settings:
        """The settings that are among other values, such as a factory's arguments."""
        return cls(**{field.name: values[field.name] for field in fields(cls)})

    @property
    def limits(self) -> bool:
        return bool(self.max_chars or self.max_tokens)

    @property
    def constrains(self) -> bool:
        """Whether the segments' sizes or number are asked for."""
        return bool(self.limits or self.min_chars or self.count) or self.density != 1

    def overridden(self, **changes: Any) -> Settings:
        """These settings with some changed. A new count or density takes the place of both."""
        if not changes:
            return self
        names = [field.name for field in fields(self)]
        if unknown := changes.keys() - names:
            raise TypeError(f"{unknown.pop()} is not a setting; the settings are {', '.join(names)}")
        reset: dict[str, Any] = {"count": None, "density": 1.0} if changes.keys() & {"count", "density"} else {}
        return replace(self, **reset | changes)


def is_whole_number(value: Any, least: int) -> bool:
    return _is_number(value, Integral) and value >= least


def _is_number(value: object, kind: type) -> bool:
    return isinstance(value, kind) and not isinstance(value, bool)
