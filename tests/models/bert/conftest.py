import pytest

pytest.importorskip("spacy_transformers")

import spacy
import torch
from spacy.util import fix_random_seed
from tokenizers import Tokenizer, models, pre_tokenizers
from transformers import (
    AutoModel,
    BertConfig,
    BertJapaneseTokenizer,
    DistilBertConfig,
    ModernBertConfig,
    PreTrainedTokenizerFast,
    XLMRobertaConfig,
)

from spacy_paraseg.corpora.document import Section
from spacy_paraseg.training.examples import make_example

LETTERS = "猫犬鳥馬庭森川町歩く走る眠がでさて、。◆<>/s[]SEP"
SMALL = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2, "max_position_embeddings": 200}
QUICK = {"epochs": 4, "reader_epochs": 1, "batch_sentences": 40, "learn_rate": 0.002, "head_learn_rate": 0.003}


def unigram():
    special = {"cls_token": "<s>", "pad_token": "<pad>", "sep_token": "</s>", "unk_token": "<unk>"}
    pieces = ["▁", "спасибо", "図書館", *dict.fromkeys(LETTERS), "é", "さて"]
    tokenizer = Tokenizer(models.Unigram([(p, 0.0) for p in special.values()] + [(p, -5.0) for p in pieces], 3))
    tokenizer.pre_tokenizer = pre_tokenizers.Metaspace()
    return PreTrainedTokenizerFast(tokenizer_object=tokenizer, **special)


def word_piece():
    special = {"pad_token": "[PAD]", "unk_token": "[UNK]", "cls_token": "[CLS]", "sep_token": "[SEP]"}
    pieces = [*special.values(), *(start + letter for letter in dict.fromkeys(LETTERS) for start in ("", "##"))]
    tokenizer = Tokenizer(models.WordPiece({piece: i for i, piece in enumerate(pieces)}, unk_token="[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    inputs = ["input_ids", "attention_mask"]
    return PreTrainedTokenizerFast(tokenizer_object=tokenizer, model_input_names=inputs, **special)


@pytest.fixture(scope="session")
def tokenizers():
    return {"unigram": unigram(), "word piece": word_piece()}


@pytest.fixture(scope="session")
def encoders(tmp_path_factory):
    """Folders with tiny random encoders of several families."""
    folders, vocabulary = {}, tmp_path_factory.mktemp("vocabulary") / "vocab.txt"
    vocabulary.write_text("\n".join(["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *dict.fromkeys(LETTERS)]), "utf-8")
    in_python = BertJapaneseTokenizer(str(vocabulary), subword_tokenizer_type="character")
    for name, tokenizer, config in [
        ("bert", word_piece(), BertConfig(intermediate_size=64, **SMALL)),
        ("japanese", in_python, BertConfig(intermediate_size=64, **SMALL)),
        ("modernbert", word_piece(), ModernBertConfig(intermediate_size=64, pad_token_id=0, **SMALL)),
        ("roberta", unigram(), XLMRobertaConfig(intermediate_size=64, **SMALL)),
        ("distilbert", word_piece(), DistilBertConfig(hidden_dim=64, **SMALL)),
    ]:
        folders[name] = str(tmp_path_factory.mktemp(name))
        torch.manual_seed(0)
        config.vocab_size = len(tokenizer)
        AutoModel.from_config(config).save_pretrained(folders[name])
        tokenizer.save_pretrained(folders[name])
    return folders


@pytest.fixture(scope="session")
def train(encoders, toy_documents):
    def train(encoder="bert", documents=toy_documents[:32], seed=0, **model):
        fix_random_seed(seed)
        nlp = spacy.blank("ja")
        nlp.add_pipe("para_bert", config={"model": {"encoder": encoders.get(encoder, encoder), **QUICK, **model}})
        examples = [make_example(nlp, [Section(paragraphs)]) for paragraphs in documents]
        nlp.get_pipe("para_bert").initialize(lambda: examples, nlp=nlp)
        return nlp

    return train
