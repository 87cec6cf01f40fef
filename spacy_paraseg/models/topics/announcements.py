"""Sentences that say outright that the subject changes. The corpora of speech mark no sections to learn these from."""

import re

from ...text.marks import NAME_LABEL
from ..passages import Passage

_ANNOUNCEMENT = re.compile(
    r"(?:次に|つぎに|続いて|続きまして|最後に|さて|それでは|では)、?[^。、「\n]{0,20}?"
    r"(?:に移り|に入りま|の話題|の議題|の話で|の件で|について(?:です|でご|お?伺|お尋|お聞|お話|質問|ご?報告))"
    r"|(?:次に|続いて|続きまして|最後に)、?[^。、「\nはがを]{1,12}(?:です[が。]|でございます)"
    r"|次の(?:議題|話題|質問|テーマ|ニュース)|話[はが題][がは]?変わ|(?:また、)?別件"
)
# A speaker's name may come first.
_OPENING = re.compile(rf"(?:{NAME_LABEL}\s*)?(?:{_ANNOUNCEMENT.pattern})")


def find_announcements(passage: Passage) -> list[int]:
    """The indices of the passage's sentences that announce a new subject, but for its first sentence."""
    return [i for i, start in enumerate(passage.starts.tolist()) if i and _OPENING.match(passage.text, start)]
