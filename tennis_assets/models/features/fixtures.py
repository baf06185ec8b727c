"""Fill in the context that a fixture leaves out, from what the players were last seen doing."""

import numpy as np
import pandas as pd

from tennis_assets.graphs.results import day_numbers
from tennis_assets.models.skill.records import CHALLENGER, QUALIFIER, STANDING, encode_context, label_codes
from tennis_assets.store.tables.common import QUALIFYING_ROUNDS, ROUNDS, TOUR_LEVELS

CONTEXT = [
    "date",
    "earliest",
    "event_id",
    "tournament",
    "venue",
    "level",
    "tour_level",
    "round",
    "indoor",
    *(f"{name}_{side}" for name in STANDING for side in "ab"),
]
LONGEST_REST_DAYS = 4
QUALIFIER_RANK = 170


def encode_fixtures(
    fixtures: pd.DataFrame, careers: np.ndarray, next_day: int
) -> tuple[np.ndarray, np.ndarray]:
    """Records for fixtures, given both players' careers. Whatever a fixture states is kept."""
    given = fixtures.reindex(columns=["surface", "best_of", *CONTEXT])
    date = pd.to_datetime(given["date"]).fillna(pd.Timestamp(next_day, unit="D"))
    main_draw = (given["level"].isna() | given["level"].isin(TOUR_LEVELS)) & ~given["round"].isin(
        QUALIFYING_ROUNDS
    )
    rows, sides = encode_context(
        given.assign(
            date=date,
            earliest=pd.to_datetime(given["earliest"]).fillna(date),
            tour_level=np.where(given["tour_level"].isna(), main_draw, given["tour_level"]),
        )
    )
    # A row of `matches` is complete as it stands: its nulls mean unranked, direct entry or no venue.
    partial = given["event_id"].isna().to_numpy()
    playing_on = (
        (careers["won_last"] | (careers["round"] == ROUNDS.index("RR")))
        & (careers["round"] < ROUNDS.index("BR"))
        & (day_numbers(date)[:, None] - careers["day"] <= LONGEST_REST_DAYS)
        & (careers["surface"] == rows["surface"][:, None])
        & ((careers["venue"] == rows["venue"][:, None]) | (rows["venue"] == 0)[:, None])
        & (careers["tier"] > CHALLENGER)
        & partial[:, None]
    )
    playing_on &= (~playing_on.all(axis=1) | (careers["event"][:, 0] == careers["event"][:, 1]))[:, None]
    under_way = playing_on.any(axis=1)
    event = np.where(playing_on[:, 0], careers[:, 0], careers[:, 1])
    rows["event"] = np.where(under_way, event["event"], rows["event"])
    rows["venue"] = np.where(under_way, event["venue"], rows["venue"])
    # Many events are named after their town.
    named = label_codes(given["tournament"].astype("string").str.lower())
    rows["venue"] = np.where(partial & (rows["venue"] == 0), named, rows["venue"])
    rows["indoor"] = np.where(under_way & np.isnan(rows["indoor"]), event["indoor"], rows["indoor"])
    unstated = given["level"].isna().to_numpy()
    rows["stage"] = np.where(
        unstated, np.where(rows["best_of_five"], 1, np.where(under_way, event["stage"], 0.25)), rows["stage"]
    )

    qualified = (careers["round"] >= 0) & (careers["round"] < len(QUALIFYING_ROUNDS))
    entry = np.where(qualified, QUALIFIER, careers["entry"])
    sides["entry"] = np.where(playing_on & (sides["entry"] == 0), entry, sides["entry"])
    last_rank = np.where(careers["matches"] > 0, careers["rank"], QUALIFIER_RANK)
    sides["rank"] = np.where(partial[:, None] & np.isnan(sides["rank"]), last_rank, sides["rank"])
    return rows, sides
