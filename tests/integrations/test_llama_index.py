import pickle
import threading

import pytest
from llama_index.core import Document
from llama_index.core.ingestion import IngestionCache, IngestionPipeline
from llama_index.core.schema import MetadataMode

from spacy_paraseg.integrations.llama_index import ParasegNodeParser


def test_a_pipeline_gets_topics_with_their_metadata_and_neighbours(articles):
    source = Document(text="".join(articles), metadata={"file": "a.txt"})
    parser = pickle.loads(pickle.dumps(ParasegNodeParser(chunk_size=150)))
    nodes = IngestionPipeline(transformations=[parser]).run(documents=[source])
    assert [node.text for node in nodes] == [source.text[n.start_char_idx : n.end_char_idx] for n in nodes] == articles
    assert all((node.metadata, node.ref_doc_id) == ({"file": "a.txt"}, source.id_) for node in nodes)
    assert (nodes[1].prev_node.node_id, nodes[1].next_node.node_id) == (nodes[0].node_id, nodes[2].node_id)


def test_offsets_are_exact_where_text_repeats_and_after_a_second_parser():
    nodes = ParasegNodeParser(chunk_size=9)([Document(text="雨だ。" * 9)])
    assert [(node.start_char_idx, node.end_char_idx) for node in nodes] == [(0, 9), (9, 18), (18, 27)]
    assert [node.start_char_idx for node in ParasegNodeParser(chunk_size=3)(nodes)] == list(range(0, 27, 3))


def test_a_size_in_tokens_has_room_for_the_metadata_that_is_embedded(wall, tokenizer_file, count_tokens):
    parser = ParasegNodeParser(chunk_size=120, tokenizer=count_tokens)
    nodes = IngestionPipeline(transformations=[parser]).run(
        documents=[Document(text=wall + "\n", metadata={"title": "a" * 30})]
    )
    assert 90 < max(count_tokens(node.get_content(MetadataMode.EMBED)) for node in nodes) <= 120
    with pytest.raises(ValueError, match="metadata alone"):
        parser([Document(text=wall, metadata={"title": "a" * 300})])


def test_a_misspelt_setting_is_refused():
    with pytest.raises(ValueError, match="chunksize"):
        ParasegNodeParser(chunksize=9)


class Weighted:
    def __init__(self, weight, lock=None):
        self.weight, self.lock = weight, lock

    def __call__(self, text):
        return self.weight * len(text)


@pytest.mark.parametrize(
    ("counter", "entries"),
    [
        (lambda weight: lambda text: weight * len(text), 2),
        (Weighted, 2),
        (lambda weight: Weighted(weight, threading.Lock()), 3),
    ],
)
def test_each_tokenizer_has_its_own_nodes_in_a_shared_cache(counter, entries):
    cache, source = IngestionCache(), Document(text="雨だ。" * 6)
    parsers = [ParasegNodeParser(chunk_size=18, tokenizer=counter(weight)) for weight in (1, 2, 1)]
    runs = [IngestionPipeline(transformations=[parser], cache=cache).run(documents=[source]) for parser in parsers]
    assert list(map(len, runs)) == [1, 2, 1]
    assert len(cache.cache.get_all(cache.collection)) == entries
