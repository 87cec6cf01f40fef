"""Other splitters, with Japanese delimiters and the settings that score best on the dev splits."""

from functools import cache
from itertools import accumulate, product

from chonkie import SemanticChunker, SentenceTransformerEmbeddings
from langchain_text_splitters import RecursiveCharacterTextSplitter

ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
RECURSIVE, SEMANTIC = "LangChain's RecursiveCharacterTextSplitter", "chonkie's SemanticChunker"
_STOPS = ["。", "！", "？", "\n"]
_GRIDS = {
    RECURSIVE: {"chunk_size": [60, 100, 150, 200, 300, 500, 800, 1200, 2000]},
    SEMANTIC: {
        "threshold": [0.1, 0.2, 0.35, 0.5, 0.7, 0.9, 0.99],
        "similarity_window": [1, 3],
        "min_sentences_per_chunk": [1, 2, 4],
        "filter_tolerance": [0.05, 0.2, 0.9],
    },
}


class _Remembering(SentenceTransformerEmbeddings):
    """Embeds each text once, which makes tuning quick. It is never timed."""

    def __init__(self):
        super().__init__(ENCODER)
        self._known = {}

    def embed_batch(self, texts):
        if new := list(set(texts) - self._known.keys()):
            self._known.update(zip(new, super().embed_batch(new), strict=True))
        return [self._known[text] for text in texts]


@cache
def _embeddings(remembering):
    return _Remembering() if remembering else SentenceTransformerEmbeddings(ENCODER)


def settings_to_try(peer):
    return [dict(zip(_GRIDS[peer], values, strict=True)) for values in product(*_GRIDS[peer].values())]


def make(peer, settings, *, for_timing=False):
    """A function from a text to its chunks' starts."""
    if peer == SEMANTIC:
        chunker = SemanticChunker(_embeddings(not for_timing), delim=_STOPS, min_characters_per_sentence=4, **settings)
        return lambda text: [chunk.start_index for chunk in chunker.chunk(text)]
    splitter = RecursiveCharacterTextSplitter(
        [*_STOPS, "、", ""], keep_separator="end", chunk_overlap=0, strip_whitespace=False, **settings
    )
    return lambda text: [0, *accumulate(map(len, splitter.split_text(text)[:-1]))]
