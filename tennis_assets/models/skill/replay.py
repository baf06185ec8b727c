"""One tour's history, season by season, through the careers and the filter."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from tennis_assets.models.skill.careers import CAREER, careers_before
from tennis_assets.models.skill.records import encode_context, encode_results, in_playing_order
from tennis_assets.models.skill.surroundings import Surroundings

NEAR_TOUR_RANK = 400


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

    def stripped(self, lower_levels: np.ndarray | bool, details: np.ndarray | bool) -> "History":
        """The history without lower levels, and without statistics and entries, in the rows marked for each."""
        kept = self.rows["tour_level"] | np.logical_not(lower_levels)
        thinned, bare = self.where(kept), np.broadcast_to(details, kept.shape)[kept]
        thinned.rows["serve_rate"][bare] = np.nan
        thinned.sides["entry"][bare] = 0
        return thinned

    @property
    def numbers(self) -> np.ndarray:
        return np.ascontiguousarray(self.sides["player"])


class CareerReplay:
    """The part of a replay that does not depend on the filter's parameters."""

    def __init__(self, history: History) -> None:
        self.history = history
        self.careers = np.zeros(len(history.players), CAREER)
        self.surroundings = Surroundings()

    def stretches(self, stops: np.ndarray | None = None) -> Iterator[tuple[History, np.ndarray]]:
        """Each season's matches, with both careers before each. `stops` are rows at which to pause as well."""
        history = self.history
        seasons, starts = np.unique(history.seasons, return_index=True)
        for season, start, end in zip(seasons, starts, [*starts[1:], len(history.rows)], strict=False):
            rows, sides = history.rows[start:end].copy(), history.sides[start:end]
            self.surroundings.report(rows)
            self.surroundings.describe(rows)
            inside = [] if stops is None else np.unique(stops[(stops > start) & (stops < end)]) - start
            styles = []
            for first, last in zip([0, *inside], [*inside, len(rows)], strict=True):
                part, span = slice(first, last), slice(start + first, start + last)
                before = careers_before(self.careers, rows[part], sides[part], learn=True)
                styles.append(before["style"].mean(axis=1))
                yield (
                    History(
                        history.players,
                        history.positions[span],
                        history.seasons[span],
                        rows[part],
                        sides[part],
                    ),
                    before,
                )
            self.surroundings.learn(rows, sides, np.concatenate(styles), season)
