import pytest
import tiktoken
from langchain_core.documents import Document
from langchain_text_splitters import TextSplitter
from transformers import PreTrainedTokenizerFast

from spacy_paraseg.integrations.langchain import ParasegTextSplitter


def test_it_gives_topics_with_their_metadata(articles):
    splitter, source = ParasegTextSplitter(chunk_size=150), Document("".join(articles), metadata={"tags": ["a"]})
    found = splitter.transform_documents([source])
    assert isinstance(splitter, TextSplitter)
    assert [chunk.page_content for chunk in found] == splitter.split_text(source.page_content) == articles
    found[0].metadata["tags"].append("b")
    assert source.metadata == {"tags": ["a"]}
    assert found[1].metadata == {
        "tags": ["a"],
        "start_index": len(articles[0]),
        "end_index": len("".join(articles[:2])),
    }


def test_offsets_are_exact_where_text_repeats():
    found = ParasegTextSplitter(chunk_size=9).create_documents(["雨だ。" * 9])
    assert [(chunk.metadata["start_index"], chunk.metadata["end_index"]) for chunk in found] == [
        (0, 9),
        (9, 18),
        (18, 27),
    ]


def test_the_size_can_be_in_tokens(wall, tokenizer_file, count_tokens):
    theirs = PreTrainedTokenizerFast(tokenizer_file=str(tokenizer_file))
    found = ParasegTextSplitter(120, tokenizer=tokenizer_file).split_text(wall)
    assert "".join(found) == wall
    assert 80 < max(map(count_tokens, found)) <= 120
    assert ParasegTextSplitter(120, tokenizer=theirs).split_text(wall) == found
    assert ParasegTextSplitter.from_huggingface_tokenizer(theirs, chunk_size=120).split_text(wall) == found


def test_a_hugging_face_tokenizers_special_tokens_count(wall, tokenizer_file, count_tokens):
    theirs = PreTrainedTokenizerFast(tokenizer_file=str(tokenizer_file))
    found = ParasegTextSplitter.from_huggingface_tokenizer(theirs, chunk_size=12).split_text(wall[:200])
    assert max(map(count_tokens, found)) == 12


def test_tiktoken_counts_the_spelling_of_a_special_token_as_text(monkeypatch):
    ranks = {bytes([byte]): byte for byte in range(256)}
    encoding = tiktoken.Encoding(
        "bytes", pat_str=r"(?s).", mergeable_ranks=ranks, special_tokens={"<|endoftext|>": 256}
    )
    monkeypatch.setitem(tiktoken.registry.ENCODINGS, "bytes", encoding)
    sentences = ["印は<|endoftext|>だ。", "雨だ。"]
    for splitter in (
        ParasegTextSplitter(30, tokenizer=encoding),
        ParasegTextSplitter(30, tokenizer=encoding.encode),
        ParasegTextSplitter.from_tiktoken_encoder("bytes", chunk_size=30),
    ):
        assert splitter.split_text("".join(sentences)) == sentences


@pytest.mark.parametrize("keep_separator", [True, False, "start", "end"])
def test_a_chunk_keeps_its_punctuation_whatever_keep_separator_says(keep_separator):
    assert ParasegTextSplitter(3, keep_separator=keep_separator).split_text("雨だ。雪だ。") == ["雨だ。", "雪だ。"]
