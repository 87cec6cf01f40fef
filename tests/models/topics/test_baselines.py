import random

import pytest
import spacy

from spacy_paraseg import split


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
