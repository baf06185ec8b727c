"""Rating tables: today's from the champion, and any earlier day's from one replay of the results."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date, timedelta
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from tennis_assets.serving.names import LATELY
from tennis_assets.serving.served import Served
from tennis_assets.store import parquet
from tennis_assets.store.home import Home
from tennis_assets.store.layout import stored_seasons
from tennis_assets.store.tables.history import MATCHES, PLAYERS

if TYPE_CHECKING:
    from tennis_assets.models.skill.parameters import SkillParameters

LEADERS = 6
HISTORY_WEEKS = 52
WEEKS_BETWEEN_POINTS = 4
WEEK = timedelta(weeks=1)


def active(ratings: pd.DataFrame) -> pd.DataFrame:
    """The players with a match in the data's last year, numbered from the best."""
    rows = ratings[ratings["last_match"] >= ratings["last_match"].max() - LATELY] if len(ratings) else ratings
    return rows.assign(position=np.arange(1, len(rows) + 1))


def named(ratings: pd.DataFrame, names: Mapping[str, str] | pd.Series) -> pd.DataFrame:
    return ratings.assign(name=ratings["player_id"].map(names).fillna(ratings["player_id"]))


def current_ratings(model: Served) -> pd.DataFrame:
    return named(active(model.forecaster.ratings()), model.directory.names)


def ordered(ratings: pd.DataFrame, surface: str | None, top: int) -> pd.DataFrame:
    """The best `top`, or all with 0, overall or on a surface. Carpet counts as hard."""
    column = "hard" if surface == "carpet" else surface or "rating"
    rows = ratings.sort_values(column, ascending=False, kind="stable")
    rows = rows.assign(position=np.arange(1, len(rows) + 1), data_to=rows["last_match"].max())
    first = ["position", "name"]
    return rows[[*first, *rows.columns.drop(first)]].astype({"rank": "Int64"})[: top or None]


def _history(home: Home, tour: str, until: date) -> tuple[pd.DataFrame, pd.Series]:
    """The matches and player names of every season that can have begun by `until`."""
    from tennis_assets.models.features.walk import MATCH_COLUMNS

    last = until.year + (until.month == 12)
    seasons = [season for season in stored_seasons(home, MATCHES, tour) if season <= last]
    names = parquet.read(home, PLAYERS, tour, seasons, ["player_id", "name"]).drop_duplicates("player_id")
    return parquet.read(home, MATCHES, tour, seasons, MATCH_COLUMNS), names.set_index("player_id")["name"]


def _replay(
    matches: pd.DataFrame, days: Iterable[date], params: "SkillParameters | None"
) -> dict[date, pd.DataFrame]:
    from tennis_assets.models.features.ratings import ratings_by_week

    return {day: active(rows) for day, rows in ratings_by_week(matches, days, params)}


def _match_days(matches: pd.DataFrame) -> list[date]:
    return np.unique(matches["date"].to_numpy("datetime64[D]")).tolist()


def _rated_on(match_days: list[date], day: date) -> date | None:
    """`day`, or the Monday after the last result if that is sooner. Without data, ratings stand still."""
    if not (earlier := bisect_left(match_days, day)):
        return None
    last = match_days[earlier - 1]
    return min(day, last + timedelta(days=7 - last.weekday()))


def ratings_as_of(home: Home, tour: str, day: date, params: "SkillParameters | None") -> pd.DataFrame:
    """From the results before `day`. Empty if there are none."""
    matches, names = _history(home, tour, day)
    rated_on = _rated_on(_match_days(matches), day)
    tables = _replay(matches, [rated_on], params) if rated_on else {}
    return next((named(rows, names) for rows in tables.values()), pd.DataFrame())


def _charted(end: date) -> list[date]:
    """The same Mondays whichever week asks, so that a range of weeks shares them."""
    year = (end - back * WEEK for back in range(HISTORY_WEEKS, 0, -1))
    return [*(day for day in year if day.toordinal() // 7 % WEEKS_BETWEEN_POINTS == 0), end]


def weekly_ratings(
    home: Home, tour: str, mondays: Sequence[date], params: "SkillParameters | None"
) -> Iterator[tuple[date, pd.DataFrame, pd.DataFrame]]:
    """For each Monday with a result before it: the active players' ratings, and the leaders' histories."""
    matches, names = _history(home, tour, max(mondays))
    match_days = _match_days(matches)
    ends = {monday: end for monday in mondays if (end := _rated_on(match_days, monday))}
    needed = {day for monday, end in ends.items() for day in (monday - WEEK, *_charted(end))}
    rated_on = {day: _rated_on(match_days, day) for day in needed}
    tables = _replay(matches, filter(None, set(rated_on.values())), params)
    ratings = {
        day: tables[on].set_index("player_id")["rating"] for day, on in rated_on.items() if on in tables
    }
    for monday, end in ends.items():
        if end not in tables:
            continue
        rows = named(tables[end], names)
        leaders = rows[["position", "player_id", "name"]].head(LEADERS)
        points = [
            leaders.assign(date=pd.Timestamp(day), rating=leaders["player_id"].map(ratings[day]))
            for day in _charted(end)
            if day in ratings
        ]
        history = pd.concat(points).dropna(subset="rating").sort_values(["position", "date"])
        before = rows["player_id"].map(ratings.get(monday - WEEK, {}))
        yield monday, rows.assign(week_change=(rows["rating"] - before).round(1)), history
