"""The rules of tennis that the merged tables obey, beyond what their schemas say."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from tennis_assets.matches.appearances import both_sides, either_side
from tennis_assets.matches.arrays import codes
from tennis_assets.matches.rounds import ROUND_ORDER, is_knockout
from tennis_assets.matches.values import impossible_prices, impossible_statistics
from tennis_assets.store.tables.common import QUALIFYING_ROUNDS, TOUR_LEVELS


@dataclass(frozen=True)
class Rule:
    """`broken` marks the rows that break it. A soft rule warns when more than the share `allowed` do."""

    name: str
    broken: Callable[[pd.DataFrame], Any]
    hard: bool = True
    allowed: float = 0.0


def _winner_lead(matches: pd.DataFrame) -> pd.Series:
    return (matches["sets_a"] - matches["sets_b"]) * np.where(matches["a_won"], 1, -1)


def _out_of_round_order(matches: pd.DataFrame) -> np.ndarray:
    """Matches dated before one of their players' earlier rounds in the same event."""
    run = codes(np.tile(codes(matches["event_id"]), 2), both_sides(matches, "player", "ab"))
    day, stage = np.tile(matches["date"], 2), np.tile(matches["round"].map(ROUND_ORDER), 2)
    order = np.lexsort((day, stage, run))
    early = np.zeros(len(run), dtype=bool)
    early[order[1:]] = (run[order[1:]] == run[order[:-1]]) & (day[order[1:]] < day[order[:-1]])
    return either_side(early)


def _twice_in_a_round(matches: pd.DataFrame) -> np.ndarray:
    slot = codes(
        np.tile(codes(matches["event_id"], matches["round"]), 2), both_sides(matches, "player", "ab")
    )
    return is_knockout(matches) & either_side(np.bincount(slot)[slot] > 1)


def _side_a_is_favoured(matches: pd.DataFrame) -> np.ndarray:
    """Every row, if side A's wins are five standard deviations from half."""
    return np.full(len(matches), abs(matches["a_won"].sum() - len(matches) / 2) > 2.5 * np.sqrt(len(matches)))


RULES = {
    "matches": (
        Rule("two different players", lambda m: m["player_a"] == m["player_b"]),
        Rule(
            "earliest, date and known_by in order",
            lambda m: (m["earliest"] > m["date"]) | (m["date"] > m["known_by"]),
        ),
        Rule("a known day has no margin", lambda m: m["day_known"] & (m["earliest"] != m["known_by"])),
        Rule(
            "the winner of a completed match won more sets",
            lambda m: (m["status"] == "completed") & (_winner_lead(m) <= 0),
        ),
        Rule("a walkover has no games", lambda m: (m["status"] == "walkover") & m["games_a"].notna()),
        Rule(
            "tour_level is a main draw above Challengers",
            lambda m: m["tour_level"] != (m["level"].isin(TOUR_LEVELS) & ~m["round"].isin(QUALIFYING_ROUNDS)),
        ),
        Rule(
            "serve statistics are possible",
            lambda m: np.any(
                [wrong for side in "ab" for wrong in impossible_statistics(m, side).values()], axis=0
            ),
        ),
        Rule("side A wins about half", _side_a_is_favoured, hard=False),
        Rule("a player's rounds are in date order", _out_of_round_order, hard=False, allowed=0.001),
        Rule("a player has one match in a knock-out round", _twice_in_a_round, hard=False, allowed=0.01),
        Rule(
            "the surface is known",
            lambda m: m["surface"].isna() & (m["level"] != "team"),
            hard=False,
            allowed=0.05,
        ),
    ),
    "odds": (
        Rule(
            "the prices are a possible pair",
            lambda o: impossible_prices(
                o["odds_a"].to_numpy(), o["odds_b"].to_numpy(), (o["book"] == "best").to_numpy()
            ),
        ),
    ),
    "players": (
        Rule(
            "aged 10 to 70 in the first season",
            lambda p: p["born"].notna() & ~(p["season"] - p["born"].dt.year).between(10, 70),
            hard=False,
            allowed=0.02,
        ),
    ),
}
