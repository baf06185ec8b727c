"""The season of each row: that of its event, whatever a single date says."""

import numpy as np
import pandas as pd

from tennis_assets.errors import UserError

# Rows of one name that are further apart than this belong to different editions.
LONGEST_PAUSE = pd.Timedelta(days=10)
LONGEST_EVENT = pd.Timedelta(days=45)
MOST_STRAYS = 2


def season_of(first_days: pd.Series) -> pd.Series:
    """Events that start from 25 December on open the next season."""
    return (first_days + pd.Timedelta(days=7)).dt.year


def event_seasons(events: pd.DataFrame, dates: pd.Series, qualifying: pd.Series) -> pd.Series:
    """`events` has the columns that name a row's event. One name may have editions in many seasons.

    A row with no date, or with a stray one in a season that the file does not cover, takes the season of
    the nearest row of its event.
    """
    if dates.isna().all():
        raise UserError("no row has a readable date. Write the dates as YYYY-MM-DD.")
    event = events.groupby(list(events), dropna=False, sort=False).ngroup()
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


def _from_nearest_rows(seasons: pd.Series, event: pd.Series) -> pd.Series:
    known = pd.DataFrame({"event": event, "season": seasons}).dropna()
    unknown = event[seasons.isna()].to_frame("event")
    nearest = pd.merge_asof(
        unknown, known, left_index=True, right_index=True, by="event", direction="nearest"
    )
    return seasons.fillna(nearest["season"]).ffill().bfill().astype(np.int32)
