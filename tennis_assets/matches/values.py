"""Prices, statistics and other values that cannot be true are blanked. The row stays."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from tennis_assets.matches.journal import Journal
from tennis_assets.store.schema import Column, per_side
from tennis_assets.store.tables.common import SERVE_STATISTICS, STANDING
from tennis_assets.store.tables.raw import BOOKS

STATISTICS = tuple(column.name for column in SERVE_STATISTICS)
# Bounds on the sum of a pair's implied probabilities. Best prices come from two books, so may sum lower.
LEAST_TOTAL, LEAST_BEST_TOTAL, GREATEST_TOTAL = 0.9, 0.75, 1.5
_BOUNDED = (
    Column("minutes", "int", "", low=1, high=720),
    *per_side(
        *(column for column in STANDING if column.low is not None),
        Column("age", "float", "", low=10, high=80),
        Column("height_cm", "int", "", low=120, high=230),
        sides="12",
    ),
)


def blank_out_of_range(
    frame: pd.DataFrame, columns: Iterable[Column]
) -> tuple[pd.DataFrame, dict[str, pd.Series]]:
    """The frame without values outside their column's bounds, and where those were."""
    outside = {}
    for column in columns:
        if column.name in frame and (column.low is not None or column.high is not None):
            values = frame[column.name].astype(float)
            low, high = (-np.inf if column.low is None else column.low), (column.high or np.inf)
            if (wrong := (values < low) | (values > high)).any():
                outside[column.name] = wrong
    return frame.assign(**{name: frame[name].mask(wrong) for name, wrong in outside.items()}), outside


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
    cleaned, outside = blank_out_of_range(rows, _BOUNDED)
    for name, wrong in outside.items():
        journal.note(
            "repaired", rows, wrong, f"Impossible value: {name} of {{value:g}} blanked", value=rows[name]
        )
    broken = np.zeros(len(rows), dtype=bool)
    for side in "12":
        for rule, wrong in impossible_statistics(rows, side).items():
            journal.note("repaired", rows, wrong & ~broken, f"Impossible statistics: {rule}; all blanked")
            broken |= wrong
    changes = {
        f"{name}_{side}": np.where(broken, np.nan, rows[f"{name}_{side}"])
        for name in STATISTICS
        for side in "12"
    }
    for book in books_in(rows):
        one, other = (rows[f"odds_{book}_{side}"].to_numpy(float) for side in "12")
        wrong = impossible_prices(one, other, book == "best") | (np.isnan(one) != np.isnan(other))
        journal.note(
            "repaired",
            rows,
            wrong,
            f"Impossible prices: {book} at {{one:g}} and {{other:g}} blanked",
            one=one,
            other=other,
        )
        changes |= {
            f"odds_{book}_1": np.where(wrong, np.nan, one),
            f"odds_{book}_2": np.where(wrong, np.nan, other),
        }
    return cleaned.assign(**changes)


def books_in(rows: pd.DataFrame) -> list[str]:
    return [book for book in BOOKS if f"odds_{book}_1" in rows]
