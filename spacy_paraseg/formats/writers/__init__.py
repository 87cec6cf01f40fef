"""A writer for each format that people read."""

from ...decode.results import Division
from .html import write_article
from .markdown import write_markdown
from .own_markdown import write_own_markdown
from .plain import write_text, write_turns


def write(division: Division, to: str, style: str | None = None) -> str:
    """One document as `text`, `markdown` or `html`. In HTML it is an article, which belongs under the page's `HEAD`.

    `style` is `blank` or `indent`, or None to mark paragraphs as the input does.
    """
    if to == "html":
        return write_article(division)
    if division.format == "markdown":
        return write_own_markdown(division, with_headings=to == "markdown", style=style)
    if to == "markdown":
        return write_markdown(division)
    return write_turns(division, style) if division.view.hints.is_spoken else write_text(division, style)
