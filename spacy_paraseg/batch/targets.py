"""Where each input's output goes."""

import os
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from ..formats.folders import is_gzipped, suffix_of
from ..settings import EXTRACTED_FORMATS
from .inputs import STDIN, Input

SUFFIXES = {"text": ".txt", "markdown": ".md", "jsonl": ".jsonl", "html": ".html"}
_OTHER_SUFFIXES = {".markdown": "markdown", ".ndjson": "jsonl", ".htm": "html"}


def format_to_write(output: str) -> str:
    return ({suffix: to for to, suffix in SUFFIXES.items()} | _OTHER_SUFFIXES).get(suffix_of(Path(output)), "text")


def is_standard_output(output: str) -> bool:
    """Replacing /dev/stdout would lose what a file that it appends to already holds."""
    return output == "-" or (Path(output).exists() and os.path.samestat(Path(output).stat(), os.fstat(1)))


def find_targets(inputs: Sequence[Input], name: str, to: str, *, is_one_file: bool) -> dict[Input, Path]:
    """Refuses what would lose data. `is_one_file` is whether the arguments named just a file, and not a set of them."""
    output = Path(name)
    if not output.is_dir() and not name.endswith(("/", os.sep)) and (is_one_file or _names_a_file(output)):
        targets = dict.fromkeys(inputs, output)
    elif any(source.path == STDIN for source in inputs):
        raise ValueError(f"{output}: standard input has no name to take in a folder")
    elif output.is_file():
        raise ValueError(f"{output}: is a file, and several inputs need a folder")
    else:
        targets = _mirrored(inputs, output, to)
    owners = {source.path.resolve(): source for source in inputs}
    for source, target in targets.items():
        if (owner := owners.get(target.resolve())) is None:
            continue
        if owner.path.resolve() != source.path.resolve():
            raise ValueError(f"{target}: the output for {source.path} would overwrite this input")
        if source.format == "jsonl" != to:
            raise ValueError(f"{target}: writing {to} over it would lose its other fields; give --to jsonl")
        if source.format in EXTRACTED_FORMATS:
            raise ValueError(f"{target}: writing over it would lose its times or notes; name another file")
    return targets


def is_done(source: Input, target: Path) -> bool:
    """A target is only ever written whole, so one that is newer than its input is finished."""
    return source.path != STDIN and target.is_file() and target.stat().st_mtime_ns > source.path.stat().st_mtime_ns


def _names_a_file(output: Path) -> bool:
    return suffix_of(output) in {*SUFFIXES.values(), *_OTHER_SUFFIXES}


def _mirrored(inputs: Sequence[Input], output: Path, to: str) -> dict[Input, Path]:
    homes = {home: home.resolve() for home in {source.home for source in inputs}}
    root = os.path.commonpath(list(homes.values()))
    places = {s: output / homes[s.home].relative_to(root) / s.path.relative_to(s.home) for s in inputs}
    renamed = {source: _renamed(place, source.format, to) for source, place in places.items()}
    # A recogniser writes talk.srt beside talk.json, and their outputs must not be one file.
    uses = Counter(str(target).lower() for target in renamed.values())
    targets = {
        source: target if uses[str(target).lower()] == 1 or target == places[source] else _extended(places[source], to)
        for source, target in renamed.items()
    }
    if shared := [target for target, count in Counter(targets.values()).items() if count > 1]:
        raise ValueError(f"{shared[0]}: the outputs of two inputs would overwrite each other")
    return targets


def _renamed(place: Path, source_format: str, to: str) -> Path:
    if source_format == to or (source_format, to) == ("markdown", "text"):
        return place
    plain = place.with_suffix("") if is_gzipped(place) else place
    return plain.with_name(plain.stem + SUFFIXES[to] + ".gz" * is_gzipped(place))


def _extended(place: Path, to: str) -> Path:
    return place.with_name(place.name + SUFFIXES[to])
