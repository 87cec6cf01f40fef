"""GiNZA is installed with this package on Python 3.14, but can't be on 3.15."""

from importlib.util import find_spec


def require_ginza(purpose: str) -> None:
    """Raise an ImportError that names `purpose`, such as "this config", unless GiNZA is installed."""
    if not find_spec("ginza"):
        raise ImportError(f"{purpose} needs GiNZA, which has no build for Python 3.15 yet; use Python 3.14")
