"""Player identities and the merged, validated match history."""

from collections.abc import Iterator

import pandas as pd
import pyarrow as pa

from tennis_assets.defs.checks import HISTORY_CHECKS, week_of_running_season
from tennis_assets.defs.steps import Built, Step, Window, Work, by_season
from tennis_assets.store import parquet
from tennis_assets.store.layout import stored_paths
from tennis_assets.store.schema import Table
from tennis_assets.store.tables import history as tables
from tennis_assets.store.tables.raw import RAW_ALIASES, RAW_PLAYERS, RAW_RESULTS

MERGED = (
    tables.MATCHES,
    tables.ODDS,
    tables.PLAYERS,
    tables.SET_ASIDE,
    tables.MATCH_IDS,
    tables.FEED_FIXTURES,
    tables.COVERAGE,
)


def _raw_results(
    work: Work, seasons: list[int] | None = None, columns: tuple[str, ...] | None = None
) -> pd.DataFrame:
    parts = [
        parquet.read_paths(t, stored_paths(work.home, t, work.tour, seasons), columns) for t in RAW_RESULTS
    ]
    return parquet.to_frame(pa.concat_tables(parts, promote_options="default"))


def identities(work: Work) -> Iterator[Built]:
    from tennis_assets.matches.identity import IDENTITY_COLUMNS, resolve_identities

    found = resolve_identities(
        _raw_results(work, columns=IDENTITY_COLUMNS), work.read(RAW_PLAYERS), work.read(RAW_ALIASES)
    )
    for season in work.seasons:
        yield Built(season, {tables.IDENTITIES: found[found["season"] == season]})


def merged(work: Work, season: int) -> dict[Table, pd.DataFrame]:
    from tennis_assets.matches.merge import merge_season

    frames = merge_season(_raw_results(work, [season]), work.read(tables.IDENTITIES, season))
    return {table: frames[table.name] for table in MERGED}


STEPS = (
    Step(
        (tables.IDENTITIES,),
        "history",
        identities,
        dict.fromkeys((*RAW_RESULTS, RAW_PLAYERS, RAW_ALIASES), Window.ALL),
    ),
    Step(
        MERGED,
        "history",
        by_season(merged),
        dict.fromkeys((*RAW_RESULTS, tables.IDENTITIES), Window.SAME),
        outside=week_of_running_season,
        checks=HISTORY_CHECKS,
        kinds=("pandas", "greatexpectations"),
    ),
)
