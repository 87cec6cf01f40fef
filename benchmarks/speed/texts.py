"""The inputs, all from the test splits."""

from itertools import count, cycle, islice
from random import Random

from spacy_paraseg.corpora.files import read_documents
from spacy_paraseg.corpora.unpunctuated import sentences_of

CORPORA = ["fiction", "news", "wikipedia", "speech", "reports"]
RECORDS, BOOK_CHARS, POST_CHARS = 100_000, 250_000, 280


def documents(data, corpus, split="test"):
    return list(read_documents(data / corpus / f"{split}.jsonl.gz"))


def sample(found, chars):
    """Evenly spaced documents of no great length, with about so many characters in all."""
    short = [document for document in found if document.chars <= 15_000]
    return short[:: max(1, sum(document.chars for document in short) // chars)]


def _posts(text):
    """Successive runs of whole sentences, each as long as a post may be."""
    while len(text) > POST_CHARS:
        end = text.rfind("。", 0, POST_CHARS) + 1 or POST_CHARS
        yield text[:end]
        text = text[end:]


def make_inputs(data):
    texts = {corpus: [document.text for document in documents(data, corpus)] for corpus in CORPORA}
    fiction, random = "".join(texts["fiction"]), Random(0)
    sentences = [sentence for own in texts.values() for text in own for sentence in sentences_of(text)]
    starts = (random.randrange(len(sentences)) for _ in count())
    records = ("".join(sentences[at : at + size]) for at, size in zip(starts, cycle(range(1, 6))))
    articles = random.sample(texts["news"], len(texts["news"]))
    posts = [post for text in texts["speech"] for post in _posts(text)]
    return {
        "a post": random.sample(posts, len(posts)),
        "an article": articles,
        "a book": [fiction[at : at + BOOK_CHARS] for at in range(0, len(fiction) - BOOK_CHARS, BOOK_CHARS)],
        "short records": list(islice(records, RECORDS)),
    }
