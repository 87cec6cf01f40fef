"""Characters a second for each model through each interface, beside the peers."""

import gc
import time
from collections import deque
from functools import partial
from itertools import accumulate
from statistics import median

import processes
import spacy
from llama_index.core import Document

import spacy_paraseg
from spacy_paraseg.integrations.langchain import ParasegTextSplitter
from spacy_paraseg.integrations.llama_index import ParasegNodeParser
from spacy_paraseg.settings import MODELS
from spacy_paraseg.text.tokens.sudachi import analyse

BASELINE = '`spacy.blank("ja")`, only tokenising'
COMMAND = "the command on JSON Lines, less its start-up"
ROUNDS = 3
# The characters that a contender gets of each input in a round.
_MANY, _SOME, _FEW = 80_000, 10_000, 2_000
_QUICK_MODELS = [model for model in MODELS if model != "bert"]


def _each(function):
    return lambda texts: deque(map(function, texts), 0)


def _all(function, **options):
    return lambda texts: deque(function(texts, **options), 0)


def _baseline():
    blank = spacy.blank("ja")
    # spaCy's tokenizer refuses a long text.
    return BASELINE, _MANY, _each(lambda text: [blank(text[at : at + 10_000]) for at in range(0, len(text), 10_000)])


def quick_contenders():
    """Yield the name, the characters in a round and a function of texts, for all that needs no transformer."""
    yield _baseline()
    yield "Sudachi alone", _MANY, _each(lambda text: deque(analyse(text), 0))
    variants = {model: {"model": model} for model in _QUICK_MODELS} | {"maxent with topics": {"topics": True}}
    for name, options in variants.items():
        yield f"`split_many`, {name}", _MANY, _all(spacy_paraseg.split_many, **options)
    for name, options in variants.items():
        yield f"`split`, {name}", _MANY, _each(partial(spacy_paraseg.split, **options))
    for model in _QUICK_MODELS:
        yield f"`load`, {model}", _MANY, _all(spacy_paraseg.load(model).pipe)
    parser = ParasegNodeParser()
    yield "our LangChain splitter", _MANY, ParasegTextSplitter().create_documents
    yield "our LlamaIndex parser", _MANY, lambda texts: parser([Document(text=text) for text in texts])


def slow_contenders(chosen):
    """The same for bert, GiNZA and the peers with their `chosen` settings, beside `split` with each model."""
    import peers

    yield _baseline()
    for model in MODELS:
        yield f"`split`, {model}", _SOME if model == "bert" else _MANY, _each(partial(spacy_paraseg.split, model=model))
    yield "`split_many`, bert", _SOME, _all(spacy_paraseg.split_many, model="bert")
    yield "`load`, bert", _SOME, _all(spacy_paraseg.load("bert").pipe)
    ginza = spacy.load("ja_ginza")
    yield "GiNZA alone", _FEW, _all(ginza.pipe)
    for model in MODELS:
        pipe = ginza.create_pipe(f"para_{model}")
        yield f"GiNZA with {model}", _FEW, lambda texts, pipe=pipe: deque(pipe.pipe(ginza.pipe(texts)), 0)
    for peer, chars in ((peers.RECURSIVE, _MANY), (peers.SEMANTIC, _FEW)):
        yield peer, chars, _each(peers.make(peer, for_timing=True, **chosen[peer, "paragraphs"]))


def compare(inputs, contenders, command_folder=None):
    """For each contender and input: its speed and its ratio to the baseline's, each the median of the rounds.

    With a `command_folder` for its files, the command is timed too, on all the posts.
    """
    contenders, speeds = list(contenders), {}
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
            if command_folder and kind == "a post":
                speeds.setdefault((COMMAND, kind), []).append(processes.command_speed(texts, command_folder))
    return {
        (name, kind): (median(own), median(a / b for a, b in zip(own, speeds[BASELINE, kind], strict=True)))
        for (name, kind), own in speeds.items()
    }
