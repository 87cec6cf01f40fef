"""How the writers name a topic and a time."""

from ...decode.results import Segment

_HEADING_KEYWORDS = 3


def title(topic: Segment, number: int) -> str:
    return "・".join(topic.keywords[:_HEADING_KEYWORDS]) or f"話題{number}"


def clock(seconds: float | None) -> str:
    """Such as 03:07 or 1:03:07; or "" where the time is unknown."""
    if seconds is None:
        return ""
    hours, rest = divmod(int(seconds), 3600)
    return f"{hours}:" * bool(hours) + f"{rest // 60:02}:{rest % 60:02}"
