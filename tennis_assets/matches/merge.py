"""One season of one tour: raw rows and identities in, one row per real match out."""

import numpy as np
import pandas as pd

from tennis_assets.matches.arrays import map_distinct
from tennis_assets.matches.coverage import count_coverage
from tennis_assets.matches.days import read_days
from tennis_assets.matches.disputes import drop_contradicted, settle_winners
from tennis_assets.matches.events import describe_editions, source_events, source_levels, town
from tennis_assets.matches.fields import (
    Claims,
    player_fields,
    prices,
    result_fields,
    schedule_fields,
    source_lists,
)
from tennis_assets.matches.ids import identify_rows
from tennis_assets.matches.journal import Journal
from tennis_assets.matches.linking import link_rows
from tennis_assets.matches.outcomes import read_outcomes, settle_best_of
from tennis_assets.matches.paper_sample import paper_split
from tennis_assets.matches.profiles import season_debuts
from tennis_assets.matches.rounds import ROUND_ORDER, name_rounds
from tennis_assets.matches.rows import prepare_rows
from tennis_assets.matches.timeline import place_in_time
from tennis_assets.matches.values import blank_impossible
from tennis_assets.store.parquet import conform
from tennis_assets.store.schema import Table
from tennis_assets.store.tables.common import QUALIFYING_ROUNDS, TOUR_LEVELS
from tennis_assets.store.tables.history import MERGED_TABLES


def merge_season(raw: pd.DataFrame, identities: pd.DataFrame) -> dict[Table, pd.DataFrame]:
    """Each of `MERGED_TABLES`, from one tour and season's raw result rows and `identities`."""
    tables: dict[str, pd.DataFrame] = {}
    if len(raw):
        tour, season = raw["tour"].iloc[0], int(raw["season"].iloc[0])
        identities, journal = identities.reset_index(drop=True), Journal()
        rows = _linked_rows(raw, identities, journal)
        claims = Claims(rows) if len(rows) else None
        matches, odds = pd.DataFrame(), pd.DataFrame({"match": []})
        if claims is not None:
            matches, odds = _build_matches(claims, identities, tour, journal), prices(claims)
            tables = _split(claims, matches, odds)
        tables["players"] = season_debuts(identities, matches, season)
        tables["set_aside"] = journal.table()
        tables["coverage"] = count_coverage(raw, journal.dropped(), claims, matches, odds["match"])
        for frame in tables.values():
            frame["tour"], frame["season"] = tour, season
    return {table: conform(table, tables.get(table.name, pd.DataFrame())) for table in MERGED_TABLES}


def _linked_rows(raw: pd.DataFrame, identities: pd.DataFrame, journal: Journal) -> pd.DataFrame:
    """The usable rows, repaired, each with its `match`. Any step may leave none."""
    rows = prepare_rows(raw, identities, journal)
    for step in (_place_in_events, read_days, read_outcomes, blank_impossible, _link, settle_winners):
        rows = step(rows, journal) if len(rows) else rows
    return identify_rows(rows) if len(rows) else rows


def _place_in_events(rows: pd.DataFrame, journal: Journal) -> pd.DataFrame:
    rows["event"] = source_events(rows, journal)
    rows["town"] = map_distinct(town, rows["location"].fillna(rows["tournament"]))
    rows["level"] = source_levels(rows)
    rows["best_of"] = settle_best_of(rows, journal)
    return rows


def _link(rows: pd.DataFrame, journal: Journal) -> pd.DataFrame:
    rows = link_rows(rows)
    rows["round"] = name_rounds(rows)
    return drop_contradicted(rows, journal)


def _build_matches(claims: Claims, identities: pd.DataFrame, tour: str, journal: Journal) -> pd.DataFrame:
    """One row per match number, fixtures included."""
    fields = schedule_fields(claims, journal)
    editions = describe_editions(claims.rows)
    fields |= {name: column.to_numpy()[fields["edition"]] for name, column in editions.items()}
    fields |= result_fields(claims, journal) | player_fields(claims, identities, fields["day"])
    fields |= {"match_id": claims.rows["own_id"].to_numpy()[claims.lead], "sources": source_lists(claims)}
    matches = pd.DataFrame(fields, copy=False)
    matches["tour_level"] = matches["level"].isin(TOUR_LEVELS) & ~matches["round"].isin(QUALIFYING_ROUNDS)
    timing = matches[["day", "day_known", "week", "edition", "round", "level", "draw_size"]].assign(
        player_a=claims.player_a, player_b=claims.player_b, tournament=matches["tournament"]
    )
    matches[["date", "earliest", "known_by"]] = place_in_time(timing)
    matches["paper_split"] = paper_split(claims, matches, tour)
    return matches


def _split(claims: Claims, matches: pd.DataFrame, odds: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """Results, their odds, fixtures with their latest odds, and the ids of all."""
    match_id, waiting = matches["match_id"].to_numpy(), (matches["status"] == "fixture").to_numpy()
    order = np.lexsort((match_id.astype(bytes), matches["round"].map(ROUND_ORDER), matches["date"]))
    latest = odds.drop_duplicates("match").set_index("match")[["odds_a", "odds_b"]]
    odds = odds.assign(match_id=match_id[odds["match"]])[~waiting[odds["match"]]]
    ids = pd.DataFrame({"former_id": claims.rows["own_id"], "match_id": match_id[claims.match]})
    return {
        "matches": matches.take(order[~waiting[order]]),
        "odds": odds.sort_values(["match_id", "book"]),
        "feed_fixtures": matches.take(order[waiting[order]]).join(latest),
        "match_ids": ids[~waiting[claims.match]].drop_duplicates("former_id").sort_values("former_id"),
    }
