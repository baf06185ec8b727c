"""From a file's bytes to raw rows, whatever its source and packaging."""

from dataclasses import dataclass
from datetime import datetime

import pandas as pd
import pyarrow as pa

from tennis_assets.errors import UserError
from tennis_assets.sources.aliases import ALIASES
from tennis_assets.sources.fixtures import FIXTURES
from tennis_assets.sources.kaggle import KAGGLE
from tennis_assets.sources.layouts import NoRows, Unrecognised, known_keywords, recognise
from tennis_assets.sources.players import PLAYER_FILES, SIMULATED_COLUMN
from tennis_assets.sources.sackmann import SACKMANN
from tennis_assets.sources.selection import ImportReport, claims_to_be_table, is_hidden, is_note
from tennis_assets.sources.tabular import workbooks
from tennis_assets.sources.tabular.archives import Member, members
from tennis_assets.sources.tabular.grids import Grid, find_grids
from tennis_assets.sources.tabular.text import keyword
from tennis_assets.sources.tennis_data import TENNIS_DATA
from tennis_assets.sources.tours import matching
from tennis_assets.sources.valuebetennis import VALUEBETENNIS
from tennis_assets.store.parquet import to_arrow
from tennis_assets.store.schema import Table
from tennis_assets.store.tables.raw import RAW_PLAYERS, RAW_RESULTS

LAYOUTS = (TENNIS_DATA, SACKMANN, KAGGLE, VALUEBETENNIS, ALIASES, FIXTURES, *PLAYER_FILES)
# Columns that give away the other tables in a copy of Sackmann's repositories.
UNUSED = {"winner1id": "doubles", "winner1name": "doubles", "rankingdate": "rankings"}
KNOWN_HEADERS = known_keywords(LAYOUTS) | set(UNUSED)
UNFORESEEN = "it could not be read, for a cause that has no better message"
SIMULATED_EVENT = r"\bSimulated\b"


@dataclass(frozen=True)
class Part:
    """One sheet of one member. `simulated` is None for what a user types, which suits any home."""

    label: str
    table: Table
    rows: pa.Table
    saved_at: datetime | None
    simulated: bool | None


def read_parts(
    content: bytes, name: str, report: ImportReport, shown_as: str = "", *, expected: bool = False
) -> list[Part]:
    """Every table in a file. What holds none, or a faulty one, is entered in the report as `shown_as`.

    A file that holds no known table is refused if one was `expected` or its name promises one.
    """
    parts = []
    for member in members(content):
        own_name = member.name or name
        shown = "/".join(filter(None, (shown_as or name, member.name)))
        if is_hidden(member.name):
            report.passed_over.append((shown, "hidden or temporary"))
            continue
        try:
            parts += _read_member(member, own_name)
        except Unused as unused:
            report.passed_over.append((shown, str(unused)))
        except NoRows:
            report.passed_over.append((shown, "no rows"))
        except UserError as error:
            promised = claims_to_be_table(own_name) or (expected and not member.name)
            if promised or not (isinstance(error, Unrecognised) or is_note(own_name)):
                report.refused.append((shown, str(error)))
            else:
                report.passed_over.append((shown, "not tennis data"))
        except Exception as error:
            # Whatever a file does to a reader, the files after it are still imported.
            report.refused.append((shown, f"{UNFORESEEN} ({error!r})."))
    return parts


class Unused(Exception):
    """A kind of tennis table that nothing here needs."""


def _read_member(member: Member, name: str) -> list[Part]:
    content = member.read()
    try:
        grids = list(find_grids(content, KNOWN_HEADERS))
    except UserError as error:
        # Pictures, documents and the like fail here.
        raise Unrecognised(str(error)) from error
    saved_at = workbooks.saved_at(content) or member.saved_at
    parts, problems = list[Part](), []
    for grid in grids:
        try:
            table, frame = _read_grid(grid, f"{name} {grid.sheet}")
        except (Unrecognised, NoRows, Unused) as problem:
            # A workbook may have sheets of notes beside its data.
            problems.append(problem)
            continue
        except UserError as error:
            raise UserError(
                f"in the sheet {grid.sheet}, {error}" if len(grids) > 1 else str(error)
            ) from error
        label = "/".join(filter(None, (member.name, grid.sheet if parts else "")))
        rows = to_arrow(table, frame)
        parts.append(Part(label, table, rows, saved_at, _is_simulated(table, frame)))
    if not parts:
        raise problems[0] if problems else UserError("it is empty.")
    return parts


def _read_grid(grid: Grid, name: str) -> tuple[Table, pd.DataFrame]:
    for column in map(keyword, grid.header):
        if column in UNUSED:
            raise Unused(UNUSED[column])
    layout = recognise(grid, LAYOUTS)
    return layout.read(layout.open(grid), name)


def _is_simulated(table: Table, frame: pd.DataFrame) -> bool | None:
    if table is RAW_PLAYERS and frame["source"].iloc[0] != "user":
        return bool(frame[SIMULATED_COLUMN].iloc[0])
    if table not in RAW_RESULTS:
        return None
    simulated = matching(frame["tournament"][frame["rejected"].isna()].dropna(), SIMULATED_EVENT)
    if simulated.any() and not simulated.all():
        raise UserError("it mixes simulated matches with real ones.")
    return bool(simulated.any())
