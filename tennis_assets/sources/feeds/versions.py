"""Retiring a feed file's earlier version, so that raw tables do not grow with every fetch."""

from dataclasses import replace

import pandas as pd

from tennis_assets.sources.manifest import Original, save_record
from tennis_assets.sources.parsed import rows_of
from tennis_assets.store.home import Home
from tennis_assets.store.schema import Table
from tennis_assets.store.tables.raw import RAW_PLAYERS, RAW_RESULTS


def _results(home: Home, original: Original, table: Table) -> set[tuple]:
    """Each finished match, whoever won it."""
    found: set[tuple] = set()
    for tour, seasons in original.feeds.get(table.name, {}).items():
        rows = pd.concat(rows_of(home, [original], table, tour, season) for season in seasons)
        rows = rows[rows["winner"].notna() & rows["rejected"].isna()]
        pairs = map(frozenset, zip(rows["name_1"], rows["name_2"], strict=True))
        found |= set(zip(rows["tour"], rows["season"], rows["event_key"], rows["round"], pairs, strict=True))
    return found


def _players(home: Home, original: Original) -> set[str]:
    holders = [original] if RAW_PLAYERS.name in original.feeds else []
    return set(rows_of(home, holders, RAW_PLAYERS)["source_id"])


def supersede(home: Home, earlier: Original, later: Original) -> None:
    """An earlier version stays live if it has a result or a player that the later one lacks."""
    covered = all(_results(home, earlier, table) <= _results(home, later, table) for table in RAW_RESULTS)
    if covered and _players(home, earlier) <= _players(home, later):
        save_record(home, replace(earlier, superseded_by=later.sha256))
