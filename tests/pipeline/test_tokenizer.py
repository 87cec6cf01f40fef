import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest
import spacy

from spacy_paraseg import load

OURS = "spacy_paraseg.Tokenizer.v1"
# The same spelling twice, with another reading or norm, and compounds that only some modes divide.
REPEATS = ["三年前に箱を三つ買った", "一日に一つ、十本と十日と10と十", "選挙管理委員会の外国人参政権と東京都知事"]


def blank(name, **options):
    return spacy.blank("ja", config={"nlp": {"tokenizer": {"@tokenizers": name, **options}}})


def described(doc):
    return [(t.text, t.whitespace_, t.tag_, t.pos_, t.lemma_, t.norm_, str(t.morph), t.is_sent_start) for t in doc]


@pytest.mark.parametrize("mode", "ABC")
def test_it_agrees_with_spacys_tokenizer(wall, mode):
    ours, theirs = blank(OURS, split_mode=mode), blank("spacy.ja.JapaneseTokenizer", split_mode=mode)
    for text in (wall, "", " 国家公務員の a  b\n\n c……\u3000ﾊﾟﾝ 1,200円 = | その本 New York ", *REPEATS):
        assert described(ours(text)) == described(theirs(text))
        assert ours(text).user_data.get("sub_tokens") == theirs(text).user_data.get("sub_tokens")


@pytest.mark.parametrize("text", ["倉庫の在庫を数えた。" * 1700, "𠮷" * 12300, "\ufdfa" * 3000], ids=range(3))
def test_it_takes_text_past_sudachis_limits_and_starts_no_sentences(text):
    doc = blank(OURS)(text)
    assert doc.text == text
    assert not doc.has_annotation("SENT_START")


def test_it_lifts_the_pipelines_length_limit():
    assert blank(OURS).max_length == 20_000_000


def test_it_divides_a_run_that_would_be_one_token():
    assert max(len(span.text) for span in load(max_chars=7)("ア" * 500)._.paragraphs) == 7


def test_it_is_safe_under_threads_and_pickling(wall):
    tokenizer = blank(OURS).tokenizer
    with ThreadPoolExecutor(8) as pool:
        docs = [*pool.map(tokenizer, [wall] * 50), pickle.loads(pickle.dumps(tokenizer))(wall)]
    assert all(described(doc) == described(tokenizer(wall)) for doc in docs)


def test_it_survives_memory_zones(wall):
    nlp, results = load(), []
    for _ in range(2):
        with nlp.memory_zone():
            results.append([(span.text, span._.para_score, span[0].lemma_) for span in nlp(wall)._.paragraphs])
    assert results[0] == results[1]


def test_one_line_puts_it_into_ginza(ginza, wall):
    nlp = spacy.load("ja_ginza", config={"nlp.tokenizer": {"@tokenizers": OURS}})
    assert [(t.text, t.dep_, t.head.i) for t in nlp(wall)] == [(t.text, t.dep_, t.head.i) for t in ginza(wall)]
    assert len(nlp.make_doc(wall * 60).text) > 20_000
    nlp.get_pipe("compound_splitter").split_mode = "A"
    assert [token.text for token in nlp("国家公務員")] == ["国家", "公務", "員"]


def test_half_a_surrogate_pair_is_refused_and_not_replaced():
    with pytest.raises(ValueError, match="surrogate"):
        blank(OURS)("あ\ud800")


def test_a_bad_mode_is_named():
    with pytest.raises(ValueError, match="split_mode"):
        blank(OURS, split_mode="D")


def test_a_lean_doc_is_the_same_whatever_was_read_before(wall):
    lean, theirs = blank(OURS, lean=True), blank("spacy.ja.JapaneseTokenizer", split_mode="C")
    with lean.memory_zone():
        lean(wall)
    for text in (wall, *REPEATS) * 2:
        assert [token[:6] for token in described(lean(text))] == [token[:6] for token in described(theirs(text))]
    lean.tokenizer.max_token_chars = 1
    assert max(map(len, lean(wall))) == 1
