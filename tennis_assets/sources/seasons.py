"""The season of each row: that of its event, whatever a single date says."""

import numpy as np
import pandas as pd

from tennis_assets.errors import UserError
from tennis_assets.store.tables.common import QUALIFYING_ROUNDS

# Rows of one name that are further apart than this belong to different editions.
LONGEST_PAUSE = pd.Timedelta(days=10)
LONGEST_EVENT = pd.Timedelta(days=45)
MOST_STRAYS = 2


def season_of(first_days: pd.Series) -> pd.Series:
    """Events that start from 25 December on open the next season."""
    return (first_days + pd.Timedelta(days=7)).dt.year


def event_seasons(rows: pd.DataFrame, event_columns: list[str]) -> pd.Series:
    """`event_columns` name a row's event. One name may have editions in many seasons."""
    if rows["date"].isna().all():
        raise UserError("no row has a readable date. Write the dates as YYYY-MM-DD.")
    event = rows.groupby(event_columns, dropna=False, sort=False).ngroup()
    seasons = _dated_seasons(event, rows["date"], rows["round"].isin(QUALIFYING_ROUNDS))
    return _with_finals_rejoined(rows[["round", "name_1", "name_2"]].assign(event=event, season=seasons))


def _dated_seasons(event: pd.Series, dates: pd.Series, qualifying: pd.Series) -> pd.Series:
    """A row with no date, or a stray one outside the file's seasons, follows the nearest row of its event."""
    rows = pd.DataFrame({"event": event, "date": dates}).dropna().sort_values(["event", "date"])
    edition = ((rows["event"].diff() != 0) | (rows["date"].diff() > LONGEST_PAUSE)).cumsum()
    days = rows["date"].groupby(edition)
    first = days.transform("min")
    # Sackmann dates qualifying by its main draw, so every source has to.
    start = rows["date"].mask(qualifying).groupby(edition).transform("min").fillna(first)
    season = season_of(start.where(days.transform("max") - first <= LONGEST_EVENT, rows["date"]))

    size = days.transform("size")
    minor = (size <= MOST_STRAYS) & (size < size.groupby(rows["event"]).transform("max"))
    covered = set(season[~minor])
    if season[~minor].groupby(rows["event"]).nunique().max() > 1:
        # A file of many seasons may end with the first rows of a new one.
        covered.add(max(covered) + 1)
    trusted = season[season.isin(covered)].sort_index()
    return _from_nearest_rows(trusted.reindex(dates.index), event)


def _with_finals_rejoined(rows: pd.DataFrame) -> pd.Series:
    """In a file of many seasons, a final with the wrong year lands in another edition of its event.

    That edition then has two finals. The stray goes to the edition that has its semi-finals and no final.
    """
    finals, semifinals = rows[rows["round"] == "F"], rows[rows["round"] == "SF"]
    seasons = rows["season"].copy()
    for row, final in finals[finals.duplicated(["event", "season"], keep=False)].iterrows():
        players = {final["name_1"], final["name_2"]}
        editions = semifinals[semifinals["event"] == final["event"]].groupby("season")
        fitting = {season for season, semis in editions if players <= {*semis["name_1"], *semis["name_2"]}}
        waiting = fitting - set(finals["season"][finals["event"] == final["event"]])
        if final["season"] not in fitting and len(waiting) == 1:
            seasons[row] = waiting.pop()
    return seasons


def _from_nearest_rows(seasons: pd.Series, event: pd.Series) -> pd.Series:
    known = pd.DataFrame({"event": event, "season": seasons}).dropna()
    unknown = event[seasons.isna()].to_frame("event")
    nearest = pd.merge_asof(
        unknown, known, left_index=True, right_index=True, by="event", direction="nearest"
    )
    return seasons.fillna(nearest["season"]).ffill().bfill().astype(np.int32)
