"""One tour's history, season by season, through the careers and the filter."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
import pandas as pd

from tennis_assets.models.skill.careers import CAREER, NEAR_TOUR_RANK, careers_before
from tennis_assets.models.skill.records import encode_context, encode_results, in_playing_order
from tennis_assets.models.skill.surroundings import Surroundings


def near_tour(rows: np.ndarray, careers: np.ndarray) -> np.ndarray:
    """Lower-level matches between players who are like the tour's, and so worth learning from."""
    ranked = ((careers["rank"] > 0) & (careers["rank"] <= NEAR_TOUR_RANK)).all(axis=1)
    return rows["played"] & ~rows["tour_level"] & ranked


@dataclass(frozen=True)
class History:
    """Encoded matches in playing order. `positions` are their rows in the frame that they came from."""

    players: pd.Index
    positions: np.ndarray
    seasons: np.ndarray
    rows: np.ndarray
    sides: np.ndarray

    @classmethod
    def of(cls, matches: pd.DataFrame) -> "History":
        rows, sides = encode_context(matches)
        encode_results(matches, rows)
        order = in_playing_order(matches)
        numbers, players = pd.factorize(matches[["player_a", "player_b"]].to_numpy()[order].ravel())
        sides = sides.take(order, axis=0)
        sides["player"] = numbers.reshape(-1, 2)
        return cls(
            pd.Index(players, dtype=object),
            order,
            matches["season"].to_numpy()[order],
            rows.take(order),
            sides,
        )

    def where(self, kept: np.ndarray) -> "History":
        parts = (self.positions, self.seasons, self.rows, self.sides)
        return History(self.players, *(part.compress(kept, axis=0) for part in parts))

    def between(self, first: int, last: int) -> "History":
        parts = (self.positions, self.seasons, self.rows, self.sides)
        return History(self.players, *(part[first:last] for part in parts))

    def by_season(self) -> Iterator["History"]:
        starts = np.unique(self.seasons, return_index=True)[1]
        return (self.between(first, last) for first, last in pairwise([*starts, len(self.rows)]))

    def stripped(self, lower_levels: np.ndarray | bool, details: np.ndarray | bool) -> "History":
        """Without lower levels, and without statistics and entries, in the rows marked for each."""
        kept = self.rows["tour_level"] | np.logical_not(lower_levels)
        thinned, bare = self.where(kept), np.broadcast_to(details, kept.shape)[kept]
        thinned.rows["serve_rate"][bare] = thinned.rows["power"][bare] = np.nan
        thinned.sides["entry"][bare] = 0
        return thinned

    @property
    def numbers(self) -> np.ndarray:
        return np.ascontiguousarray(self.sides["player"])


class CareerReplay:
    """The part of a replay that does not depend on the filter's parameters."""

    def __init__(self, players: int) -> None:
        self.careers = np.zeros(players, CAREER)
        self.surroundings = Surroundings()

    def play(self, season: History, stops: Sequence[int] = ()) -> Iterator[tuple[History, np.ndarray]]:
        """One season's matches and both careers before each, in stretches that end at `stops`."""
        season = replace(season, rows=season.rows.copy())
        self.surroundings.report(season.rows)
        self.surroundings.describe(season.rows)
        styles = []
        for first, last in pairwise([0, *stops, len(season.rows)]):
            part = season.between(first, last)
            before = careers_before(self.careers, part.rows, part.sides, learn=True)
            styles.append(before["style"].mean(axis=1))
            yield part, before
        self.surroundings.learn(season.rows, season.sides, np.concatenate(styles), season.seasons[0])
