"""The inputs, all from the test splits."""

from itertools import count, cycle, islice
from random import Random

from spacy_paraseg.corpora.files import read_documents
from spacy_paraseg.corpora.unpunctuated import sentences_of

CORPORA = ["fiction", "news", "wikipedia", "speech", "reports"]
RECORDS, BOOK_CHARS, TWEET_CHARS = 100_000, 250_000, 140


def documents(data, corpus, split="test"):
    return list(read_documents(data / corpus / f"{split}.jsonl.gz"))


def sample(found, chars):
    """Evenly spaced documents of no great length, with about so many characters in all."""
    short = [document for document in found if document.chars <= 15_000]
    return short[:: max(1, sum(document.chars for document in short) // chars)]


def _opening(text, chars):
    return text[: text.rfind("。", 0, chars) + 1 or chars]


def make_inputs(data):
    texts = {corpus: [document.text for document in documents(data, corpus)] for corpus in CORPORA}
    fiction, random = "".join(texts["fiction"]), Random(0)
    sentences = [sentence for own in texts.values() for text in own for sentence in sentences_of(text)]
    starts = (random.randrange(len(sentences)) for _ in count())
    records = ("".join(sentences[at : at + size]) for at, size in zip(starts, cycle(range(1, 6))))
    articles = random.sample(texts["news"], len(texts["news"]))
    return {
        "a tweet": [_opening(text, TWEET_CHARS) for text in reversed(articles)],
        "a long post": [_opening(text, 2 * TWEET_CHARS) for text in texts["speech"]],
        "an article": articles,
        "a book": [fiction[at : at + BOOK_CHARS] for at in range(0, len(fiction) - BOOK_CHARS, BOOK_CHARS)],
        "short records": list(islice(records, RECORDS)),
    }
