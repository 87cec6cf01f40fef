"""JSON Lines: a document to a line."""

import json
from collections.abc import Collection
from typing import Any

from ..decode.results import Division
from .registry import FORMATS


def parse_json(text: str) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        line = f"line {error.lineno}, " * (error.lineno > 1)
        raise ValueError(f"not JSON: {error.msg} ({line}column {error.colno})") from error
    except RecursionError as error:
        raise ValueError("the JSON is nested too deeply") from error


def read_record(line: str) -> dict[str, Any]:
    record = parse_json(line)
    if not isinstance(record, dict) or not isinstance(record.get("text"), str):
        raise ValueError('expected an object with a string in "text"')
    return record


def write_record(line: str, fields: Collection[str], default_id: int | str, division: Division) -> str:
    """Add our result to an object's line, which is otherwise kept to the letter. `fields` are the names that it has."""
    timed = ("start_time", "end_time", "speaker") if division.view.hints.is_spoken else ()
    results: dict[str, Any] = {"text": division.view.clean.source} if FORMATS[division.format].extracts else {}
    for name, segments, keys in (
        ("paragraphs", division.paragraphs, ("text", "start", "end", "score", *timed)),
        ("topics", division.topics, ("start", "end", "state", "keywords", *timed)),
    ):
        if segments is not None:
            results[name] = [{key: getattr(segment, key) for key in keys} for segment in segments]
    added: dict[str, Any] = {} if "id" in fields else {"id": default_id}
    for name, result in results.items():
        while name in fields:
            name = f"paraseg_{name}"
        added[name] = result
    return line[:-1] + (", " if fields else "") + json.dumps(added, ensure_ascii=False)[1:] + "\n"
