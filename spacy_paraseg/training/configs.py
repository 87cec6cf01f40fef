"""The config that `paraseg train` hands to spaCy."""

import configparser
import textwrap
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.util import dict_to_dot, load_config, resolve_dot_names, set_dot_to_object
from thinc.api import Config

from ..models.storage import BUNDLED
from ..pipeline.loading import lean_pipeline, load_trained
from ..pipeline.tokenizer import NAME
from ..settings import MODELS
from ..text.tokens.ginza import require_ginza
from .loop import SCALED_SETTINGS, loop_settings

_PACKAGE = Path(__file__).parent.parent
# The wheel has the configs inside the package, and a checkout beside it.
FOLDER = _PACKAGE / "configs" if (_PACKAGE / "configs").is_dir() else _PACKAGE.parent / "configs"


def make_config(model: str | None, config: str | None, from_scratch: bool, overrides: dict[str, Any]) -> Config:
    """The config for the command's options. In one of our own configs, `fill_loop_settings` must then be called.

    `model` is a kind such as "svm", or a trained pipeline to go on from. `config` is a file, or the name of one of
    ours. `overrides` maps dotted names to values, as for `spacy train`.
    """
    earlier = None if model is None or model in MODELS else load_trained(model)
    kind = find_component(earlier.config)[1] if earlier else model or "maxent"
    file = _find_file(config or (f"{kind}-ginza" if earlier and "parser" in earlier.pipe_names else kind))
    made = _read(file)
    name, configured = find_component(made)
    if any(component.get("source") == "ja_ginza" for component in made["components"].values()):
        require_ginza(f"the config {config}")
    if model and kind != configured:
        raise ValueError(f"the config {config} trains {configured}, and the model is {kind}")
    if "train" not in made.get("paths", ()):
        raise ValueError(f"the config {config} doesn't read paths.train; run it with spacy train")
    initializers = made.setdefault("initialize", {}).setdefault("components", {})
    settings = initializers.pop(name, {})
    if earlier:
        name = _take_pipeline(made, earlier, str(earlier.path))
    start = model if earlier else settings.get("start", BUNDLED)
    initializers[name] = settings | {"start": None if from_scratch else start}
    for setting in overrides:
        _check_override(made, setting)
    if (config is None or file.stem == config) and configured != "bert":
        for setting in SCALED_SETTINGS:
            set_dot_to_object(made, f"training.{setting}", None)
    return Config().from_str(made.to_str(interpolate=False), interpolate=False, overrides=overrides)


def fill_loop_settings(config: Config, *, from_scratch: bool) -> None:
    """Scale the loop to the corpus, in those settings that `make_config` left as None and the user did not override."""
    training = config["training"]
    current = dict_to_dot(training)
    if unset := [setting for setting in SCALED_SETTINGS if current.get(setting, 0) is None]:
        (read,) = resolve_dot_names(config.interpolate(), [training["train_corpus"]])
        values = loop_settings(sum(1 for _ in read(lean_pipeline())), from_scratch, training["max_steps"])
        for setting in unset:
            set_dot_to_object(training, setting, values[setting])


def _take_pipeline(config: Config, earlier: Language, source: str) -> str:
    """Give the config the earlier pipeline's components, all frozen but ours. Returns the name of ours."""
    name, _ = find_component(earlier.config)
    others = [other for other in earlier.component_names if other != name]
    config["components"] = {other: {"source": source} for other in others}
    config["components"][name] = earlier.config.interpolate()["components"][name]
    config["nlp"].update(pipeline=list(earlier.component_names), disabled=list(earlier.disabled))
    config["training"]["frozen_components"] = [other for other in others if other not in earlier.disabled]
    config["initialize"]["vectors"] = source if earlier.vocab.vectors.n_keys else None
    # spaCy's own tokenizer would refuse a long document, and ours gives the same tokens.
    tokenizer = earlier.config["nlp"]["tokenizer"]
    mode = tokenizer.get("split_mode") or "A"
    config["nlp"]["tokenizer"] = (
        tokenizer if tokenizer["@tokenizers"] == NAME else {"@tokenizers": NAME, "split_mode": mode}
    )
    return name


def find_component(config: Config) -> tuple[str, str]:
    """The name and kind of the config's last paragraph component or, if it has none, its last topic component."""
    components = config.get("components", {})
    factories = {name: components.get(name, {}).get("factory") for name in config.get("nlp", {}).get("pipeline", [])}
    ours = [(name, kind) for name in reversed(factories) for kind in MODELS if factories[name] == f"para_{kind}"]
    if not ours:
        raise ValueError("the pipeline has no paragraph component and no topic component")
    return min(ours, key=lambda found: found[1] == "hmm")


def _check_override(config: Config, setting: str) -> None:
    """Refuse a misspelt name in the sections where spaCy would silently add it."""
    section, key, *_ = setting.split(".")
    if section == "components" and key not in config[section]:
        raise ValueError(f"the config has no component {key}, only {', '.join(config[section])}")
    if section in ("paths", "system", "training", "nlp") and key not in config.get(section, ()):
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
