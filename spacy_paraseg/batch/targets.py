"""Where each input's output goes."""

import os
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

from ..formats.folders import is_gzipped
from ..formats.registry import FORMATS, extension, extensions_of
from .inputs import OUTPUT_MARK, STDIN, Input

SUFFIXES = {"text": ".txt", "markdown": ".md", "jsonl": ".jsonl", "html": ".html"}
_FORMAT_OF_SUFFIX = extensions_of(("text", "markdown", "jsonl")) | {".html": "html", ".htm": "html"}


def format_to_write(output: str) -> str:
    return _FORMAT_OF_SUFFIX.get(extension(Path(output)), "text")


def find_targets(inputs: Sequence[Input], name: str, to: str) -> dict[Input, Path]:
    """Refuses what would lose data."""
    output, is_one_file = Path(name), len(inputs) == 1 and not inputs[0].was_found
    if (
        not output.is_dir()
        and not name.endswith(("/", os.sep))
        and (is_one_file or extension(output) in _FORMAT_OF_SUFFIX)
    ):
        targets = dict.fromkeys(inputs, output)
    elif any(source.path == STDIN for source in inputs):
        raise ValueError(f"{output}: standard input has no name to take in a folder")
    elif output.is_file():
        raise ValueError(f"{output}: is a file, and several inputs need a folder")
    else:
        targets = _mirrored(inputs, output, to)
    owners = {source.path.resolve() for source in inputs}
    for source, target in targets.items():
        if not source.is_at(target):
            if target.resolve() in owners:
                raise ValueError(f"{target}: the output for {source.name} would overwrite this input")
            continue
        if to == "html":
            raise ValueError(f"{target}: writing a page over it would lose its text; name another file")
        if source.format == "jsonl" != to:
            raise ValueError(f"{target}: writing {to} over it would lose its other fields; give --to jsonl")
        if FORMATS[source.format].extracts:
            raise ValueError(f"{target}: writing over it would lose its times or notes; name another file")
    return targets


def mark_if_inside(targets: Mapping[Input, Path], name: str) -> None:
    """Mark an output folder that lies inside a folder that was searched, unless it holds originals."""
    output = Path(name).resolve()
    homes = {home.resolve() for home in {source.home for source in targets if source.was_found}}
    is_folder = all(target != Path(name) for target in targets.values())
    holds_input = any(source.path.resolve().is_relative_to(output) for source in targets)
    if is_folder and not holds_input and homes.intersection(output.parents):
        output.mkdir(parents=True, exist_ok=True)
        (output / OUTPUT_MARK).touch()


def not_done(targets: Mapping[Input, Path]) -> list[Input]:
    """A target is only ever written whole, so one that is newer than its input is finished."""
    if len(set(targets.values())) < len(targets) or any(source.path == STDIN for source in targets):
        raise ValueError("--skip-done needs files to read, and an output file for each")
    return [s for s, target in targets.items() if not target.is_file() or _changed_at(target) <= _changed_at(s.path)]


def _changed_at(path: Path) -> int:
    return path.stat().st_mtime_ns


def _mirrored(inputs: Sequence[Input], output: Path, to: str) -> dict[Input, Path]:
    homes = {home: home.resolve() for home in {source.home for source in inputs}}
    root = os.path.commonpath(list(homes.values()))
    places = {s: output / homes[s.home].relative_to(root) / s.path.relative_to(s.home) for s in inputs}
    renamed = {source: _renamed(place, source.format, to) for source, place in places.items()}
    # A recogniser writes talk.srt beside talk.json, and their outputs must not be one file.
    uses = Counter(str(target).lower() for target in renamed.values())
    own = {source.path.resolve() for source in inputs}
    targets = {
        source: _extended(places[source], to)
        if uses[str(target).lower()] > 1 and target != places[source] and target.resolve() not in own
        else target
        for source, target in renamed.items()
    }
    if shared := [target for target, count in Counter(targets.values()).items() if count > 1]:
        raise ValueError(f"{shared[0]}: the outputs of two inputs would overwrite each other; name another folder")
    return targets


def _renamed(place: Path, source_format: str, to: str) -> Path:
    if source_format == to or (source_format, to) == ("markdown", "text"):
        return place
    plain = place.with_suffix("") if is_gzipped(place) else place
    return plain.with_name(plain.stem + SUFFIXES[to] + ".gz" * is_gzipped(place))


def _extended(place: Path, to: str) -> Path:
    return place.with_name(place.name + SUFFIXES[to])
