"""Data augmentation that makes written text look like a speech recogniser's output: fillers, and no punctuation."""

import re
from collections.abc import Iterator
from random import Random

from .document import Document

MARKS = re.compile("[。、？！]")
_SENTENCE = re.compile(r"(?s).+?(?:[。？！]+(?![。？！」』）])|$)")
_SPEECH = re.compile("「([^「」]{2,})」")
_UNSPOKEN = re.compile(r"[…―‥『』\s]")
# Each is a list of words, of which the first are the commonest.
_FILLERS = "えー あのー えーと あの まあ えっと その なんか ま あー そのー こう ええと うーん"
_OPENERS = "で じゃあ でも だから あと なので それで では じゃ ただ まず 次に ということで はい、 うん、 あ、 いや、"
_REPLIES = (
    "はい うん そうですね なるほど ありがとうございます わかりました そうそう いいですね 了解です 大丈夫です 大丈夫 "
    "そうなんだ お願いします すみません ですよね 確かに オッケー 了解 以上です いいよ そっか 本当に 無理 もちろん"
)
_CASUAL_ENDINGS = {
    "のです": "んです",
    "のだ": "んだ",
    "けれども": "けど",
    "ですが": "ですけど",
    "ている": "てる",
    "ています": "てます",
    "という": "っていう",
    "ではな": "じゃな",
    "てしまっ": "ちゃっ",
    "やはり": "やっぱり",
}
_FORMAL = re.compile("|".join(_CASUAL_ENDINGS))


def sentences_of(text: str) -> list[str]:
    """The text, cut after each 。？！ that no closing bracket follows."""
    return _SENTENCE.findall(text)


def dialogue_of(document: Document) -> list[str]:
    """The sentences that the document quotes in 「」."""
    return [sentence for line in _SPEECH.findall(document.text) for sentence in sentences_of(_UNSPOKEN.sub("", line))]


def spoken(sentences: list[str], random: Random) -> Iterator[str]:
    """The sentences in a casual style, with fillers, and with short replies among them."""
    filler_rate = random.uniform(0.05, 0.4)

    def sample(words: str, probability: float) -> str:
        choices = words.split()
        return choices[int(len(choices) * random.random() ** 1.5)] if random.random() < probability else ""

    for sentence in sentences:
        sentence = _FORMAL.sub(lambda found: _CASUAL_ENDINGS[found[0]] if random.random() < 0.7 else found[0], sentence)
        sentence = re.sub("(?<=[でま]す)(?=。)", lambda _: sample("ね よ よね かね", 0.2), sentence)
        clauses = (sample(_FILLERS, filler_rate) + clause for clause in sentence.split("、"))
        yield sample(_OPENERS, 0.15) + "、".join(clauses)
        if reply := sample(_REPLIES, filler_rate / 3):
            yield sample("はい、 うん、 あ、 ああ、", 0.3) + reply + "。"


def without_marks(sentences: list[str], random: Random, spaces: float = 0.0) -> list[str]:
    """The sentences without punctuation. `spaces` is the probability that a space takes the place of a mark."""
    bare = (MARKS.sub(lambda _: " " * (random.random() < spaces), sentence).lstrip() for sentence in sentences)
    return [sentence for sentence in bare if sentence]
