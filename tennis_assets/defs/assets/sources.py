"""Imported files, and the raw tables read from them."""

import os
from collections.abc import Iterator
from functools import lru_cache, partial

import pandas as pd

from tennis_assets.defs.steps import Built, Check, Finding, Step, Window, Work
from tennis_assets.sources.manifest import Original, feeding, list_originals
from tennis_assets.sources.originals import import_inbox, raw_partition
from tennis_assets.store.home import Home
from tennis_assets.store.schema import Table
from tennis_assets.store.tables.originals import ORIGINALS
from tennis_assets.store.tables.raw import RAW_ALIASES, RAW_PLAYERS, RAW_RESULTS


def _originals(home: Home) -> list[Original]:
    """Staleness asks once per raw partition, so the records are read again only when one is replaced."""
    if not home.originals.exists():
        return []
    inodes = frozenset(entry.inode() for entry in os.scandir(home.originals))
    return _listing(home, home.originals.stat().st_mtime_ns, inodes)


@lru_cache(maxsize=1)
def _listing(home: Home, *identity: object) -> list[Original]:
    return list_originals(home)


def originals(work: Work) -> list[Built]:
    from tennis_assets.defs.catalogue import ensure_catalogue

    ensure_catalogue(work.home)
    # A refresh has imported the inbox already, and reports its refusals itself.
    refused = [] if work.refreshing else import_inbox(work.home).refused
    rows = [
        {
            "file": kept.name,
            "file_id": kept.sha256,
            "saved_at": kept.saved_at,
            "rows": kept.rows,
            "feeds": sorted(kept.feeds),
        }
        for kept in list_originals(work.home)
    ]
    rows += [{"file": name, "refusal": reason} for name, reason in refused]
    return [Built("", {ORIGINALS: pd.DataFrame(rows)})]


def _readable(work: Work, period: str, files: pd.DataFrame) -> Finding:
    refusals = [f"{row.file}: {row.refusal}" for row in files.dropna(subset="refusal").itertuples()]
    return Finding(not refusals, "\n".join(refusals) or "No file was refused.")


def _season(period: str) -> int | None:
    return int(period) if period else None


def _raw(table: Table, work: Work) -> Iterator[Built]:
    for period in work.periods:
        yield Built(period, {table: raw_partition(work.home, table, work.tour, _season(period))})


def _raw_step(table: Table) -> Step:
    def versions(home: Home, tour: str, period: str) -> list[str]:
        return [kept.version for kept in feeding(_originals(home), table.name, tour, _season(period))]

    return Step(
        (table,), "raw", partial(_raw, table), {ORIGINALS: Window.NONE}, outside=versions, kinds=("parquet",)
    )


STEPS = (
    Step(
        (ORIGINALS,),
        "raw",
        originals,
        {},
        outside=lambda home, tour, period: [kept.version for kept in _originals(home)],
        checks=(
            Check("inbox_is_readable", ORIGINALS, "Every table in the inbox could be imported.", _readable),
        ),
        kinds=("excel", "csv"),
        fresh_days=8,
    ),
    *map(_raw_step, (RAW_PLAYERS, RAW_ALIASES, *RAW_RESULTS)),
)
