"""Show that memory levels off over many different short texts. Needs a Unix system."""

import random
import resource

import spacy_paraseg

chooser = random.Random(0)
for number in range(1, 200_001):
    word = "".join(chr(chooser.randrange(0x4E00, 0x9FA0)) for _ in range(3))
    spacy_paraseg.split(f"倉庫{number}の{word}を数えた。帳簿を閉じた。", count=2)
    if number % 40_000 == 0:
        print(f"{number:,} texts: peak resident size {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss:,}")
