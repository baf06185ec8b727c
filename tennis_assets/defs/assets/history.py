"""Player identities and the merged, validated match history."""

from collections.abc import Iterator

import pandas as pd

from tennis_assets.defs.checks import HISTORY_CHECKS, week_of_running_season
from tennis_assets.defs.steps import Built, Step, Window, Work, by_season
from tennis_assets.matches.raw import read_raw_results
from tennis_assets.store.schema import Table
from tennis_assets.store.tables import history as tables
from tennis_assets.store.tables.raw import RAW_ALIASES, RAW_PLAYERS, RAW_RESULTS


def identities(work: Work) -> Iterator[Built]:
    from tennis_assets.matches.identity import IDENTITY_COLUMNS, resolve_identities

    found = resolve_identities(
        read_raw_results(work.home, work.tour, columns=IDENTITY_COLUMNS),
        work.read(RAW_PLAYERS),
        work.read(RAW_ALIASES),
    )
    for season in work.seasons:
        yield Built(season, {tables.IDENTITIES: found[found["season"] == season]})


def merged(work: Work, season: int) -> dict[Table, pd.DataFrame]:
    from tennis_assets.matches.merge import merge_season

    return merge_season(read_raw_results(work.home, work.tour, season), work.read(tables.IDENTITIES, season))


STEPS = (
    Step(
        (tables.IDENTITIES,),
        "history",
        identities,
        dict.fromkeys((*RAW_RESULTS, RAW_PLAYERS, RAW_ALIASES), Window.ALL),
        version=2,
    ),
    Step(
        tables.MERGED_TABLES,
        "history",
        by_season(merged),
        dict.fromkeys((*RAW_RESULTS, tables.IDENTITIES), Window.SAME),
        outside=week_of_running_season,
        checks=HISTORY_CHECKS,
        kinds=("pandas", "greatexpectations"),
        version=2,
    ),
)
