"""Results as HTML for a notebook's cell. All of a user's text is escaped."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from html import escape

MAX_ROWS = 20
MAX_CELL_CHARACTERS = 80


def framed(page: str) -> str:
    """A report in a frame, so that its styles and the notebook's stay apart."""
    source = page.replace("&", "&amp;").replace('"', "&quot;")
    style = "width:100%;height:44rem;border:1px solid #b8c2cc;box-sizing:border-box;resize:vertical"
    return f'<iframe title="Report" sandbox style="{style}" srcdoc="{source}"></iframe>'


def drawings(images: Iterable[str]) -> str:
    """Each image at its own size, since a tree that was made to fit could not be read."""
    frame = '<div style="overflow:auto;max-height:44rem"><div style="width:max-content">'
    return "".join(f"{frame}{image}</div></div>" for image in images)


def text(content: str) -> str:
    return f"<pre>{escape(content)}</pre>"


def table(columns: Sequence[str], rows: Sequence[Mapping[str, object]]) -> str:
    """The first rows, in those of the columns that any of them has."""
    shown = rows[:MAX_ROWS]
    used = [column for column in columns if any(row.get(column) is not None for row in shown)]
    head = "".join(f"<th>{escape(column)}</th>" for column in used)
    lines = ["".join(f"<td>{_cell(row.get(column))}</td>" for column in used) for row in shown]
    body = "".join(f"<tr>{line}</tr>" for line in lines)
    note = f"<p>{len(shown)} of {len(rows):,} rows</p>" if len(rows) > len(shown) else ""
    return f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>{note}"


def _cell(value: object) -> str:
    content = "" if value is None else str(value)
    is_long = len(content) > MAX_CELL_CHARACTERS
    return escape(content[:MAX_CELL_CHARACTERS] + "…" * is_long)
