"""What a spoken sentence's words, and those just before it, say about whether a topic starts with it."""

import re

import numpy as np

from ....arrays import Flags, Floats
from ....text.marks import NAME_LABEL
from ....text.tokens.tags import PUNCTUATION, tag_class
from ....text.view import View

_FILLERS = r"(?:はい|うん|ええ?ー*っ?と?|あのー?|あっ?|ま[あぁ]|なんか|(?:それ|そん)?で|ちょっと|全然|[、,ー]){0,6}"
_NEXT = "(?:じゃあ?|(?:それ)?では|そしたら|ちなみに|そうだ(?=、))"
_ANNOUNCEMENT = (
    "[^。？?]{0,16}?(?:(?<![会電世])話題?[はがを]?(?:全然|ちょっと|少し)?変(?:わ(?:る|りま|って)|え[るまて])"
    "|(?:別|違う|次)の?(?:話|議題|テーマ|トピック|コーナー|お便り|ニュース)|本題[にへ]|別件)"
    "|[^。？?]{0,30}?(?:に移り(?:たい|ま[すし][^た])|について[も、]?(?:聞いて|話して|伺って|見て)いき)"
    f"|{_NEXT}?、?(?:次[には]|続いて|続きまして|最後に)[^。]{{0,20}}?(?:に[行い]きま|に入りま|の話|の件|について)"
)
_TRANSITION = (
    f"{_NEXT}?、?(?:ところで|そう[い言]えば|そういや|さて(?!おき)|あと[さね]|続いて|続きまして|それはそうと"
    "|というわけで|ということで(?!す))"
)
_RESPONSE = "そう|なるほど|確かに|たしかに|へ[えーぇ]|ですよね|だよね|それ[はがもをっ]|だから|でも|いや"
_OPENING = re.compile(
    f"(?:{NAME_LABEL})?{_FILLERS}"
    f"(?:(?P<announcement>{_ANNOUNCEMENT})|(?P<transition>{_TRANSITION})|(?P<next>{_NEXT})|(?P<response>{_RESPONSE}))"
)
_OPENING_CHARS = 80
_OPENING_LOG_ODDS = {"announcement": 8.0, "transition": 3.0, "next": 1.0, "response": -1.5}
_QUESTION = re.compile(r"(?:[?？]|[でま]すか|でしたか|ましたか)[。.\s]*$")
# Log-odds for a sentence with no noun, such as a back-channel; for an answer; and for the rest of a broken clause.
_NO_NOUN, _ANSWER, _MID_CLAUSE = -4.0, -3.0, -3.0
# Log-odds at a change of speaker, and the weight of a reader's evidence for a paragraph, which is a long pause.
_NEW_TURN, _PAUSE_WEIGHT = 0.7, 0.2
_NOUN = tag_class("名詞-普通名詞", "名詞-固有名詞")
_CONTINUES = tag_class("助詞", "助動詞", "接尾辞", "動詞-非自立", "形容詞-非自立")
_LEAVES_OPEN = tag_class("助詞-格助詞", "助詞-係助詞", "連体詞", "接頭辞")


def cue_log_odds(view: View) -> Floats:
    """For each sentence, the log-odds that its wording, its turn and a pause add to a topic's starting there."""
    sentences = view.sentences(slice(0, len(view.starts)))
    matches = (_OPENING.match("".join(sentence[:_OPENING_CHARS].split())) for sentence in sentences)
    openings = np.array([_OPENING_LOG_ODDS[str(match.lastgroup)] if match else 0.0 for match in matches])

    has_noun = np.zeros(len(sentences), bool)
    has_noun[view.starts.searchsorted(view.tokens.starts[_NOUN[view.tokens.tags]], side="right") - 1] = True
    follows_question = np.array([False] + [bool(_QUESTION.search(sentence[-12:])) for sentence in sentences[:-1]])
    # An answer may come after a word such as そうですね.
    is_answer = follows_question | np.append(False, (follows_question & ~has_noun)[:-1])
    penalties = _NO_NOUN * ~has_noun + _ANSWER * is_answer + _MID_CLAUSE * _is_mid_clause(view)
    pauses = _PAUSE_WEIGHT * np.maximum(view.evidence, 0)
    return openings + penalties * (openings <= 0) + _NEW_TURN * view.forced + pauses


def _is_mid_clause(view: View) -> Flags:
    """Whether each sentence only goes on with the one before, as when a recogniser misplaces a stop or a speaker."""
    words = view.tokens.where(~PUNCTUATION[view.tokens.tags])
    firsts = words.starts.searchsorted(view.starts)
    return _CONTINUES[words.tags.take(firsts, mode="clip")] | _LEAVES_OPEN[words.tags[firsts - 1]]
