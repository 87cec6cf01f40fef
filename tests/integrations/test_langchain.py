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
    assert ParasegTextSplitter.from_huggingface_tokenizer(theirs, chunk_size=118).split_text(wall) == found
