"""Fill in the context that a fixture leaves out, from what the players were last seen doing."""

import numpy as np
import pandas as pd

from tennis_assets.graphs.results import day_numbers
from tennis_assets.models.skill.records import (
    CHALLENGER,
    QUALIFIER,
    QUALIFYING,
    STANDING,
    TOUR,
    encode_context,
    label_codes,
)
from tennis_assets.store.tables.common import QUALIFYING_ROUNDS, ROUNDS, TOUR_LEVELS
from tennis_assets.store.tables.forecasts import GRAPH_SURFACES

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
OPENING_DAYS = 2
QUALIFIER_RANK = 170
USUAL_STAGE = 0.25


def opening_events(careers: np.ndarray, next_day: int) -> np.ndarray:
    """Per surface, the career furthest into the only tour event that is in its early rounds, or a blank."""
    recent = careers[
        np.isin(careers["tier"], (QUALIFYING, TOUR)) & (careers["day"] >= next_day - OPENING_DAYS)
    ]
    recent = recent[np.argsort(-recent["round"], kind="stable")]
    leaders = recent[np.unique(recent["event"], return_index=True)[1]]
    openings = np.zeros(len(GRAPH_SURFACES), careers.dtype)
    for surface in range(len(openings)):
        early = leaders[(leaders["surface"] == surface) & (leaders["round"] <= ROUNDS.index("R32"))]
        if len(early) == 1:
            openings[surface] = early[0]
    return openings


def encode_fixtures(
    fixtures: pd.DataFrame, careers: np.ndarray, openings: np.ndarray, next_day: int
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
    # Players who have yet to start are placed at the one event that is opening on their surface.
    opening = openings[rows["surface"]]
    starting = (
        given[["event_id", "tournament", "venue", "level"]].isna().all(axis=1).to_numpy()
        & (opening["matches"] > 0)
        & (np.abs(rows["day"] - opening["day"]) <= LONGEST_REST_DAYS)
        & (careers["event"] != opening["event"][:, None]).all(axis=1)
        & ~(rows["best_of_five"] & (opening["tier"] == TOUR) & (opening["stage"] < 1))
    )
    under_way = playing_on.any(axis=1) | starting
    event = np.where(playing_on[:, 0], careers[:, 0], np.where(playing_on[:, 1], careers[:, 1], opening))
    rows["event"] = np.where(under_way, event["event"], rows["event"])
    rows["venue"] = np.where(under_way, event["venue"], rows["venue"])
    # Many events are named after their town.
    named = label_codes(given["tournament"].astype("string").str.lower())
    rows["venue"] = np.where(partial & (rows["venue"] == 0), named, rows["venue"])
    rows["indoor"] = np.where(under_way & np.isnan(rows["indoor"]), event["indoor"], rows["indoor"])
    # A qualifying round does not show how big its event is.
    event = np.where((event["tier"] == QUALIFYING) & (event["event"] == opening["event"]), opening, event)
    stage = np.where(under_way & (event["tier"] != QUALIFYING), event["stage"], USUAL_STAGE)
    rows["stage"] = np.where(given["level"].isna(), np.where(rows["best_of_five"], 1, stage), rows["stage"])

    qualified = (careers["round"] >= 0) & (careers["round"] < len(QUALIFYING_ROUNDS))
    entry = np.where(qualified, QUALIFIER, careers["entry"])
    sides["entry"] = np.where(playing_on & (sides["entry"] == 0), entry, sides["entry"])
    last_rank = np.where(careers["matches"] > 0, careers["rank"], QUALIFIER_RANK)
    sides["rank"] = np.where(partial[:, None] & np.isnan(sides["rank"]), last_rank, sides["rank"])
    return rows, sides
