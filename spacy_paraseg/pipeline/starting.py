"""The model that a component's training starts from."""

from copy import copy
from pathlib import Path
from typing import Any

from ..models.base import FROM_SCRATCH, GapModel
from ..models.bundled import bundled_model, bundled_name
from ..models.storage import BUNDLED
from .component import Segmenter
from .loading import load_trained


def starting_model(
    configured: GapModel[Any], kind: str, start: str | None, adapting: dict[str, float | None]
) -> GapModel[Any]:
    """A model with the settings of `configured`, and the weights that `start` names or none.

    `adapting` has the `epochs` and `learn_rate` of `Segmenter.initialize`.
    """
    if configured.frozen_reason:
        raise ValueError(configured.frozen_reason)
    model = copy(configured)
    model.is_trained, model.threshold_shift, model.started_from = False, 0.0, "nothing"
    if start:
        earlier, name = (bundled_model(kind), bundled_name(kind)) if start == BUNDLED else _trained_model(start, kind)
        if not model.take_weights(earlier):
            raise ValueError(earlier.frozen_reason or f"{name} has other settings, or can't be adapted; {FROM_SCRATCH}")
        model.started_from = f"{name}, which started from {earlier.started_from}" if earlier.started_from else name
    if settings := {name: value for name, value in adapting.items() if value is not None}:
        model.configure_adapting(settings)
    return model


def check_loop_trains(training: dict[str, Any], name: str) -> None:
    """Raise a `ValueError` if a config's [training] would leave the network of the component `name` as it started."""
    idle = {"max_steps = 1": training["max_steps"] == 1, "learn_rate = 0": training["optimizer"].get("learn_rate") == 0}
    if found := [setting for setting, is_set in idle.items() if is_set]:
        raise ValueError(
            f"{name}'s network learns in spaCy's loop, so with {' and '.join(found)} it would learn nothing; "
            "take [training] from a config of this release"
        )


def _trained_model(pipeline: str, kind: str) -> tuple[GapModel[Any], str]:
    """Return the model of a saved pipeline's component of this `kind`, and what to call it in messages."""
    for _, pipe in load_trained(pipeline).pipeline:
        if isinstance(pipe, Segmenter) and pipe.kind == kind:
            return pipe.engine.model, f"the pipeline {Path(pipeline).resolve().name}"
    raise ValueError(f"the pipeline {pipeline!r} has no para_{kind} to start from")
