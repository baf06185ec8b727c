"""Tables of formatted figures, which a page and the terminal both show."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import pandas as pd
from markupsafe import Markup

from tennis_assets.reports.page import Format, cell_text, table

# By stored column: its heading and its format.
Layout = Mapping[str, tuple[str, Format]]


@dataclass(frozen=True)
class Sheet:
    """`rows` map headings to text. The first `labels` columns are words, and the rest figures."""

    caption: str
    rows: Iterable[Mapping[str, str]]
    labels: int = 1

    @property
    def frame(self) -> pd.DataFrame:
        return pd.DataFrame(list(self.rows))

    @property
    def html(self) -> Markup:
        frame = self.frame
        return (
            table(frame, dict.fromkeys(frame.columns[self.labels :], str), self.caption)
            if len(frame)
            else Markup()
        )


def beside(value: Any, how: Format, published: str | None = None) -> str:
    """Our figure, with the published one in brackets."""
    return cell_text(value, how) + (f" ({published})" if published else "")


def cells(
    row: Mapping[Any, Any], layout: Layout, published: Mapping[str, str] | None = None
) -> dict[str, str]:
    return {
        title: beside(row[name], how, (published or {}).get(name)) for name, (title, how) in layout.items()
    }


def records(frame: pd.DataFrame) -> list[dict[Any, Any]]:
    return frame.to_dict("records")
