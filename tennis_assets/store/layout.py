"""Where each partition of a table lives."""

from collections.abc import Iterable
from pathlib import Path

from tennis_assets.store.home import Home
from tennis_assets.store.schema import Table


def partition_path(home: Home, table: Table, tour: str = "", period: int | str = "") -> Path:
    """`period` is a season, or a week's Monday as YYYY-MM-DD."""
    stem = "whole" if table.grain == "whole" else f"{tour}_{period}"
    return home.tables / table.name / f"{stem}.parquet"


def period_of(path: Path) -> str:
    return path.stem.partition("_")[2]


def stored_seasons(home: Home, table: Table, tour: str = "") -> list[int]:
    return sorted({int(period_of(path)) for path in stored_paths(home, table, tour)})


def stored_paths(
    home: Home, table: Table, tour: str = "", periods: Iterable[int | str] | None = None
) -> list[Path]:
    """The files that exist, by tour and then period. A table in one file ignores `tour` and `periods`."""
    if table.grain == "whole":
        return list((home.tables / table.name).glob("whole.parquet"))
    paths = sorted((home.tables / table.name).glob(f"{tour or '???'}_*.parquet"))
    if periods is None:
        return paths
    wanted = {str(period) for period in periods}
    return [path for path in paths if period_of(path) in wanted]
