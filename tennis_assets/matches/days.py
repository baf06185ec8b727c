"""Which rows give a match's own day, which give the event's week, and which give a wrong date."""

import numpy as np
import pandas as pd

from tennis_assets.matches.arrays import codes, commonest, day_numbers, per_group
from tennis_assets.matches.journal import Journal
from tennis_assets.matches.rounds import ROUND_ORDER
from tennis_assets.store.tables.common import QUALIFYING_ROUNDS

FIRST_DATED_WORKBOOK = 2003
_LONGEST_EVENT = 18


def read_days(rows: pd.DataFrame, journal: Journal) -> pd.DataFrame:
    """Adds `dated` and `day`: the match's day if dated, else the event's first day.

    `weekly` marks an undated row whose source dates the event, as opposed to one whose date was wrong.
    """
    written = day_numbers(rows["date"])
    season = rows["season"].iloc[0]
    opens, closes = day_numbers(
        np.array([f"{season - 1}-12-01", f"{season + 1}-01-31"], dtype="datetime64[D]")
    )
    day = np.where((written >= opens) & (written <= closes), written, np.nan)
    event, order = rows["event"].to_numpy(), rows["round"].map(ROUND_ORDER).to_numpy()
    stage = codes(event, rows["version"], rows["round"].isin(QUALIFYING_ROUNDS))
    usual_day = commonest(stage, day)[stage]
    weekly = _is_weekly(rows, stage, order, day == usual_day) & ~np.isnan(usual_day)
    # The lower median, so that of two dates far apart one stays.
    centre = pd.Series(day).groupby(stage).transform("quantile", 0.5, interpolation="lower").to_numpy()
    day = np.where(weekly, usual_day, np.where(np.abs(day - centre) <= _LONGEST_EVENT, day, np.nan))
    day[_out_of_order(rows, stage, order, np.where(weekly, np.nan, day))] = np.nan
    dated = ~weekly & ~np.isnan(day)
    start = per_group(stage, day, "min")
    start = np.where(np.isnan(start), per_group(event, day, "min"), start)
    rows["day"], rows["dated"], rows["weekly"] = np.where(dated, day, start), dated, weekly
    wrong = ~dated & (~weekly | (written != day)) & ~np.isnan(start)
    shown = rows["date"].to_numpy("datetime64[D]")
    journal.note(
        "repaired", rows, wrong & np.isnan(written), "Wrong or blank date: blank; placed by its round"
    )
    journal.note(
        "repaired",
        rows,
        wrong & ~np.isnan(written),
        "Wrong or blank date: {date}; placed by its round",
        date=shown,
    )
    return journal.drop(rows, np.isnan(start), "No date: nothing in the event is dated within the season")


def _is_weekly(rows: pd.DataFrame, stage: np.ndarray, order: np.ndarray, usual: np.ndarray) -> np.ndarray:
    """Several rounds on one date give it away. An event with one round so far follows its source or file."""
    share = per_group(stage, usual, "mean")
    rounds = per_group(stage, np.where(usual, order, np.nan), "nunique")
    source = rows["source"].to_numpy()
    early_workbook = (source == "tennis_data") & (rows["season"].to_numpy() < FIRST_DATED_WORKBOOK)
    by_rounds = (share >= 0.8) & (rounds >= np.where(source == "tennismylife", 2, 3))
    daily_file = per_group(rows["version"].to_numpy(), share < 0.8, "mean") > 0.5
    by_source = (source == "sackmann") | ((early_workbook | (source == "tennismylife")) & ~daily_file)
    return by_rounds | (by_source & (share >= 0.5))


def _out_of_order(rows: pd.DataFrame, stage: np.ndarray, order: np.ndarray, day: np.ndarray) -> np.ndarray:
    """Where a player's later round is dated first, the row that is further from the rest of its round."""
    at = np.tile(np.flatnonzero(~np.isnan(day)), 2)
    player = np.where(
        np.arange(len(at)) < len(at) // 2, rows["player_1"].to_numpy()[at], rows["player_2"].to_numpy()[at]
    )
    sequence = np.lexsort((day[at], order[at], player, stage[at]))
    at, player = at[sequence], player[sequence]
    before, after = at[:-1], at[1:]
    reversed_ = (player[:-1] == player[1:]) & (stage[before] == stage[after]) & (day[after] < day[before])
    before, after = before[reversed_], after[reversed_]
    usual = per_group(codes(stage, order), day, "median")
    return np.where(day[before] - usual[before] > np.maximum(usual[after] - day[after], 1), before, after)
