"""The components' names and default configs."""

from collections.abc import Callable
from dataclasses import asdict
from importlib.metadata import version
from typing import Any

from spacy.language import Language

from ..decode.segments import Prior
from ..decode.topics import TOPIC_PRIOR
from ..engine import Engine
from ..models.architectures import DEFAULT_MODELS
from ..models.base import GapModel
from ..models.bundled import bundled_model
from ..settings import Settings
from .component import Segmenter
from .topics import TopicSegmenter

PARAGRAPH_SCORER, TOPIC_SCORER = "spacy_paraseg.paragraph_scorer.v1", "spacy_paraseg.topic_scorer.v1"
_NAME = "spacy-paraseg"
# The columns of the training table, and their weights in its score.
_PARAGRAPH_COLUMNS = {"para_mcc": 1.0, "para_precision": 0.0, "para_recall": 0.0, "para_f": 0.0, "para_rate": 0.0}
_TOPIC_COLUMNS = {"topic_f": 1.0, "topic_f_near": 0.0, "topic_pk": 0.0, "topic_window_diff": 0.0, "topic_rate": 0.0}


def _register(kind: str, prior: Prior, scorer: str, weights: dict[str, float], **config: Any) -> Callable[..., Any]:
    """Return a decorator that registers a factory as `para_KIND`. `weights` are its default score weights."""
    return Language.factory(
        f"para_{kind}",
        assigns=["doc.spans", "token.is_sent_start"],
        default_config={
            **config,
            "model": DEFAULT_MODELS[kind],
            "bundled": True,
            **asdict(Settings()),
            "sentences": "mended",
            "prior": asdict(prior),
            "scorer": {"@scorers": scorer},
        },
        default_score_weights=dict(weights),
    )


def _make_engine(nlp: Language, kind: str, model: GapModel[Any], arguments: dict[str, Any]) -> Engine:
    """Build an engine from a factory's `arguments`, with the bundled weights if they are wanted and fit."""
    settings, prior = Settings.among(arguments), arguments["prior"]
    if unknown := prior.keys() - asdict(Prior()).keys():
        raise ValueError(f"prior has no key {unknown.pop()}; its keys are {', '.join(asdict(Prior()))}")
    if arguments["bundled"] and not model.is_trained:
        model.take_weights(bundled_model(kind))
    _add_requirement(nlp, kind)
    return Engine(model, settings, Prior(**prior))


def _add_requirement(nlp: Language, kind: str) -> None:
    """List this package, with any extra that `kind` needs, among the pipeline's requirements.

    Left to itself, `spacy package` would omit the extra, and would bar the later releases that open the model too.
    """
    listed = nlp.meta.get("requirements", [])
    extra = "[bert]" if kind == "bert" or any(line.startswith(f"{_NAME}[bert]") for line in listed) else ""
    others = [line for line in listed if not line.startswith(_NAME)]
    nlp.meta["requirements"] = [*others, f"{_NAME}{extra}>={version(_NAME)}"]


def _paragraph_factory(kind: str) -> Callable[..., Segmenter]:
    """Register and return the factory of one paragraph component. docs/python.md describes its settings."""

    def make_segmenter(
        nlp: Language,
        name: str,
        model: GapModel,
        bundled: bool,
        max_chars: int | None,
        max_tokens: int | None,
        tokenizer: str | None,
        min_chars: int | None,
        count: int | None,
        density: float,
        line_breaks: str,
        sentences: str,
        prior: dict[str, float],
        scorer: Callable[..., dict[str, Any]] | None,
    ) -> Segmenter:
        return Segmenter(nlp.vocab, name, kind, _make_engine(nlp, kind, model, locals()), sentences, scorer)

    _register(kind, Prior(), PARAGRAPH_SCORER, _PARAGRAPH_COLUMNS)(make_segmenter)
    return make_segmenter


make_maxent = _paragraph_factory("maxent")
make_svm = _paragraph_factory("svm")
make_bert = _paragraph_factory("bert")


@_register("hmm", TOPIC_PRIOR, TOPIC_SCORER, _TOPIC_COLUMNS, method="default")
def make_hmm(
    nlp: Language,
    name: str,
    method: str,
    model: Callable[[str], GapModel],
    bundled: bool,
    max_chars: int | None,
    max_tokens: int | None,
    tokenizer: str | None,
    min_chars: int | None,
    count: int | None,
    density: float,
    line_breaks: str,
    sentences: str,
    prior: dict[str, float],
    scorer: Callable[..., dict[str, Any]] | None,
) -> TopicSegmenter:
    """The factory of para_hmm. docs/topics.md describes its settings."""
    return TopicSegmenter(nlp.vocab, name, "hmm", _make_engine(nlp, "hmm", model(method), locals()), sentences, scorer)
