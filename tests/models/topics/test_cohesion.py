import random
from collections import Counter

import numpy as np
import pytest
import spacy
from scipy.special import gammaln
from scipy.stats import dirichlet_multinomial
from spacy_paraseg.models.topics.cohesion import forgetting, recall, state_recall
from spacy_paraseg.models.topics.terms import MEMORY, Terms

from spacy_paraseg import split


def log_probability(sentences, prior):
    """Of the words in the order given: the Dirichlet-multinomial without its count of orders."""
    counts = Counter(word for sentence in sentences for word in sentence)
    row = [counts[word] for word in range(1, len(prior) + 1)]
    orders = gammaln(sum(row) + 1) - gammaln(np.add(row, 1)).sum()
    return dirichlet_multinomial.logpmf(row, prior, sum(row)) - orders if counts else 0


def test_recall_equals_the_dirichlet_multinomial():
    chooser = random.Random(0)
    sentences = [list(range(1, 9)), *(chooser.sample(range(1, 9), chooser.randint(0, 4)) for _ in range(MEMORY + 5))]
    words, places = zip(*((word, at) for at, sentence in enumerate(sentences) for word in sentence), strict=True)
    shares = np.random.default_rng(0).dirichlet(np.ones(8))
    table = recall(Terms(np.array(words, np.uint64), np.array(places), len(sentences)), shares, 20)
    for s in (0, 3, MEMORY - 1, len(sentences) - 1):
        for back in range(min(s + 1, MEMORY)):
            both, before, alone = (
                log_probability(sentences[i:j], 20 * shares) for i, j in ((s - back, s + 1), (s - back, s), (s, s + 1))
            )
            assert table[s, back] == pytest.approx(both - before - alone, abs=1e-9)


def test_forgetting_ranks_segments_as_their_best_states_do():
    fits = np.random.default_rng(0).normal(size=(12, 3))
    table = forgetting(state_recall(fits))
    for cut in range(1, 12):
        expected = fits[:cut].sum(axis=0).max() + fits[cut:].sum(axis=0).max() - fits.sum(axis=0).max()
        assert table[0, cut - 1] + table[cut, 11 - cut] == pytest.approx(expected)


@pytest.mark.parametrize("method", ["cohesion", "texttiling", "repetition"])
def test_weightless_methods_find_a_change_of_vocabulary(toy_article, method):
    chooser = random.Random(0)
    story = [toy_article(subject, chooser, 20) for subject in ("sport", "food", "weather")]
    topics = split("".join(story), model="hmm", method=method, count=3)
    assert [topic.text for topic in topics] == story
    assert [topic.state for topic in topics] == [0, 1, 2]
    assert {topic.start for topic in topics} <= {
        topic.start for topic in split("".join(story), model="hmm", method=method)
    }


ENGLISH = [
    [
        "The bees leave the hive at dawn.",
        "A bee visits many flowers and carries pollen to the hive.",
        "Workers turn the nectar of flowers into honey.",
        "The honey and pollen feed the hive, its workers and its queen.",
        "Without nectar, the queen and her bees would starve.",
    ],
    [
        "The bank raised its interest rate again.",
        "Higher rates make loans and mortgages dearer.",
        "Banks lend less when interest on a loan is high.",
        "Inflation should fall as lending and mortgages slow.",
        "The bank will cut rates once inflation falls.",
    ],
]


@pytest.mark.parametrize("separator", [" ", "\n"])
@pytest.mark.parametrize("method", ["cohesion", "default"])
def test_cohesion_works_in_english(separator, method):
    nlp = spacy.blank("en")
    nlp.add_pipe("para_hmm", config={"method": method})
    doc = nlp(separator.join(ENGLISH[0] + ENGLISH[1]))
    assert [topic.text for topic in doc._.topics] == [separator.join(part) for part in ENGLISH]
    assert "hive" in doc._.topics[0]._.keywords
    assert "bank" in doc._.topics[1]._.keywords


def test_another_languages_own_sentences_are_used():
    nlp = spacy.blank("hi")
    nlp.add_pipe("sentencizer")
    nlp.add_pipe("para_hmm", config={"method": "cohesion", "count": 2})
    assert [topic.text for topic in nlp("बारिश हुई। बाज़ार बंद है।")._.topics] == ["बारिश हुई।", "बाज़ार बंद है।"]
