"""Recognising a table by its columns."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import pandas as pd

from tennis_assets.errors import UserError
from tennis_assets.sources.tabular.grids import Grid
from tennis_assets.sources.tabular.sheet import Sheet
from tennis_assets.sources.tabular.text import keyword
from tennis_assets.store.schema import Table


@dataclass(frozen=True)
class Layout:
    """A kind of file. `read` takes its sheet and its name, and gives the table that it feeds and the rows.

    A file has every `required` column, at least one of `any_of`, and none of `excluded`.
    `spellings` gives other headers for a column, separated by commas. `blanks` are its own signs for missing.
    """

    label: str
    read: Callable[[Sheet, str], tuple[Table, pd.DataFrame]]
    required: tuple[str, ...]
    any_of: tuple[str, ...] = ()
    excluded: tuple[str, ...] = ()
    spellings: Mapping[str, str] = field(default_factory=dict)
    blanks: frozenset[str] = frozenset()

    @cached_property
    def keywords(self) -> dict[str, str]:
        """The column that each known header stands for."""
        others = {
            keyword(word): keyword(c) for c, words in self.spellings.items() for word in words.split(",")
        }
        return others | {keyword(c): keyword(c) for c in (*self.required, *self.any_of, *self.spellings)}

    def found(self, grid: Grid) -> set[str]:
        return {self.keywords[name] for name in map(keyword, grid.header) if name in self.keywords}

    def missing(self, grid: Grid) -> list[str]:
        found = self.found(grid)
        missing = [column for column in self.required if keyword(column) not in found]
        if self.any_of and not found & set(map(keyword, self.any_of)):
            missing.append(" or ".join(self.any_of))
        return missing

    def excludes(self, grid: Grid) -> bool:
        return bool(set(map(keyword, grid.header)) & set(map(keyword, self.excluded)))

    def open(self, grid: Grid) -> Sheet:
        sheet = Sheet(grid, self.keywords, self.blanks)
        if sheet.rows.empty:
            raise NoRows(f"it has the header of {self.label} but no rows.")
        return sheet


class NoRows(UserError):
    """As in a season's file before its first match."""


class Unrecognised(UserError):
    """A table that resembles no layout, as opposed to a known kind with a fault."""


def known_keywords(layouts: Iterable[Layout]) -> set[str]:
    return {name for layout in layouts for name in layout.keywords}


def recognise(grid: Grid, layouts: Sequence[Layout]) -> Layout:
    """The first layout that fits. Otherwise the error names what the nearest one lacks."""
    candidates = [layout for layout in layouts if not layout.excludes(grid)]
    for layout in candidates:
        if not layout.missing(grid):
            return layout
    nearest = max(candidates, key=lambda layout: len(layout.found(grid)))
    lacks = f"the columns {', '.join(nearest.missing(grid))} of {nearest.label} are missing"
    resembles = len(nearest.found(grid)) > 2
    names = [name for name in grid.header if name]
    if resembles and sum(name.isdigit() for name in names) > 2:
        raise UserError(
            f"the header on row {grid.header_row} is damaged: match data runs into it, and {lacks}. "
            "Get a fresh copy of the file."
        )
    shown = ", ".join(name[:30] for name in names[:12]) + (", ..." if len(names) > 12 else "")
    raise (UserError if resembles else Unrecognised)(f"{lacks}. Row {grid.header_row} has: {shown}.")
