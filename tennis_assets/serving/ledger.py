"""The ledger's files. Each issue of forecasts is one file, which is written once and never changed."""

import os
import uuid
from datetime import UTC, datetime
from pathlib import Path

import pandas as pd
import pyarrow as pa

from tennis_assets.errors import UserError
from tennis_assets.serving.meetings import Results, repeats
from tennis_assets.store import parquet
from tennis_assets.store.files import write_file
from tennis_assets.store.home import Home
from tennis_assets.store.tables.weekly import ISSUED


def issue_paths(home: Home) -> list[Path]:
    """Oldest first."""
    return sorted(home.ledger.glob("*.parquet"))


def read_issued(home: Home) -> pd.DataFrame:
    parts = [parquet.read_paths(ISSUED, [])]
    for path in issue_paths(home):
        try:
            parts.append(parquet.read_paths(ISSUED, [path]))
        except UserError as error:
            raise UserError(
                f"{path} is damaged, and the ledger cannot be rebuilt. Restore it from a copy, or move it "
                "out of the folder to go on without its forecasts."
            ) from error
    return parquet.to_frame(pa.concat_tables(parts))


def record(home: Home, forecasts: pd.DataFrame, *, issue: bool, now: datetime | None = None) -> pd.Series:
    """Issue the forecasts that are dated, unplayed and new, if `issue`. Returns what became of each."""
    standing = pd.Series("undated", forecasts.index)
    dated = forecasts[forecasts["date"].notna()]
    if dated.empty:
        return standing
    with home.lock("ledger"):
        issued = read_issued(home)
        standing[dated.index] = "issued" if issue else "not issued"
        for tour, rows in dated.groupby("tour"):
            results = Results(home, tour, rows["date"])
            played = results.nearest(rows).index
            coming = results.meetings(rows.drop(played))
            standing[repeats(coming, results.meetings(issued[issued["tour"] == tour]))] = "already issued"
            standing[repeats(coming, coming)] = "repeated"
            standing[played] = "played"
        if (standing == "issued").any():
            _append(home, forecasts[standing == "issued"], now or datetime.now(UTC))
    return standing


def _append(home: Home, forecasts: pd.DataFrame, now: datetime) -> None:
    issued_at = pd.Timestamp(now).tz_convert(None)
    name = f"{issued_at:%Y%m%dT%H%M%S%f}-{uuid.uuid4().hex[:6]}"
    rows = forecasts.assign(
        forecast_id=[f"{name}-{number}" for number in range(1, len(forecasts) + 1)],
        issued_at=issued_at,
        late=forecasts["date"] < issued_at.normalize(),
    )
    path = home.ledger / f"{name}.parquet"
    write_file(path, parquet.encode(parquet.to_arrow(ISSUED, rows)), durable=True)
    path.chmod(0o444)
    if os.name == "posix":
        # The new name survives a power cut only once the folder has reached the disk too.
        folder = os.open(home.ledger, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def settle(home: Home) -> pd.DataFrame:
    """The issued rows with the results at hand. A correction changes an outcome, never a forecast."""
    issued = read_issued(home)
    found = [Results(home, tour, rows["date"]).nearest(rows) for tour, rows in issued.groupby("tour")]
    if not found:
        return issued
    rows = issued.join(pd.concat([part.astype({"a_won": "boolean"}) for part in found]))
    settled = rows["status"].notna() & (rows["status"] != "walkover")
    return rows.assign(
        outcome=pd.Series("open", rows.index).mask(rows["status"].notna(), "void").mask(settled, "settled"),
        a_won=rows["a_won"].where(settled),
        in_time=~rows["late"] & ~(rows["known_by"] < rows["issued_at"].dt.normalize()),
    )
