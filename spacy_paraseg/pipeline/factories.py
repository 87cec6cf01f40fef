"""The components' names and default configs."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from spacy.language import Language
from thinc.api import Model

from ..decode import Prior
from ..models import storage
from ..models.architectures import DEFAULT_MODELS
from ..settings import Settings
from .component import Segmenter

SCORER = "spacy_paraseg.paragraph_scorer.v1"


def _register(kind: str) -> Callable[..., Segmenter]:
    def make_segmenter(
        nlp: Language,
        name: str,
        model: Model,
        bundled: bool,
        max_chars: int | None,
        min_chars: int | None,
        count: int | None,
        density: float,
        line_breaks: str,
        sentences: str,
        prior: dict[str, float],
        scorer: Callable[..., dict[str, Any]] | None,
    ) -> Segmenter:
        settings = Settings(
            max_chars=max_chars, min_chars=min_chars, count=count, density=density, line_breaks=line_breaks
        )
        if unknown := prior.keys() - asdict(Prior()).keys():
            raise ValueError(f"prior has no key {unknown.pop()}; its keys are {', '.join(asdict(Prior()))}")
        if bundled:
            storage.restore_bundled(model, kind)
        return Segmenter(name, model, settings=settings, prior=Prior(**prior), sentences=sentences, scorer=scorer)

    return Language.factory(
        f"para_{kind}",
        assigns=["doc.spans", "token.is_sent_start"],
        default_config={
            "model": DEFAULT_MODELS[kind],
            "bundled": True,
            **asdict(Settings()),
            "sentences": "mended",
            "prior": asdict(Prior()),
            "scorer": {"@scorers": SCORER},
        },
        default_score_weights={"para_mcc": 1.0, "para_f": 0.0, "para_rate": 0.0},
        func=make_segmenter,
    )


make_maxent = _register("maxent")
make_svm = _register("svm")
