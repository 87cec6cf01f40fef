"""Other splitters, with Japanese delimiters and the settings that score best on the dev splits."""

from functools import cache
from itertools import accumulate

from chonkie import SemanticChunker, SentenceTransformerEmbeddings
from langchain_text_splitters import RecursiveCharacterTextSplitter

ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
RECURSIVE, SEMANTIC = "LangChain's RecursiveCharacterTextSplitter", "chonkie's SemanticChunker"
_STOPS = ["。", "！", "？", "\n"]
_DELIMITERS = [_STOPS, [*_STOPS, "」", "』", "）"]]
#: Tuning starts from each setting's first value.
GRIDS = {
    RECURSIVE: {"chunk_size": [150, 60, 100, 200, 300, 500, 800, 1200, 2000], "delimiters": _DELIMITERS},
    SEMANTIC: {
        "threshold": [0.35, 0.1, 0.2, 0.5, 0.7, 0.9],
        "min_sentences_per_chunk": [1, 2, 4, 8],
        "filter_tolerance": [0.2, 0.05, 0.9],
        "chunk_size": [2048, 512, 128],
        "similarity_window": [1, 3],
        "delimiters": _DELIMITERS,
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


def tune(peer, score):
    """Take the best value of each setting in turn, twice over. `score` judges a function from `make`."""
    best = {name: values[0] for name, values in GRIDS[peer].items()}
    top = score(make(peer, **best))
    for name, values in [*GRIDS[peer].items()] * 2:
        for value in values:
            if value != best[name] and (found := score(make(peer, **best | {name: value}))) > top:
                best, top = best | {name: value}, found
    return best


def make(peer, *, delimiters, for_timing=False, **settings):
    """A function from a text to its chunks' starts."""
    if peer == SEMANTIC:
        chunker = SemanticChunker(
            _embeddings(not for_timing), delim=delimiters, min_characters_per_sentence=4, **settings
        )
        return lambda text: [chunk.start_index for chunk in chunker.chunk(text)]
    splitter = RecursiveCharacterTextSplitter(
        [*delimiters, "、", ""], keep_separator="end", chunk_overlap=0, strip_whitespace=False, **settings
    )
    return lambda text: [0, *accumulate(map(len, splitter.split_text(text)[:-1]))]
