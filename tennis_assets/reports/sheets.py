"""Tables of formatted figures, which a page and the terminal both show."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

import pandas as pd
from markupsafe import Markup

from tennis_assets.reports.page import MISSING, Column, Format, cell_text, grid

# By stored column: its heading and its format.
Layout = Mapping[str, tuple[str, Format]]


class Quoted(NamedTuple):
    ours: str
    published: str


Cell = str | Quoted


class Sheet:
    """`rows` map headings to cells. Columns are figures, but for the first `labels` and last `remarks`.

    Published figures get a column of their own, after ours. A column with nothing measured is left out.
    """

    def __init__(
        self, caption: str, rows: Iterable[Mapping[str, Cell]], labels: int = 1, remarks: int = 0
    ) -> None:
        self.caption, self.columns = caption, list(_columns(list(rows), labels, remarks))

    @property
    def html(self) -> Markup:
        return grid(self.columns, self.caption) if self.columns else Markup()


def _columns(rows: list[Mapping[str, Cell]], labels: int, remarks: int) -> Iterator[Column]:
    for position, title in enumerate(rows[0] if rows else ()):
        entries = [row[title] for row in rows]
        ours = [cell.ours if isinstance(cell, Quoted) else cell for cell in entries]
        published = [cell.published if isinstance(cell, Quoted) else "" for cell in entries]
        if set(ours) == {MISSING}:
            continue
        if position >= len(rows[0]) - remarks:
            yield Column(title, "remark", ours)
        else:
            yield Column(title, "text" if position < labels else "number", ours)
        if any(published):
            yield Column("paper", "published", published)


def beside(value: Any, how: Format, published: str | None = None) -> Cell:
    return Quoted(cell_text(value, how), published) if published else cell_text(value, how)


def cells(
    row: Mapping[Any, Any], layout: Layout, published: Mapping[str, str] | None = None
) -> dict[str, Cell]:
    return {
        title: beside(row[name], how, (published or {}).get(name)) for name, (title, how) in layout.items()
    }


def figure_list(
    caption: str, row: Mapping[Any, Any], layout: Layout, published: Mapping[str, str] | None = None
) -> Sheet:
    """One row's figures, one under another."""
    return Sheet(
        caption, ({"Figure": title, "Value": cell} for title, cell in cells(row, layout, published).items())
    )


def records(frame: pd.DataFrame) -> list[dict[Any, Any]]:
    return frame.to_dict("records")
