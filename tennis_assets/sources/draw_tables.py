"""A draw that was saved from a spreadsheet, as the lines that a user would have typed."""

import pandas as pd

from tennis_assets.sources.tabular import workbooks
from tennis_assets.sources.tabular.grids import Grid, find_grids
from tennis_assets.sources.tabular.sheet import Sheet
from tennis_assets.sources.tabular.text import keyword, tidy

SPELLINGS = {
    **dict.fromkeys(("player", "players", "playername", "name"), "player"),
    **dict.fromkeys(("seed", "seeding"), "seed"),
    **dict.fromkeys(("position", "pos", "line", "no", "number", "slot"), "position"),
}


def table_lines(content: bytes) -> list[str]:
    """One line for each row, so that line numbers are row numbers. Empty for text with no such header."""
    for grid in find_grids(content, SPELLINGS):
        columns = [SPELLINGS.get(keyword(name)) for name in grid.header if name]
        if "player" in columns and (len(columns) > 1 or grid.sheet):
            return _named_columns(grid)
    if not workbooks.is_workbook(content):
        return []
    sheets = [rows for _, rows in workbooks.read_sheets(content)] or [[[]]]
    return ["\t".join(tidy(workbooks.cell_text(cell)) for cell in row) for row in max(sheets, key=len)]


def _named_columns(grid: Grid) -> list[str]:
    sheet = Sheet(grid, SPELLINGS)

    def written(column: str, pattern: str) -> pd.Series:
        return sheet.whole(column).map(lambda number: "" if pd.isna(number) else pattern.format(number))

    entries = written("position", "{:.0f}. ") + sheet.text("player").fillna("") + written("seed", " [{:.0f}]")
    lines = dict(zip(sheet.rows, entries, strict=True))
    return [lines.get(row, "") for row in range(1, max(lines, default=1) + 1)]
