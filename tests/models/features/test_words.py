import numpy as np

from spacy_paraseg.models.features.words import hash_word


def test_hashes_fold_widths_and_digits_and_never_change():
    assert hash_word("ＡＩ２０") == hash_word("ai35") != hash_word("ia35")
    assert hash_word("段落") == np.uint64(2250450418711614195)
