"""Prices, statistics and other values that cannot be true are blanked. The row stays."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from tennis_assets.matches.journal import Journal
from tennis_assets.store.schema import Column, per_side
from tennis_assets.store.tables.common import (
    OLDEST,
    SERVE_STATISTICS,
    SHORTEST_CM,
    STANDING,
    TALLEST_CM,
    YOUNGEST,
)
from tennis_assets.store.tables.raw import BOOKS

STATISTICS = tuple(column.name for column in SERVE_STATISTICS)
# Bounds on the sum of a pair's implied probabilities. Best prices come from two books, so may sum lower.
LEAST_TOTAL, LEAST_BEST_TOTAL, GREATEST_TOTAL = 0.9, 0.75, 1.5
_BOUNDED = (
    Column("minutes", "int", "", low=1, high=720),
    *per_side(
        *(column for column in STANDING if column.low is not None),
        Column("age", "float", "", low=YOUNGEST, high=OLDEST),
        Column("height_cm", "int", "", low=SHORTEST_CM, high=TALLEST_CM),
        sides="12",
    ),
)


def out_of_range(frame: pd.DataFrame, columns: Iterable[Column]) -> dict[str, pd.Series]:
    """By column, the rows whose value lies outside its bounds."""
    outside = {}
    for column in columns:
        if column.name in frame and (column.low is not None or column.high is not None):
            values = frame[column.name].astype(float)
            low, high = (-np.inf if column.low is None else column.low), (column.high or np.inf)
            if (wrong := (values < low) | (values > high)).any():
                outside[column.name] = wrong
    return outside


def impossible_statistics(frame: pd.DataFrame, side: str) -> dict[str, np.ndarray]:
    """Each rule, with the rows in which one player's serve statistics break it."""
    of = {name: frame[f"{name}_{side}"].to_numpy(float) for name in STATISTICS}
    return {
        "a negative count": np.any([values < 0 for values in of.values()], axis=0),
        "no service games or points": (of["serve_games"] == 0) | (of["serve_points"] == 0),
        "more points won than served": (of["first_won"] + of["second_won"] > of["serve_points"])
        | (of["first_won"] > of["first_in"])
        | (of["second_won"] > of["serve_points"] - of["first_in"]),
        "more serves than points": np.fmax(of["first_in"], of["aces"] + of["double_faults"])
        > of["serve_points"],
        "more break points saved than faced": of["break_points_saved"] > of["break_points_faced"],
    }


def impossible_prices(one: np.ndarray, other: np.ndarray, best: np.ndarray | bool) -> np.ndarray:
    with np.errstate(divide="ignore", invalid="ignore"):
        total = 1 / one + 1 / other
    least = np.where(best, LEAST_BEST_TOTAL, LEAST_TOTAL)
    return (one < 1) | (other < 1) | (total < least) | (total > GREATEST_TOTAL) | np.isinf(one + other)


def blank_impossible(rows: pd.DataFrame, journal: Journal) -> pd.DataFrame:
    for name, outside in out_of_range(rows, _BOUNDED).items():
        journal.note(
            "repaired", rows, outside, f"Impossible value: {name} of {{value:g}} blanked", value=rows[name]
        )
        _blank(rows, outside, [name])
    broken = np.zeros(len(rows), dtype=bool)
    for side in "12":
        for rule, wrong in impossible_statistics(rows, side).items():
            journal.note("repaired", rows, wrong & ~broken, f"Impossible statistics: {rule}; all blanked")
            broken |= wrong
    _blank(rows, broken, [f"{name}_{each}" for name in STATISTICS for each in "12"])
    for book in books_in(rows):
        pair = [f"odds_{book}_{side}" for side in "12"]
        one, other = (rows[name].to_numpy(float) for name in pair)
        wrong = impossible_prices(one, other, book == "best")
        reason = f"Impossible prices: {book} at {{one:g}} and {{other:g}} blanked"
        journal.note("repaired", rows, wrong, reason, one=one, other=other)
        half = ~wrong & (np.isnan(one) != np.isnan(other))
        journal.note("repaired", rows, half, f"Half a pair of prices: {book} blanked")
        _blank(rows, wrong | half, pair)
    return rows


def _blank(rows: pd.DataFrame, where: Any, names: list[str]) -> None:
    for name in names if np.any(where) else ():
        rows[name] = rows[name].mask(where)


def books_in(rows: pd.DataFrame) -> list[str]:
    return [book for book in BOOKS if f"odds_{book}_1" in rows]
