"""Characters a second for each model through each interface in Python, beside the peers."""

import gc
import time
from collections import deque
from functools import partial
from itertools import accumulate
from statistics import median

import peers
import spacy
from llama_index.core import Document

import spacy_paraseg
from spacy_paraseg.integrations.langchain import ParasegTextSplitter
from spacy_paraseg.integrations.llama_index import ParasegNodeParser
from spacy_paraseg.settings import MODELS
from spacy_paraseg.text.tokens.sudachi import analyse

BASELINE = '`spacy.blank("ja")`, only tokenising'
ROUNDS = 3
# The characters that a contender gets of each input in a round.
_MANY, _SOME, _FEW = 250_000, 10_000, 2_000


def _each(function):
    return lambda texts: deque(map(function, texts), 0)


def _piped(nlp):
    return lambda texts: deque(nlp.pipe(texts), 0)


def _contenders(chosen):
    blank, ginza = spacy.blank("ja"), spacy.load("ja_ginza")
    # spaCy's tokenizer refuses a long text.
    yield BASELINE, _MANY, _each(lambda text: [blank(text[at : at + 10_000]) for at in range(0, len(text), 10_000)])
    yield "Sudachi alone", _MANY, _each(lambda text: deque(analyse(text), 0))
    for model in MODELS:
        yield f"`split`, {model}", _SOME if model == "bert" else _MANY, _each(partial(spacy_paraseg.split, model=model))
    yield "`split`, maxent with topics", _MANY, _each(partial(spacy_paraseg.split, topics=True))
    for model in MODELS:
        yield f"`load`, {model}", _SOME if model == "bert" else _MANY, _piped(spacy_paraseg.load(model))
    splitter, parser = ParasegTextSplitter(), ParasegNodeParser()
    yield "our LangChain splitter", _MANY, _each(lambda text: splitter.create_documents([text]))
    yield "our LlamaIndex parser", _MANY, _each(lambda text: parser([Document(text=text)]))
    yield "GiNZA alone", _FEW, _piped(ginza)
    for model in MODELS:
        pipe = ginza.create_pipe(f"para_{model}")
        yield f"GiNZA with {model}", _FEW, lambda texts, pipe=pipe: deque(pipe.pipe(ginza.pipe(texts)), 0)
    for peer, chars in ((peers.RECURSIVE, _MANY), (peers.SEMANTIC, _FEW)):
        yield peer, chars, _each(peers.make(peer, for_timing=True, **chosen[peer, "paragraphs"]))


def compare(inputs, chosen):
    """For each contender and input: its speed and its ratio to the baseline's, each the median of the rounds."""
    contenders, speeds = list(_contenders(chosen)), {}
    for _, _, run in contenders:
        run(["".join(inputs["short records"][-9:])])
    gc.freeze()
    for number in range(ROUNDS):
        for kind, texts in inputs.items():
            # Each round has texts of its own, since no one splits the same text again.
            fresh = texts[number::ROUNDS]
            for name, chars, run in contenders:
                given = [
                    t[:chars]
                    for t, before in zip(fresh, accumulate(map(len, fresh), initial=0), strict=False)
                    if before < chars
                ]
                start = time.perf_counter()
                run(given)
                speeds.setdefault((name, kind), []).append(sum(map(len, given)) / (time.perf_counter() - start))
    return {
        (name, kind): (median(own), median(a / b for a, b in zip(own, speeds[BASELINE, kind], strict=True)))
        for (name, kind), own in speeds.items()
    }
