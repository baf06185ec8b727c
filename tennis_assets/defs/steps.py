"""How a step of the pipeline is declared. `factory` turns each into Dagster assets."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from pathlib import Path
from typing import Any

import pandas as pd

from tennis_assets.settings import Settings
from tennis_assets.store import parquet
from tennis_assets.store.home import Home
from tennis_assets.store.layout import period_of, stored_paths
from tennis_assets.store.schema import Grain, Table


class Window(Enum):
    """Which partitions of an input make a partition stale. A partitioned step sees its own tour alone."""

    SAME = "the same season or week"
    HISTORY = "that season and all before it"
    ALL = "every partition"
    NONE = "none: the input only has to be built first"


def window_paths(home: Home, table: Table, window: Window, tour: str, period: str) -> list[Path]:
    """The stored files of `table` that a partition depends on. `period` is a season or a Monday."""
    paths = [] if window is Window.NONE else stored_paths(home, table, tour)
    if window is Window.ALL or table.grain == "whole" or not period:
        return paths
    if table.grain == "season" and len(period) > 4:
        # The last week of December can hold the next season's first matches.
        period = str(int(period[:4]) + (period[5:] >= "12-19"))
    if window is Window.SAME:
        return [path for path in paths if period_of(path) == period]
    return [path for path in paths if period_of(path) <= period]


@dataclass(frozen=True)
class Work:
    """The partitions of one tour that a step has to build. An unpartitioned step has one, with empty keys."""

    home: Home
    settings: Settings
    tour: str = ""
    periods: Sequence[str] = ("",)
    # True under `tennis-assets run`, the schedule and the sensor. False in a backfill or a manual run.
    refreshing: bool = False

    @property
    def seasons(self) -> list[int]:
        return [int(period) for period in self.periods]

    def read(
        self, table: Table, period: int | str | None = None, columns: Sequence[str] | None = None
    ) -> pd.DataFrame:
        """One partition, or without `period` all of this tour's (both tours' for an unpartitioned step)."""
        return parquet.read(self.home, table, self.tour, None if period is None else [period], columns)

    def history(self, table: Table, columns: Sequence[str] | None = None) -> pd.DataFrame:
        """Everything up to the last period to build. The caller cuts it for each earlier one."""
        paths = window_paths(self.home, table, Window.HISTORY, self.tour, self.periods[-1])
        return parquet.to_frame(parquet.read_paths(table, paths, columns))


@dataclass(frozen=True)
class Built:
    """One partition's rows by table; a table left out is stored empty. `tour` and `season` are filled in."""

    period: int | str
    frames: Mapping[Table, pd.DataFrame]
    metadata: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Finding:
    """A check's result. A `hard` failure keeps the partition from being stored."""

    passed: bool
    description: str
    metadata: Mapping[str, Any] = field(default_factory=dict)
    hard: bool = False


@dataclass(frozen=True)
class Check:
    name: str
    table: Table
    description: str
    run: Callable[[Work, str, pd.DataFrame], Finding]


@dataclass(frozen=True)
class Step:
    """Tables that are built together. Its name is that of the first.

    Periods that `build` does not yield are stored empty. Raise `version` when a change to the code changes
    the rows, so that stored partitions become stale.
    """

    tables: tuple[Table, ...]
    group: str
    build: Callable[[Work], Iterable[Built]]
    needs: Mapping[Table, Window]
    # The section of the settings that the step depends on. Its plain fields become Dagster config.
    section: str = ""
    # Columns of its inputs that the step never reads, so that a change to them leaves it fresh.
    ignores: tuple[str, ...] = ()
    # Anything else that the rows depend on, as a value for JSON, from the home, tour and period.
    outside: Callable[[Home, str, str], object] | None = None
    # Files that `build` writes besides its tables. If one is lost or altered the partition is stale.
    files: Callable[[Home, str, str], Sequence[Path]] | None = None
    checks: tuple[Check, ...] = ()
    kinds: tuple[str, ...] = ("pandas",)
    # Left out of the refresh: built by `tennis-assets study`, or from the UI.
    on_request: bool = False
    # Past this many days without a materialisation, the UI shows the assets as stale.
    fresh_days: int | None = None
    version: int = 1

    @property
    def name(self) -> str:
        return self.tables[0].name

    @property
    def grain(self) -> Grain:
        return self.tables[0].grain


def by_season(
    build: Callable[[Work, int], Mapping[Table, pd.DataFrame]],
) -> Callable[[Work], Iterator[Built]]:
    """For a step whose seasons share no work."""
    return lambda work: (Built(season, build(work, season)) for season in work.seasons)


def at_once(build: Callable[[Work], Mapping[Table, pd.DataFrame]]) -> Callable[[Work], list[Built]]:
    """For an unpartitioned step with no metadata of its own."""
    return lambda work: [Built("", build(work))]
