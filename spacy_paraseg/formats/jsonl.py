"""JSON Lines: a document to a line."""

import json
from collections.abc import Collection
from typing import Any

from ..decode.results import Division


def read_record(line: str) -> dict[str, Any]:
    try:
        record = json.loads(line)
    except json.JSONDecodeError as error:
        raise ValueError(f"not JSON: {error.msg} (column {error.colno})") from error
    except RecursionError as error:
        raise ValueError("the JSON is nested too deeply") from error
    if not isinstance(record, dict) or not isinstance(record.get("text"), str):
        raise ValueError('expected an object with a string in "text"')
    return record


def write_record(line: str, fields: Collection[str], default_id: int | str, division: Division) -> str:
    """Add our result to an object's line, which is otherwise kept to the letter. `fields` are the names that it has."""
    added: dict[str, Any] = {} if "id" in fields else {"id": default_id}
    for name, segments, keys in (
        ("paragraphs", division.paragraphs, ("text", "start", "end", "score")),
        ("topics", division.topics, ("start", "end", "state", "keywords")),
    ):
        while name in fields:
            name = f"paraseg_{name}"
        if segments is not None:
            added[name] = [{key: getattr(segment, key) for key in keys} for segment in segments]
    return line[:-1] + (", " if fields else "") + json.dumps(added, ensure_ascii=False)[1:] + "\n"
