"""Self-contained HTML pages. Everything is escaped, and a page may load nothing and run nothing."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

import jinja2
import pandas as pd
from markupsafe import Markup

# A format specification such as ".3f" or "+.1%", or a function of the value.
Format = str | Callable[[Any], str]
# Plain text is a paragraph. `Markup` is what the functions here and `Chart.html` return.
Block = str | Markup
MISSING = "\N{EN DASH}"

_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("tennis_assets.reports"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


@dataclass(frozen=True)
class Section:
    anchor: str
    title: str
    blocks: Iterable[Block]
    # Sections of the same part are listed together in the contents.
    part: str = ""


class Column(NamedTuple):
    title: str
    kind: Literal["text", "number", "published", "remark"]
    cells: Sequence[str]


def render(template: str, *, title: str, simulated: bool, **context: object) -> str:
    """A whole page, from a file in `templates/` that extends `base.html`."""
    return _TEMPLATES.get_template(template).render(title=title, simulated=simulated, **context)


def render_sections(
    title: str, sections: Iterable[Section], *, simulated: bool, opening: Iterable[Block] = ()
) -> str:
    """A whole page of sections, with a list of contents."""
    return render("sections.html", title=title, simulated=simulated, sections=list(sections), opening=opening)


def _macro(name: str, *arguments: object) -> Markup:
    return getattr(_TEMPLATES.get_template("blocks.html").module, name)(*arguments)


def cell_text(value: Any, how: Format | None = None) -> str:
    if pd.api.types.is_scalar(value) and pd.isna(value):
        return MISSING
    if callable(how):
        return how(value)
    if how is None and isinstance(value, pd.Timestamp):
        how = "%Y-%m-%d"
    return format(value, how or "")


def grid(columns: Sequence[Column], caption: str = "") -> Markup:
    return _macro("table", columns, zip(*(column.cells for column in columns), strict=True), caption)


def table(frame: pd.DataFrame, formats: Mapping[str, Format] | None = None, caption: str = "") -> Markup:
    """The frame under its own column names. Numeric and formatted columns are set to the right."""
    formats = formats or {}
    columns = [
        Column(
            name,
            "number" if name in formats or pd.api.types.is_numeric_dtype(frame[name]) else "text",
            [cell_text(value, formats.get(name)) for value in frame[name]],
        )
        for name in frame
    ]
    return grid(columns, caption)


def tiles(figures: Iterable[tuple[str, str, str]]) -> Markup:
    """Headline figures, each with a title above it and a remark below."""
    return _macro("tiles", figures)


def heading(text: str) -> Markup:
    return Markup("<h3>{}</h3>").format(text)


def note(text: str) -> Markup:
    return Markup('<p class="note">{}</p>').format(text)


def command(lead_in: str, line: str) -> Markup:
    return Markup("<p>{} <code>{}</code></p>").format(lead_in, line)


def link(text: str, page: str) -> Markup:
    """A link to another page, by its path from this one."""
    return Markup('<p><a href="./{}">{}</a></p>').format(page, text)


def joined(blocks: Iterable[Block]) -> Markup:
    return _macro("flow", blocks)


def side_by_side(blocks: Iterable[Block]) -> Markup:
    """As many across as fit; one under another on a phone."""
    return Markup('<div class="row">{}</div>').format(joined(blocks))


def folded(summary: str, blocks: Iterable[Block]) -> Markup:
    return Markup("<details><summary>{}</summary>{}</details>").format(summary, joined(blocks))
