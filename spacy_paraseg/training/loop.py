"""Settings of spaCy's training loop that depend on the model and on the size of the corpus."""

import math
from collections.abc import Callable

from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.util import registry

from ..models.network.model import NetworkModel
from ..pipeline.component import Segmenter

#: What `loop_settings` chooses.
SCALED_SETTINGS = ("batcher.size", "eval_frequency", "patience", "max_steps")
#: A network with random weights needs far larger steps than a trained one.
FROM_SCRATCH_LEARN_RATE = 0.005

# Each step updates the whole embedding table, so a large corpus is faster in large batches.
_MIN_BATCH, _MAX_BATCH, _STEPS_PER_EPOCH = 4, 32, 100


def loop_settings(examples: int, from_scratch: bool) -> dict[str, int]:
    """A value for each of the `SCALED_SETTINGS` under [training], for a corpus with this many examples.

    The dev text is scored about once an epoch, so that scoring takes less time than learning.
    """
    min_interval, patience, max_evaluations = (25, 4, 30) if from_scratch else (10, 2, 8)
    batch_size = min(max(examples // _STEPS_PER_EPOCH, _MIN_BATCH), _MAX_BATCH)
    interval = max(math.ceil(examples / batch_size), min_interval)
    values = (batch_size, interval, patience * interval, max_evaluations * interval)
    return dict(zip(SCALED_SETTINGS, values, strict=True))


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
