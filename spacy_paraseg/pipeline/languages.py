"""The tags and terms of a Doc that is not Japanese, where Sudachi's would mean little."""

import numpy as np
from spacy.strings import get_string_id
from spacy.util import get_lang_class
from spacy.vocab import Vocab

from ..arrays import Hashes, Ints
from ..text.tokens.tags import TAG_IDS


def tag_foreign_words(vocab: Vocab, orths: Hashes) -> tuple[Ints, Hashes]:
    """Take every word with a letter in it for a noun, unless it is a stop word. Its term is its stem."""
    import snowballstemmer

    language = get_lang_class(vocab.lang).__name__.lower()
    stem = snowballstemmer.stemmer(language).stemWord if language in snowballstemmer.algorithms() else str
    different, which = np.unique(orths, return_inverse=True)
    words = (vocab[orth] for orth in different.tolist())
    terms = [get_string_id(stem(w.lower_)) if not w.is_stop and any(map(str.isalpha, w.text)) else 0 for w in words]
    found = np.array(terms, np.uint64)[which]
    return np.where(found, TAG_IDS["名詞-普通名詞-一般"], 0), found
