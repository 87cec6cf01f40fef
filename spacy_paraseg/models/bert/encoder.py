"""A pretrained transformer with its tokenizer: fetching it, cutting it down, and running it on rows of pieces."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import torch
from spacy_transformers import TransformerModel
from spacy_transformers.span_getters import get_doc_spans
from torch import Tensor, nn
from transformers import AutoConfig, AutoModel, AutoTokenizer

from .pieces import ABSENT, Pieces, trim_vocabulary
from .precision import training_precision

# Rows of like length go through together, about this many pieces at a time.
_PIECES_AT_ONCE = 2048
# RoBERTa's positions start after this many.
_RESERVED_POSITIONS = 2


class Encoder(nn.Module):
    def __init__(self, tokenizer: Any, transformer: Any) -> None:
        super().__init__()
        self.tokenizer = tokenizer
        self.transformer = transformer.float()

    @classmethod
    def pretrained(cls, name: str, layers: int | None) -> Encoder:
        """Load it from the Hugging Face hub or a folder, and keep its first layers."""
        is_local = name.startswith(".") or Path(name).is_absolute() or Path(name).is_dir()
        if is_local and not Path(name, "config.json").is_file():
            raise ValueError(f"the encoder {name!r} is not a folder with a config.json")
        model = TransformerModel(name, get_doc_spans, {}, {})
        try:
            model.initialize()
        except (OSError, ValueError) as error:
            raise ValueError(
                f"the encoder {name!r} is not a folder or a Hugging Face model that can be loaded: {error}"
            ) from error
        tokenizer, transformer = model.tokenizer, model.transformer
        if None in (tokenizer.cls_token_id, tokenizer.sep_token_id, tokenizer.unk_token_id):
            raise ValueError(f"{name!r} is not an encoder like BERT: its tokenizer lacks a cls, sep or unk token")
        if layers is not None and layers < (config := transformer.config).num_hidden_layers:
            config.num_hidden_layers = layers
            if kinds := vars(config).get("layer_types"):
                config.layer_types = kinds[:layers]
            weights, transformer = transformer.state_dict(), AutoModel.from_config(config)
            transformer.load_state_dict(weights, strict=False)
        return cls(tokenizer, transformer)

    @classmethod
    def from_files(cls, files: dict[str, bytes]) -> Encoder:
        """The encoder that `files` described, with weights still to be loaded."""
        with TemporaryDirectory() as folder:
            for name, content in files.items():
                if name == "tokenizer_config.json":
                    # transformers 4 knows this class only by its earlier name, which 5 knows too.
                    content = content.replace(b'"TokenizersBackend"', b'"PreTrainedTokenizerFast"')
                Path(folder, Path(name).name).write_bytes(content)
            tokenizer = AutoTokenizer.from_pretrained(folder, trust_remote_code=False)
            config = AutoConfig.from_pretrained(folder, trust_remote_code=False)
        return cls(tokenizer, AutoModel.from_config(config, trust_remote_code=False))

    def files(self) -> dict[str, bytes]:
        """The tokenizer and the transformer's config."""
        with TemporaryDirectory() as folder:
            self.tokenizer.save_pretrained(folder)
            self.transformer.config.save_pretrained(folder)
            return {file.name: file.read_bytes() for file in sorted(Path(folder).iterdir()) if file.is_file()}

    @property
    def table(self) -> Tensor:
        """Each piece's vector."""
        return self.transformer.get_input_embeddings().weight

    @property
    def width(self) -> int:
        return self.transformer.config.hidden_size

    def check_fits(self, pieces: int) -> None:
        limit = getattr(self.transformer.config, "max_position_embeddings", 512) - _RESERVED_POSITIONS - 2
        if pieces > limit:
            raise ValueError(f"the encoder reads {limit} pieces at once, and the settings make rows of {pieces}")

    def trim(self, used: Pieces, size: int) -> None:
        if trimmed := trim_vocabulary(self.tokenizer, used, size):
            self.tokenizer, kept = trimmed
            vectors = self.table.data[kept]
            self.transformer.resize_token_embeddings(len(kept))
            self.table.data.copy_(vectors)

    def forward(self, rows: Sequence[Tensor], additions: Sequence[Tensor] | None = None) -> list[Tensor]:
        """For each row of pieces, the vector of the start token and then of each piece.

        `additions` are added to the pieces' own vectors on the way in.
        """
        start, end = rows[0].new_tensor([[self.tokenizer.cls_token_id], [self.tokenizer.sep_token_id]])
        waiting = sorted(range(len(rows)), key=lambda i: -len(rows[i]))
        states: dict[int, Tensor] = {}
        while waiting:
            count = max(1, _PIECES_AT_ONCE // len(rows[waiting[0]]))
            group, waiting = waiting[:count], waiting[count:]
            ids = nn.utils.rnn.pad_sequence([torch.cat([start, rows[i], end]) for i in group], True, ABSENT)
            vectors = self.transformer.get_input_embeddings()(ids.clamp(min=0))
            if additions is not None:
                added = nn.utils.rnn.pad_sequence([additions[i] for i in group], True)
                vectors = vectors + nn.functional.pad(added, (0, 0, 1, 1))
            with training_precision(ids.device):
                read = self.transformer(inputs_embeds=vectors, attention_mask=(ids != ABSENT).long())
            output = read.last_hidden_state.float()
            states |= {i: row[: len(rows[i]) + 1] for i, row in zip(group, output, strict=True)}
        return [states[i] for i in range(len(rows))]
