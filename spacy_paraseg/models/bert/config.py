"""What decides a BERT model's weights."""

from dataclasses import dataclass

FORMS = ("window", "joined", "marked", "revealed")


@dataclass(frozen=True, kw_only=True)
class BertConfig:
    """docs/bert.md describes each setting."""

    encoder: str
    layers: int | None
    vocabulary: int | None
    form: str
    marker: str | None
    head_pieces: int
    tail_pieces: int
    window_pieces: int
    epochs: int
    reader_epochs: int
    batch_sentences: int
    learn_rate: float
    head_learn_rate: float
    encoder_dropout: bool
    focal_gamma: float

    def __post_init__(self) -> None:
        if self.form not in FORMS:
            raise ValueError(f"form must be one of {', '.join(FORMS)}, not {self.form!r}")
        if self.marker is not None and self.form not in ("marked", "revealed"):
            raise ValueError(f"marker is for the forms marked and revealed, not {self.form}")
        for name, value in vars(self).items():
            may_be_zero = name in ("reader_epochs", "focal_gamma")
            if type(value) in (int, float) and not (value >= 0 if may_be_zero else value > 0):
                raise ValueError(f"{name} must be {'0 or more' if may_be_zero else 'above 0'}, not {value}")
        if self.form == "window" and self.window_pieces < 2 * self.sentence_pieces:
            raise ValueError(f"window_pieces must hold two sentences, so be {2 * self.sentence_pieces} or more")

    @property
    def sentence_pieces(self) -> int:
        return self.head_pieces + self.tail_pieces
