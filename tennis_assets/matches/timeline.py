"""When each match was played: true days, and safe estimates where a source gives only the week."""

import numpy as np
import pandas as pd

from tennis_assets.matches.appearances import both_sides
from tennis_assets.matches.arrays import as_dates, codes, map_distinct, per_group, weekday
from tennis_assets.matches.rounds import ROUND_ORDER
from tennis_assets.store.tables.common import QUALIFYING_ROUNDS, TOUR_LEVELS

# Days after the event's first day, by round.
_ONE_WEEK = {"R128": 0, "R64": 1, "R32": 2, "RR": 3, "R16": 3, "QF": 4, "SF": 5, "BR": 6, "F": 6}
_TWO_WEEKS = {"R128": 0, "R64": 2, "R32": 4, "RR": 5, "R16": 6, "QF": 8, "SF": 9, "BR": 11, "F": 11}
_QUALIFYING = {"Q1": -4, "Q2": -3, "Q3": -2, "Q4": -1}
# An event that began this many days after another is certainly later, for a player who was in both.
_CERTAINLY_LATER = 5


def place_in_time(matches: pd.DataFrame) -> pd.DataFrame:
    """`date`, `earliest` and `known_by`. Who won plays no part.

    `matches` has `day`, `day_known`, `week` (the event's stated first day, or NaN), `edition`, `round`,
    `level`, `draw_size`, `tournament`, `player_a` and `player_b`.
    """
    known, day = matches["day_known"].to_numpy(), matches["day"].to_numpy()
    guess = _estimate(matches)
    date = np.where(known, day, guess["date"])
    known_by = np.where(known, day, guess["known_by"])
    if not known.all():
        date = _in_playing_order(date, known, known_by, *_sequence(matches, guess))
    earliest = np.where(known, day, np.minimum(guess["earliest"], date))
    dates = {"date": date, "earliest": earliest, "known_by": np.maximum(known_by, date)}
    return pd.DataFrame({name: as_dates(days) for name, days in dates.items()})


def _estimate(matches: pd.DataFrame) -> dict[str, np.ndarray]:
    """Each match as if undated, with the day its stage `begins` and the day from which others are `later`."""
    edition, level = matches["edition"].to_numpy(), matches["level"].to_numpy()
    # A tie between two nations is an event of its own, and lasts a weekend.
    tie = (level == "team") & map_distinct(lambda name: " vs " in name.lower(), matches["tournament"], bool)
    qualifying = matches["round"].isin(QUALIFYING_ROUNDS).to_numpy()
    main_day = per_group(edition, matches["day"].where(~qualifying), "min")
    start = np.where(matches["week"].isna(), main_day, matches["week"])
    start = np.where(np.isnan(start), per_group(edition, matches["day"], "min") + 2, start)
    slam, tour_level = level == "grand_slam", np.isin(level, TOUR_LEVELS)
    large = (matches["draw_size"] > 64).to_numpy() | per_group(
        edition, matches["round"] == "R128", "any"
    ).astype(bool)
    fortnight = slam | (large & tour_level) | ((level == "team") & ~tie)
    offset = np.where(fortnight, matches["round"].map(_TWO_WEEKS), matches["round"].map(_ONE_WEEK))
    offset = np.where(qualifying, matches["round"].map(_QUALIFYING), np.where(tie, 0, offset))
    # Play can start before the stated Monday and, after rain, end on a later one.
    to_monday = 7 - weekday(start)
    length = np.where(
        tie, np.maximum(to_monday, 3), np.where(fortnight, 15, 8 + ((level == "olympics") | (to_monday < 7)))
    )
    early = np.where(qualifying, 10, np.where(tour_level & ~tie, 3, 2))
    begins = np.where(qualifying, np.fmin(start - np.where(slam, 6, 2), main_day - 1), start)
    lead = np.where(
        qualifying, 1, np.where(tie, np.clip(to_monday - 1, 1, _CERTAINLY_LATER), _CERTAINLY_LATER)
    )
    return {
        "date": start + offset,
        "earliest": start - early,
        "known_by": start + length,
        "begins": begins,
        "later": begins + lead,
        "stage": codes(edition, qualifying),
    }


def _sequence(
    matches: pd.DataFrame, guess: dict[str, np.ndarray]
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each player's consecutive matches, as `before` and `after`, and whether their order is `certain`.

    Matches of uncertain order form a block: one round of an event, or events that overlap. Its dated ones
    go first.
    """
    at, player = np.tile(np.arange(len(matches)), 2), both_sides(matches, "player", "ab")
    order = np.lexsort((guess["stage"][at], guess["begins"][at], player))
    at, player = at[order], player[order]
    stage = guess["stage"][at]
    busy_until = pd.Series(guess["later"][at]).groupby(player).cummax().groupby(player).shift().to_numpy()
    new_stage = np.diff(stage, prepend=-1) != 0
    period = np.cumsum(np.isnan(busy_until) | (new_stage & (guess["begins"][at] >= busy_until)))
    overlapping = per_group(period, stage, "min") != per_group(period, stage, "max")
    block = codes(period, np.where(overlapping, 0, matches["round"].map(ROUND_ORDER).to_numpy()[at]))
    order = np.lexsort((matches["day"].to_numpy()[at], ~matches["day_known"].to_numpy()[at], block))
    at, player, block = at[order], player[order], block[order]
    linked = player[:-1] == player[1:]
    return at[:-1][linked], at[1:][linked], (block[:-1] != block[1:])[linked]


def _in_playing_order(
    date: np.ndarray,
    known: np.ndarray,
    last: np.ndarray,
    before: np.ndarray,
    after: np.ndarray,
    certain: np.ndarray,
) -> np.ndarray:
    """Move estimates so that a certain order shows in the dates, and an uncertain one shares a date.

    An estimate never shares a true day if it can follow it: entering next week's event gives away a defeat.
    """
    mutual = ~certain & ~known[before]
    before, after = np.concatenate([before, after[mutual]]), np.concatenate([after, before[mutual]])
    gap = np.concatenate([~mutual, np.zeros(mutual.sum())])
    unlimited = np.full(len(date), np.inf)
    # The latest day that the true days of later matches allow: a day apart if possible, else the same day.
    true_day = np.where(known, -date, -np.inf)
    loosely = -_push(true_day, known, after, before, 0 * gap, unlimited)
    strictly = -_push(true_day, known, after, before, gap, 8 - date)
    date = _push(
        np.minimum(date, np.minimum(strictly, loosely)), known, before, after, gap, np.minimum(last, loosely)
    )
    return np.minimum(_push(date, known, before, after, 0 * gap, unlimited), loosely)


def _push(
    value: np.ndarray,
    fixed: np.ndarray,
    source: np.ndarray,
    target: np.ndarray,
    gap: np.ndarray,
    limit: np.ndarray,
) -> np.ndarray:
    """The least values with `value[target] >= value[source] + gap` on every edge, up to `limit`."""
    source, gap, target = source[~fixed[target]], gap[~fixed[target]], target[~fixed[target]]
    value = value.copy()
    while True:
        wanted = np.minimum(value[source] + gap, limit[target])
        short = wanted > value[target]
        if not short.any():
            return value
        np.maximum.at(value, target[short], wanted[short])
