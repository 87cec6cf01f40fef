import json

import pytest

from spacy_paraseg import split


def timed(data, count):
    segments = split(json.dumps(data), format="whisper", count=count)
    return [(s.start_time, s.end_time, s.speaker, s.text) for s in segments]


@pytest.mark.parametrize(
    "words",
    [
        ["i", "Phone", "は", "12", "00", "円"],
        ["新", "型", " Mac", " mini", "は", "1", "0", "0", "0"],
        [" It", " wor", "ks", "."],
    ],
)
def test_word_chunks_carry_their_own_spaces(words):
    chunks = [{"text": word, "timestamp": [n, n + 1]} for n, word in enumerate(words)]
    assert timed({"chunks": chunks}, 9) == [(0, len(words), None, "".join(words).strip())]


@pytest.mark.parametrize("beside", [True, False])
@pytest.mark.parametrize("extra", [[], [("えー", 14, 14)]])
def test_words_give_the_times_though_they_differ_from_the_text(beside, extra):
    spoken = [("雨", 0, 1), ("だ", 1, 2), *extra, ("ok", 15, 16), ("と", 16, 17), ("言う", 17, 18), ("雪だ", 21, 22)]
    words = [dict(zip(("word", "start", "end"), word, strict=True)) for word in spoken]
    segments = [{"start": 0, "end": 20, "text": "雨だ。「OK」と、言う。"}, {"start": 20, "end": 30, "text": "雪だ。"}]
    if beside:
        data = {"segments": segments, "words": words}
    else:
        data = [segments[0] | {"words": words[:-1]}, segments[1] | {"words": words[-1:]}]
    assert timed(data, 3) == [(0, 2, None, "雨だ。"), (15, 18, None, "「OK」と、言う。"), (21, 22, None, "雪だ。")]


@pytest.mark.parametrize("wrap", [lambda cues: cues, lambda cues: [cues], lambda cues: {"snippets": cues}])
def test_a_duration_gives_the_end(wrap):
    assert timed(wrap([{"text": "雨だ。", "start": 1.5, "duration": 2}]), 1) == [(1.5, 3.5, None, "雨だ。")]


def test_the_list_of_speakers_may_lack_the_last_chunks():
    chunks = [
        {"timestamp": [n, n + 1], "text": text} for n, text in enumerate(["雨ですか。", "雪ですよ。", "寒いです。"])
    ]
    speakers = [chunks[0] | {"speaker": "A"}, chunks[1] | {"speaker": "B"}]
    found = timed({"speakers": speakers, "chunks": chunks}, 1)
    assert found == [(0, 1, "A", "雨ですか。"), (1, 3, "B", "雪ですよ。寒いです。")]
    assert timed({"speakers": [], "chunks": chunks}, 1) == [(0, 3, None, "雨ですか。雪ですよ。寒いです。")]


def test_parts_of_characters_are_ignored_in_tokens_and_refused_in_the_text(command, tmp_path):
    def split_file(text):
        tokens = b", ".join(b'{"text": "%c"}' % byte for byte in "雨だ。".encode())
        segment = b'{"offsets": {"from": 0, "to": 900}, "text": "%s", "tokens": [%s]}' % (text, tokens)
        (tmp_path / "a.json").write_bytes(b'{"transcription": [%s]}' % segment)
        return command("split", "a.json")

    assert split_file("雨だ。".encode()) == (0, "雨だ。\n", "")
    # Whisper itself writes U+FFFD for a character that it failed to spell.
    assert split_file("雨だ\ufffd。".encode())[0] == 0
    status, output, errors = split_file("雨だ。雪だ。".encode()[:-1])
    assert (status, output) == (1, "")
    assert "segment 1 has bytes that are not UTF-8" in errors
