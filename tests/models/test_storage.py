import random

import pytest
import srsly

from spacy_paraseg.models import storage
from spacy_paraseg.models.bundled import bundled_model


@pytest.fixture(scope="module")
def saved():
    return storage.dump(bundled_model("maxent"))


def test_a_damaged_file_is_named(saved):
    chooser = random.Random(0)
    damaged = [b"", b"x", b"{}", srsly.msgpack_dumps([1]), srsly.msgpack_dumps({"format": "2"})]
    for at in [0, 1, 9, 20, 30, *chooser.sample(range(len(saved)), 5)]:
        damaged += [saved[:at], saved[:at] + bytes([saved[at] ^ 0x55]) + saved[at + 1 :]]
    for data in damaged:
        with pytest.raises(ValueError, match="the saved model is damaged"):
            storage.load(data)


def test_a_newer_format_asks_for_a_newer_release():
    with pytest.raises(ValueError, match="needs a newer spacy-paraseg"):
        storage.load(srsly.msgpack_dumps({"format": storage.FORMAT_VERSION + 1}))
