"""Settings of spaCy's training loop that depend on the model and on the size of the corpus."""

import math
import sys
from collections.abc import Callable
from typing import Any

from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.util import registry

from ..models.network.model import NetworkModel
from ..pipeline.component import Segmenter

#: What `loop_settings` chooses.
SCALED_SETTINGS = ("batcher.size", "eval_frequency", "patience", "max_steps", "optimizer.learn_rate")

# Each step updates the whole embedding table, so a large corpus is faster in large batches.
_MIN_BATCH, _MAX_BATCH, _STEPS_PER_EPOCH = 4, 32, 100
# Adapting ends after this many steps, or after two epochs if those are longer.
_MAX_ADAPTING_STEPS = 600
# With a few documents the dev text is too short to show overfitting in time.
_MAX_ADAPTING_EPOCHS = 20
_FROM_SCRATCH_LEARN_RATE = 0.005
# The rate rises from 0. A few documents stop early and change little, and a very different style can still be learned.
_WARMUP = {"@schedules": "warmup_linear.v1", "initial_rate": 0.002, "warmup_steps": 100}


def loop_settings(examples: int, from_scratch: bool, max_steps: int | None = None) -> dict[str, Any]:
    """A value for each of the `SCALED_SETTINGS` under [training], for a corpus with this many examples.

    The dev text is scored about once an epoch, so that scoring takes less time than learning. `max_steps` is the
    user's own, if any, which the learn rate's schedule must span.
    """
    batch_size = min(max(examples // _STEPS_PER_EPOCH, _MIN_BATCH), _MAX_BATCH)
    epoch = math.ceil(examples / batch_size)
    learn_rate: Any
    if from_scratch:
        interval = max(epoch, 25)
        patience, steps, learn_rate = 4 * interval, 30 * interval, _FROM_SCRATCH_LEARN_RATE
    else:
        interval = max(epoch, 10)
        evaluations = min(_MAX_ADAPTING_STEPS, _MAX_ADAPTING_EPOCHS * epoch) // interval
        patience, steps = 2 * interval, interval * min(max(evaluations, 2), 12)
        learn_rate = _WARMUP | {"total_steps": steps if max_steps is None else max_steps or sys.maxsize}
    return dict(zip(SCALED_SETTINGS, (batch_size, interval, patience, steps, learn_rate), strict=True))


@registry.callbacks("spacy_paraseg.skip_idle_steps.v1")
def configure_skip_idle_steps() -> Callable[[Language], Language]:
    """For `after_init` under [initialize]."""
    return skip_idle_steps


def skip_idle_steps(nlp: Language) -> Language:
    """If every model was fitted in `initialize`, shorten the loop to scoring and saving the pipeline once."""
    training = nlp.config["training"]
    # Not nlp.pipeline: spaCy disables sourced components while it initialises the others.
    if not any(_learns_in_loop(pipe) for name, pipe in nlp.components if name not in training["frozen_components"]):
        training.update(max_steps=1, eval_frequency=2)
        training["optimizer"]["learn_rate"] = 0.0
    return nlp


def _learns_in_loop(pipe: object) -> bool:
    if isinstance(pipe, Segmenter):
        return isinstance(pipe.engine.model, NetworkModel)
    return isinstance(pipe, TrainablePipe)
