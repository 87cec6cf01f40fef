import json

import pytest

from spacy_paraseg import split


def stamp(seconds, point):
    return f"{int(seconds) // 3600:02}:{int(seconds) // 60 % 60:02}:{seconds % 60:06.3f}".replace(".", point)


@pytest.fixture(scope="session")
def transcript():
    """Writes cues of (start, end, speaker, text) in a format. SRT names its speakers as WhisperX does."""

    def write(cues, format):
        if format == "whisper":
            keys = ("start", "end", "speaker", "text")
            return json.dumps({"segments": [dict(zip(keys, cue, strict=True)) for cue in cues]}, ensure_ascii=False)
        point, label = (".", "<v {}>") if format == "vtt" else (",", "[{}]: ")
        return "WEBVTT\n\n" * (format == "vtt") + "".join(
            f"{number}\n{stamp(start, point)} --> {stamp(end, point)}\n{label.format(who) if who else ''}{text}\n\n"
            for number, (start, end, who, text) in enumerate(cues, 1)
        )

    return write


@pytest.fixture(scope="session")
def turns():
    """Reads a transcript, and gives the (speaker, text) of each turn."""

    def turns(content, format):
        return [(turn.speaker, turn.text) for turn in split(content, format=format, count=1)]

    return turns


@pytest.fixture(scope="session")
def cues(transcript):
    """Writes texts as cues of one second each, with no speakers."""
    return lambda texts, format: transcript([(n, n + 1, None, text) for n, text in enumerate(texts)], format)
