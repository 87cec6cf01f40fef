import math
import shutil

import pytest
import spacy
import torch
from spacy.cli.train import train as spacy_train
from transformers import AutoConfig, AutoModel

from spacy_paraseg import split
from spacy_paraseg.corpora.document import Section
from spacy_paraseg.models.bert import learning
from spacy_paraseg.models.bert.checkpoint import Checkpoint
from spacy_paraseg.models.bert.encoder import Encoder
from spacy_paraseg.pipeline.examples import WEIGHT
from spacy_paraseg.training.examples import make_example

ALONE = {"reader_share": 0.0, "linear_share": 0.0}


def scores(nlp, text):
    return [sentence._.para_score for sentence in nlp(text)._.para_sents]


@pytest.mark.parametrize(
    ("encoder", "model"),
    [
        ("bert", ALONE),
        ("bert", {"encoder_share": 0.0, "linear_share": 0.0}),
        ("roberta", {"vocabulary": 33, "layers": 1, "encoder_dropout": True}),
        ("japanese", {}),
        ("modernbert", {"layers": 1}),
        ("distilbert", {"layers": None, "reader_epochs": 0, **ALONE}),
        ("bert", {"form": "joined", "epochs": 12}),
        ("roberta", {"form": "marked", "epochs": 12}),
        ("bert", {"form": "marked", "marker": "◆", "focal_gamma": 2.0, "epochs": 12}),
    ],
)
def test_it_learns_and_is_the_same_after_saving(train, toy_documents, tmp_path, encoder, model):
    nlp = train(encoder, **model)
    nlp.to_disk(tmp_path)
    from_bytes = spacy.util.load_model_from_config(nlp.config).from_bytes(nlp.to_bytes())
    copies = [spacy.load(tmp_path), from_bytes]
    for paragraphs in toy_documents[32:]:
        text = "".join(paragraphs)
        assert [paragraph.text for paragraph in nlp(text)._.paragraphs] == paragraphs
        assert [scores(copy, text) for copy in copies] == [scores(nlp, text)] * 2


def listen(monkeypatch):
    """A list that gets each row that the encoder reads."""
    read, forward = [], Encoder.forward

    def listening(encoder, rows):
        read.extend("".join(encoder.tokenizer.convert_ids_to_tokens(row.tolist())) for row in rows)
        return forward(encoder, rows)

    monkeypatch.setattr(Encoder, "forward", listening)
    return read


def test_the_revealed_form_reads_the_breaks_around_a_pair_and_never_its_own(train, toy_documents, monkeypatch):
    nlp = train("roberta", toy_documents[:2], epochs=1, form="revealed")
    read = listen(monkeypatch)
    doc = nlp.make_doc("猫。犬。鳥。馬。")
    doc.user_data["paraseg_answers"] = [0, 4]
    nlp(doc)
    assert read == ["◆猫。</s>犬。◆", "/犬。</s>鳥。/", "◆鳥。</s>馬。◆"]
    with pytest.raises(ValueError, match="experiments only"):
        nlp(doc.text)


@pytest.mark.parametrize(
    ("model", "between"),
    [({"form": "joined"}, ""), ({"form": "marked"}, "</s>"), ({"form": "marked", "marker": "◆"}, "◆")],
)
def test_what_the_encoder_reads_in_each_pair_form(train, toy_documents, monkeypatch, model, between):
    nlp = train("roberta", toy_documents[:2], epochs=1, **model)
    read = listen(monkeypatch)
    nlp("猫が歩く。犬が走る。鳥が眠る。")
    assert read == [f"猫が歩く。{between}犬が走る。", f"犬が走る。{between}鳥が眠る。"]


def test_focal_loss_against_values_worked_out_by_hand():
    logits, labels = torch.tensor([[0.0, math.log(3)], [0.0, math.log(3)]]), torch.tensor([1, 0])
    assert learning.focal_loss(logits, labels, 0).item() == pytest.approx(math.log(4 / 3) + math.log(4))
    assert learning.focal_loss(logits, labels, 2).item() == pytest.approx(math.log(4 / 3) / 16 + math.log(4) * 9 / 16)


def test_a_certain_answer_gives_a_finite_gradient():
    logits = torch.tensor([[0.0, 200.0]], requires_grad=True)
    learning.focal_loss(logits, torch.tensor([1]), 0.5).backward()
    assert logits.grad.isfinite().all()


@pytest.mark.parametrize("stop_after", [1, 4])
def test_a_stopped_run_goes_on_to_the_same_weights(train, toy_documents, tmp_path, monkeypatch, stop_after):
    options, steps, save = {"documents": toy_documents[:12], "epochs": 2, "reader_epochs": 2}, [], Checkpoint.save

    def save_and_stop(checkpoint, network, optimizers, done):
        save(checkpoint, network, optimizers, done)
        steps.append(done)
        if done == stop_after:
            raise KeyboardInterrupt

    whole = train(**options).get_pipe("para_bert").to_bytes()
    monkeypatch.setattr(learning, "_CHECKPOINT_SECONDS", -1)
    monkeypatch.setattr(Checkpoint, "save", save_and_stop)
    with pytest.raises(KeyboardInterrupt):
        train(checkpoints=str(tmp_path), **options)
    assert train(checkpoints=str(tmp_path), **options).get_pipe("para_bert").to_bytes() == whole
    assert steps == list(range(1, len(steps) + 1))


def test_another_run_does_not_take_up_the_checkpoint(train, encoders, tmp_path):
    folder, checkpoints = str(shutil.copytree(encoders["bert"], tmp_path / "encoder")), tmp_path / "checkpoints"
    usual, altered = ([["猫が歩く。鳥が眠る。", "犬が" * 10 + word + "犬が" * 10 + "走る。"]] for word in "森川")
    first = {"encoder": folder, "documents": usual, "epochs": 1, "checkpoints": str(checkpoints)}
    for options in ({}, {"seed": 1}, {"focal_gamma": 1.0}, {"documents": altered}):
        train(**first | options)
    AutoModel.from_config(AutoConfig.from_pretrained(folder)).save_pretrained(folder)
    train(**first)
    assert len(list(checkpoints.iterdir())) == 5


def test_a_saved_model_takes_other_shares_but_not_another_form(train, toy_documents, tmp_path, caplog):
    options, text = {"documents": toy_documents[:2], "epochs": 1}, "".join(toy_documents[3])
    train(**options).to_disk(tmp_path)
    assert "gets only 1 steps" in caplog.text
    overridden = spacy.load(tmp_path, config={f"components.para_bert.model.{key}": 0.0 for key in ALONE})
    assert scores(overridden, text) == scores(train(**options, **ALONE), text) != scores(spacy.load(tmp_path), text)
    with pytest.raises(ValueError, match="saved with the form window, not joined"):
        spacy.load(tmp_path, config={"components.para_bert.model.form": "joined"})


def test_a_damaged_checkpoint_is_named(train, toy_documents, tmp_path):
    options = {"documents": toy_documents[:2], "epochs": 1, "checkpoints": str(tmp_path)}
    train(**options)
    (file,) = tmp_path.iterdir()
    file.write_bytes(file.read_bytes()[:100])
    with pytest.raises(ValueError, match=f"{file.name} is damaged; delete it"):
        train(**options)


@pytest.mark.parametrize("part", [b"data_offsets", b"model_type", b"pre_tokenizer", b"window_pieces"])
def test_a_damaged_model_gets_a_clear_error(train, toy_documents, part):
    component = train(documents=toy_documents[:2], epochs=1).get_pipe("para_bert")
    with pytest.raises(ValueError, match="damaged"):
        component.from_bytes(component.to_bytes().replace(part, b'"' * len(part)))


def test_weights_that_leave_no_document_are_refused(encoders, toy_documents):
    nlp = spacy.blank("ja")
    nlp.add_pipe("para_bert", config={"model": {"encoder": encoders["bert"]}})
    example = make_example(nlp, [Section(toy_documents[0])])
    example.reference.user_data[WEIGHT] = 1e-9
    with pytest.raises(ValueError, match="leave no document"):
        nlp.initialize(lambda: [example])


@pytest.mark.parametrize(("config", "epochs"), [("bundled/bert", 1), ("papers/thesis-bert", 12)])
def test_spacy_train_runs_the_config(root, encoders, toy_corpus, toy_documents, tmp_path, config, epochs):
    model = {"encoder": encoders["roberta"], "epochs": epochs, "learn_rate": 0.002, "batch_sentences": 32}
    overrides = {f"components.para_bert.model.{key}": value for key, value in model.items()}
    overrides |= {"paths.data": str(toy_corpus), "paths.checkpoints": str(tmp_path / "checkpoints")}
    overrides |= {"corpora.train.corpus": "news"} if "thesis" in config else {}
    spacy_train(root / "configs" / f"{config}.cfg", tmp_path / "model", overrides=overrides)
    segments = split("".join(toy_documents[-1]), model=tmp_path / "model" / "model-best")
    assert [segment.text for segment in segments] == toy_documents[-1]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"encoder": "./no/such/folder"}, "the encoder './no/such/folder' is not a folder with a config.json"),
        ({"window_pieces": 400}, "reads 196 pieces at once, and the settings make rows of 400"),
        ({"form": "joined", "head_pieces": 120}, "make rows of 248"),
        ({"documents": [["猫が歩く。犬が走る。"]]}, "0 breaks among 1 gaps"),
        ({"form": "data 1"}, "form must be one of window, joined, marked"),
        ({"marker": "◆"}, "marker is for the forms marked and revealed"),
        ({"epochs": 0}, "epochs must be above 0"),
        ({"focal_gamma": -1.0}, "focal_gamma must be 0 or more"),
        ({"window_pieces": 20}, "window_pieces must hold two sentences"),
        ({"linear_share": -0.1}, "shares must be 0 or more"),
        ({"encoder_share": 0.0, **ALONE}, "not all 0"),
    ],
)
def test_what_cannot_be_trained_gets_a_clear_error(train, options, message):
    with pytest.raises(ValueError, match=message):
        train(**options)


def test_a_folder_with_no_encoder_gets_a_clear_error(train, tmp_path):
    (tmp_path / "config.json").write_text("{}")
    with pytest.raises(ValueError, match="is not a folder or a Hugging Face model that can be loaded"):
        train(str(tmp_path))
