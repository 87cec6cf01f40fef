"""JSON Lines: a document to a line."""

import json
from dataclasses import asdict
from typing import Any

from ..decode import Segment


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


def write_record(fields: dict[str, Any], segments: list[Segment]) -> str:
    """A line with the input's fields and our result. Where the input has a field of that name, ours gets a prefix."""
    name = "paragraphs"
    while name in fields:
        name = f"paraseg_{name}"
    return json.dumps({**fields, name: [asdict(segment) for segment in segments]}, ensure_ascii=False) + "\n"
