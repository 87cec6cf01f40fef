"""No word of a cue is lost, whatever it holds."""

import html
import json

import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

from spacy_paraseg import split

# Each resembles some format's syntax, and is not.
LOOKALIKES = [
    *"雨12:：\\<>&{}-♪「」。",
    *["2020", "->", "-->", "10:00", "3:2", "NOTE", "STYLE", "C:\\New", "<T>", "a<b", "&copy", "R&D", "{x}"],
    *["（拍手）", "（笑）", "[音楽]", "期限：三月末", "[重要]: ", "60 -> 80", "https://example.com/?a=1&b=2"],
]
LINE = st.lists(st.sampled_from(LOOKALIKES) | st.text(st.characters(categories=["Lo", "Nd"]), max_size=3), max_size=4)
TEXT = st.lists(LINE.map(" ".join).map(str.strip).filter(bool), min_size=1, max_size=3).map("\n".join)
SPEECH = st.lists(st.tuples(st.sampled_from(["山田", "佐藤はるか"]), TEXT), min_size=1, max_size=5)


def characters(turns):
    return [(speaker, character) for speaker, text in turns for character in "".join(text.split())]


def read(content, format):
    return characters((s.speaker, s.text) for s in split(content, format=format))


def spaced_out(speech):
    """Far enough apart not to be rolling captions."""
    return [(5 * n, 5 * n + 1, speaker, text) for n, (speaker, text) in enumerate(speech)]


@pytest.mark.parametrize("format", ["srt", "vtt", "whisper"])
@settings(max_examples=150)
@given(SPEECH)
def test_in_each_formats_own_way_of_naming_speakers(transcript, format, speech):
    assert read(transcript(spaced_out(speech), format), format) == characters(speech)


@pytest.mark.parametrize("format", ["srt", "vtt", "whisper"])
@given(SPEECH, st.sampled_from(["{}: ", "{}：", "（{}）"]))
@example(speech=[("山田", "雨\n期限：三月末\n期限：三月末 :")], label="{}: ")
def test_with_labels_in_the_text(transcript, format, speech, label):
    # A label that recurs in the speakers' own style, before anything but a value, can't be told from a speaker's.
    assume(label != "{}：" or sum(text.count("\n期限：") for _, text in speech) < 2)
    labelled = [(None, f"{label.format(speaker)}はい、{text}") for speaker, text in speech]
    expected = characters((speaker, f"はい、{text}") for speaker, text in speech)
    assert read(transcript(spaced_out(labelled), format), format) == expected


@given(st.lists(st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=1), min_size=1, max_size=4))
def test_any_escaped_text_in_webvtt(transcript, texts):
    texts = [text.replace("\\", "") for text in texts]
    speech = [("A", html.escape(text)) for text in texts]
    assert read(transcript(spaced_out(speech), "vtt"), "vtt") == characters(("A", text) for text in texts)


@given(TEXT, st.lists(st.sampled_from([*LOOKALIKES, "", " "])))
def test_whatever_timed_words_come_with_it(text, words):
    timed = [{"word": word, "start": n, "end": n + 1, "speaker": "AB"[n // 3 % 2]} for n, word in enumerate(words)]
    content = json.dumps({"segments": [{"text": text, "start": 0, "speaker": "A"}], "words": timed})
    assert [character for _, character in read(content, "whisper")] == list("".join(text.split()))
