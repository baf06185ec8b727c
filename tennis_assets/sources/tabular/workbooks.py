"""Excel and OpenDocument workbooks: their cells, and when they were saved."""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

import numpy as np
import olefile
import pandas as pd
from python_calamine import CalamineError, CalamineWorkbook

from tennis_assets.errors import UserError
from tennis_assets.sources import limits
from tennis_assets.sources.tabular.archives import ZIP, unpacking

FILLED_CELL = re.compile(rb'<c r="([A-Z]+)(\d+)"[^>/]*><[^/]')
MODIFIED = re.compile(rb"<dcterms:modified[^>]*>([^<]+)<")


def is_workbook(content: bytes) -> bool:
    return content.startswith((ZIP, olefile.MAGIC))


def read_sheets(content: bytes) -> Iterator[tuple[str, list[list[Any]]]]:
    """The name and rows of each sheet that holds anything."""
    if content.startswith(ZIP):
        _check_unpacked_size(content)
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
        for name in workbook.sheet_names:
            sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
            if sheet.end:
                limits.check_shape(sheet.end[0] + 1, sheet.end[1] + 1)
                yield name, sheet.to_python(skip_empty_area=False)
    except BaseException as error:
        # Some damage makes the library's Rust code panic, with a class that cannot be imported.
        if isinstance(error, CalamineError | OSError) or type(error).__name__ == "PanicException":
            raise UserError(f"it is damaged, locked or not a workbook ({error}).") from error
        raise


def _check_unpacked_size(content: bytes) -> None:
    """A sheet is loaded as a full rectangle, so one stray cell in a far corner can take all memory."""
    with unpacking(), zipfile.ZipFile(io.BytesIO(content)) as archive:
        size = sum(entry.file_size for entry in archive.infolist())
        limits.check_size(size, limits.MAX_FILE_BYTES, "its unpacked size")
        # The range that a sheet declares will not do: it may be absent, or stretched by formatting alone.
        for name in archive.namelist():
            filled = FILLED_CELL.findall(archive.read(name))
            columns = map(_column_number, {letters for letters, _ in filled})
            limits.check_shape(max((int(row) for _, row in filled), default=0), max(columns, default=0))


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**i for i, letter in enumerate(reversed(letters)))


def cell_text(cell: object) -> str:
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)


def cells(rows: list[list[Any]], header_row: int) -> pd.DataFrame:
    body = np.array(rows, dtype=object)[header_row:]
    columns = {}
    for position, column in enumerate(body.T):
        codes, values = pd.factorize(column, use_na_sentinel=False)
        columns[position] = pd.Categorical([cell_text(value) for value in values]).take(codes)
    return pd.DataFrame(columns, index=range(header_row + 1, len(rows) + 1))


def saved_at(content: bytes) -> datetime | None:
    """The time in the workbook's own properties, in UTC. None for other files, or if it is not stated."""
    stated = None
    with suppress(KeyError, ValueError, OSError):
        if content.startswith(olefile.MAGIC):
            with olefile.OleFileIO(io.BytesIO(content)) as document:
                stated = document.get_metadata().last_saved_time
        elif content.startswith(ZIP):
            with zipfile.ZipFile(io.BytesIO(content)) as archive:
                found = MODIFIED.search(archive.read("docProps/core.xml"))
            stated = datetime.fromisoformat(found[1].decode()) if found else None
    if not isinstance(stated, datetime) or not 1990 < stated.year < 2200:
        return None
    return stated.astimezone(UTC).replace(tzinfo=None) if stated.tzinfo else stated
