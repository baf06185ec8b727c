"""Finding the header and the cells below it, in delimited text or a workbook."""

import csv
import io
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice

import pandas as pd

from tennis_assets.errors import UserError
from tennis_assets.sources import limits
from tennis_assets.sources.tabular import workbooks
from tennis_assets.sources.tabular.text import decode, keyword, tidy

SEPARATORS = ",;\t|"
STRAY_NULS = 10
ROWS_SEARCHED = 40
CHARACTERS_SEARCHED = 64_000


@dataclass(frozen=True)
class Grid:
    """`cells()` gives the rows below the header as text categories, indexed by row number."""

    sheet: str
    header: list[str]
    header_row: int
    cells: Callable[[], pd.DataFrame]
    cut_short: bool = False


def find_grids(content: bytes, known: Collection[str]) -> Iterator[Grid]:
    """One grid per sheet. The header is the row near the top that has most of the `known` keywords."""
    if not workbooks.is_workbook(content):
        yield _delimited_grid(decode(content), known)
        return
    for sheet, rows in workbooks.read_sheets(content):
        head = [[workbooks.cell_text(cell) for cell in row] for row in rows[:ROWS_SEARCHED]]
        _, position = _best_header(head, known)
        yield Grid(sheet, _tidied(head[position]), position + 1, partial(workbooks.cells, rows, position + 1))


def _tidied(header: Sequence[str]) -> list[str]:
    return [tidy(name[: limits.MAX_CELL_CHARACTERS]) for name in header]


def _best_header(rows: Sequence[Sequence[str]], known: Collection[str]) -> tuple[tuple[int, int], int]:
    """The header's merit and position."""

    def merit(row: Sequence[str]) -> tuple[int, int]:
        names = {keyword(cell) for cell in row} - {""}
        hits = sum(name in known for name in names)
        return hits, 0 if hits else min(len(names), 3)

    merits = [merit(row) for row in rows]
    return max(merits), merits.index(max(merits))


def _split(text: str, separator: str) -> list[list[str]]:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    return list(islice(reader, ROWS_SEARCHED)) or [[]]


def _delimited_grid(text: str, known: Collection[str]) -> Grid:
    if not text or text.isspace():
        raise UserError("it is empty.")
    if text[:500].count("\0") > STRAY_NULS:
        raise UserError("it is not a text file. Use a workbook or CSV UTF-8, plain or in a zip or gzip file.")
    if text[:1000].lstrip().lower().startswith(("<!doctype", "<html", "<head", "<body", "<?xml")):
        raise UserError("it is a web page, not a table. Download the file again.")
    heads = {separator: _split(text[:CHARACTERS_SEARCHED], separator) for separator in SEPARATORS}
    separator = max(heads, key=lambda candidate: _best_header(heads[candidate], known)[0])
    _, position = _best_header(heads[separator], known)
    header = heads[separator][position]
    last = _split("\n".join(text[-CHARACTERS_SEARCHED:].splitlines()[-2:]), separator)
    cut_short = text[-1] not in "\r\n" and len(last[-1]) < len(last[0]) == len(header)
    cells = partial(_delimited_cells, text, separator, position + 1, len(header))
    return Grid("", _tidied(header), position + 1, cells, cut_short)


def _delimited_cells(text: str, separator: str, header_row: int, header_width: int) -> pd.DataFrame:
    # Checked before the text is split, so that a file of bare line ends is not held as a list.
    limits.check_shape(text.count("\n"), header_width)
    lines = text.splitlines()
    width = max(header_width, 1 + max(line.count(separator) for line in lines))
    limits.check_shape(len(lines), width)
    try:
        frame = pd.read_csv(
            io.BytesIO(text.encode()),
            sep=separator,
            names=range(width),
            dtype="category",
            na_filter=False,
            skip_blank_lines=False,
            skipinitialspace=True,
            low_memory=False,
        )
    except pd.errors.ParserError as error:
        cause = str(error).rpartition("error: ")[2].strip()
        raise UserError(f"its rows cannot be split, perhaps for an unclosed quote ({cause}).") from error
    frame.index += 1
    return frame.iloc[header_row:]
