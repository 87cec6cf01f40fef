"""The config that `paraseg train` hands to spaCy."""

import configparser
import textwrap
from pathlib import Path
from typing import Any

from spacy.util import load_config
from thinc.api import Config

from ..models.storage import BUNDLED
from ..pipeline.loading import load_trained
from ..settings import MODELS

_PACKAGE = Path(__file__).parent.parent
# The wheel has the configs inside the package, and a checkout beside it.
FOLDER = _PACKAGE / "configs" if (_PACKAGE / "configs").is_dir() else _PACKAGE.parent / "configs"


def make_config(model: str | None, config: str | None, from_scratch: bool, overrides: dict[str, Any]) -> Config:
    """`model` is a kind, or a trained pipeline to go on from. `config` is a file, or the name of one of ours."""
    earlier = None if model is None or model in MODELS else load_trained(model).config.interpolate()
    kind = find_component(earlier)[1] if earlier else model
    made = _read(_find_file(config or kind or "maxent"))
    name, configured = find_component(made)
    if kind not in (None, configured):
        raise ValueError(f"the config {config} trains {configured}, and the model is {kind}")
    settings = made.setdefault("initialize", {}).setdefault("components", {}).setdefault(name, {})
    if earlier:
        made["components"][name] = earlier["components"][find_component(earlier)[0]]
    settings["start"] = None if from_scratch else model if earlier else settings.get("start", BUNDLED)
    for setting in overrides:
        _check_override(made, setting)
    return Config().from_str(made.to_str(interpolate=False), interpolate=False, overrides=overrides)


def find_component(config: Config) -> tuple[str, str]:
    """The name and kind of the config's last paragraph component or, if it has none, its last topic component."""
    components = config.get("components", {})
    factories = {name: components.get(name, {}).get("factory") for name in config.get("nlp", {}).get("pipeline", [])}
    ours = [(name, kind) for name in reversed(factories) for kind in MODELS if factories[name] == f"para_{kind}"]
    if not ours:
        raise ValueError("the pipeline has no paragraph component and no topic component")
    return min(ours, key=lambda found: found[1] == "hmm")


def _check_override(config: Config, setting: str) -> None:
    """spaCy checks the settings of components and readers, and would let a slip in these sections pass."""
    section, _, key = setting.partition(".")
    if section in ("paths", "system", "training", "nlp") and (key := key.partition(".")[0]) not in config.get(
        section, ()
    ):
        raise ValueError(f"the config has no setting {section}.{key}")


def _read(file: Path) -> Config:
    try:
        return load_config(file)
    except (ValueError, configparser.Error) as error:
        raise ValueError(f"{file}: {textwrap.shorten(str(error), 300)}") from error


def _find_file(config: str) -> Path:
    ours = {file.stem: file for file in sorted(FOLDER.glob("*.cfg"))}
    if config not in ours and not Path(config).is_file():
        raise FileNotFoundError(f"the config {config!r} is not a file, or one of {', '.join(ours)}")
    return ours.get(config, Path(config))
