"""Topic headings and timestamps, as all the writers print them."""

from ...decode.results import Segment

_HEADING_KEYWORDS = 3


def title(topic: Segment, number: int) -> str:
    """Return a heading for `topic`: its first keywords or, if it has none, 話題 and its `number`."""
    return "・".join(topic.keywords[:_HEADING_KEYWORDS]) or f"話題{number}"


def clock(seconds: float | None) -> str:
    """Format a time as 03:07 or 1:03:07, or as "" if it is unknown."""
    if seconds is None:
        return ""
    hours, rest = divmod(int(seconds), 3600)
    minutes_and_seconds = f"{rest // 60:02}:{rest % 60:02}"
    return f"{hours}:{minutes_and_seconds}" if hours else minutes_and_seconds
