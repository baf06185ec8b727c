"""The data rows of one table, read a column at a time. Each distinct value is parsed once."""

import re
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from tennis_assets.errors import UserError
from tennis_assets.sources import limits
from tennis_assets.sources.tabular import values
from tennis_assets.sources.tabular.dates import read_dates
from tennis_assets.sources.tabular.grids import Grid
from tennis_assets.sources.tabular.text import keyword, tidy

# How spreadsheets, R, pandas and databases write an empty cell.
BLANKS = frozenset(
    {"", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NaT", "<NA>", "NULL", "null", "None", "\\N"}
)
FENCE_OR_RULE = re.compile(r"```\w*|:?-{3,}:?")
UNIT = re.compile(r"(?i)[(\[]?(-|%|cm|m|kg|lbs?|in|ft|min|years)[)\]]?")
TOTALS = ("total", "totals", "sum", "average")


class Sheet:
    """Columns come back as series indexed by row number. An absent column is all null.

    `spellings` maps the keyword of another header to the keyword that callers ask for.
    """

    def __init__(
        self, grid: Grid, spellings: Mapping[str, str], blanks: frozenset[str] = frozenset()
    ) -> None:
        self._header, self._blanks = grid.header, BLANKS | blanks
        self._positions: dict[str, list[int]] = {}
        for position, name in enumerate(map(keyword, grid.header)):
            self._positions.setdefault(spellings.get(name, name), []).append(position)
        self.units: dict[str, str] = {}
        cells = grid.cells()
        columns = [self._distinct(cells[position]) for position in cells]
        filled = np.array([(texts != "")[codes] for texts, codes in columns])
        # Files that were joined end to end repeat their header.
        repeats = sum(
            (t == name)[codes] for (t, codes), name in zip(columns, grid.header, strict=False) if name
        )
        data = np.logical_and(filled.any(axis=0), repeats < 2)
        if data.any():
            self._leave_out_margins(columns, data)
        self._columns = [(texts, codes[data]) for texts, codes in columns]
        self.rows = cells.index[data]
        self.notes = pd.Series(np.full(len(self.rows), None), self.rows)
        self.rejected = self.notes.copy()
        self.reject(filled[len(grid.header) :, data].any(axis=0), "it has more cells than the header")
        self.cut_short = grid.cut_short & (self.rows == cells.index.max())

    def _leave_out_margins(self, columns: list[tuple[np.ndarray, np.ndarray]], data: np.ndarray) -> None:
        """A first row of units is kept apart, and a last row of totals is no data."""
        ends = np.flatnonzero(data)[[0, -1]]
        first, last = ([texts[codes[row]] for texts, codes in columns] for row in ends)
        if all(UNIT.fullmatch(cell) for cell in first if cell):
            data[ends[0]] = False
            self.units = {name: keyword(first[places[0]]) for name, places in self._positions.items()}
        if keyword(next(filter(None, last))) in TOTALS:
            data[ends[1]] = False

    def _distinct(self, column: pd.Series) -> tuple[np.ndarray, np.ndarray]:
        written, codes = column.cat.categories.tolist(), column.cat.codes.to_numpy()
        longest = max(written, key=len, default="")
        if len(longest) > limits.MAX_CELL_CHARACTERS:
            raise UserError(
                f"row {(column == longest).idxmax()} has a cell over the limit of "
                f"{limits.MAX_CELL_CHARACTERS:,} characters. Look for an unclosed quote."
            )
        texts = [
            "" if t in self._blanks or (t[0] in "`:-" and FENCE_OR_RULE.fullmatch(t)) else t
            for t in map(tidy, written)
        ]
        return np.array(texts, dtype=object), codes

    def __contains__(self, column: str) -> bool:
        return keyword(column) in self._positions

    def title(self, column: str) -> str:
        """The column's name as the file writes it."""
        return self._header[self._positions[keyword(column)][0]] if column in self else column

    def _cells(self, column: str) -> tuple[np.ndarray, np.ndarray]:
        if column not in self:
            return np.array([""], dtype=object), np.zeros(len(self.rows), dtype=int)
        first, *others = self._positions[keyword(column)]
        texts, codes = self._columns[first]
        for other in others:
            if (texts[codes] != np.take(*self._columns[other])).any():
                raise UserError(
                    f"columns {first + 1} ({self._header[first]}) and {other + 1} ({self._header[other]}) "
                    "mean the same but hold different values. Remove one."
                )
        return texts, codes

    def note(self, where: Any, note: str | np.ndarray) -> None:
        """Add one note, or a note for each of the rows `where`."""
        if where.any():
            self.notes[where] = (self.notes[where] + "\n").fillna("") + note

    def reject(self, where: Any, reason: str) -> None:
        if where.any():
            self.rejected[where & self.rejected.isna()] = reason

    def text(self, column: str) -> pd.Series:
        texts, codes = self._cells(column)
        return pd.Series(np.where(texts == "", None, texts)[codes], self.rows)  # type: ignore[call-overload]

    def read(self, column: str, parse: Callable[[str], Any], dtype: Any = object) -> pd.Series:
        """Parse a column, and note every cell that was repaired or could not be read."""
        texts, codes = self._cells(column)
        parsed, notes, title = np.full(len(texts), None), {}, self.title(column)
        for code, text in enumerate(texts.tolist()):
            try:
                value = parse(text) if text else None
            except ValueError:
                notes[code] = f"{title} {text!r} cannot be read and was blanked"
                continue
            if isinstance(value, values.Repaired):
                value = value.value
                notes[code] = f"{title} {text!r} was read as {value}"
            parsed[code] = value
        if notes:
            noted = np.isin(codes, list(notes))
            self.note(noted, pd.Series(codes[noted]).map(notes).to_numpy())
        return pd.Series(parsed.astype(dtype)[codes], self.rows)

    def whole(self, column: str, parse: Callable[[str], Any] = values.whole) -> pd.Series:
        return self.read(column, parse, float)

    def decimal(self, column: str, parse: Callable[[str], Any] = values.decimal) -> pd.Series:
        """A decimal comma counts as a repair only among decimal points."""
        if any("." in text for text in self._cells(column)[0] if text != self.title(column)):
            return self.read(column, parse, float)
        return self.read(column, lambda text: parse(text.replace(",", ".")), float)

    def dates(self, column: str, **options: Any) -> pd.Series:
        """`options` are those of `read_dates`."""
        written = self.text(column).dropna().drop_duplicates()
        days = read_dates(dict(zip(written, written.index, strict=True)), self.title(column), **options)

        def look_up(text: str) -> Any:
            if text not in days:
                raise ValueError(text)
            return days[text]

        return self.read(column, look_up, "datetime64[ns]")

    def require(self, column: str, parsed: pd.Series, expected: str) -> None:
        """Reject rows whose cell was not understood, for columns where a blank means something else."""
        written = self.text(column)
        for text in written[parsed.isna()].dropna().unique():
            self.reject(written == text, f"{self.title(column)} {text!r} cannot be read. Write {expected}")

    def require_some(self) -> None:
        """Refuse a file all of whose rows are rejected."""
        if self.rejected.notna().all():
            raise UserError(f"no row can be used. On row {self.rows[0]}, {self.rejected.iloc[0]}.")

    def provenance(self) -> dict[str, Any]:
        """To be taken after every column has been read. What concerns the whole file is filled in later."""
        return {
            "file": None,
            "file_id": None,
            "saved_at": None,
            "row": self.rows,
            "rejected": self.rejected,
            "notes": self.notes,
        }
