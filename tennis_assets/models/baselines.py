"""The rating baselines, season by season, and their state for unplayed matches."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from tennis_assets.graphs.results import day_numbers, forecast_targets, next_day, surface_codes
from tennis_assets.models.bradley_terry import BradleyTerry, win_probability
from tennis_assets.models.elo import ELO_MODELS, RATINGS, START, EloReplay, expected_score
from tennis_assets.models.rows import forecast_rows
from tennis_assets.store.checkpoints import Files, pack_arrays, unpack_arrays


@dataclass(frozen=True)
class Baselines:
    players: pd.Index
    ratings: np.ndarray
    strengths: np.ndarray

    @classmethod
    def from_files(cls, files: Mapping[str, bytes]) -> "Baselines":
        arrays = unpack_arrays(files["ratings.npz"])
        return cls(pd.Index(arrays["players"].astype(str)), arrays["ratings"], arrays["strengths"])

    def to_files(self) -> Files:
        players = np.array(self.players, dtype=bytes)
        return {
            "ratings.npz": pack_arrays(
                {"players": players, "ratings": self.ratings, "strengths": self.strengths}
            )
        }

    def predict(self, fixtures: pd.DataFrame) -> dict[str, np.ndarray]:
        a, b = (self.players.get_indexer(fixtures[side]) for side in ("player_a", "player_b"))
        # An unknown player has position -1, which is the newcomer's row added here.
        ratings = np.vstack([self.ratings, np.full(RATINGS, START)])
        strengths = np.append(self.strengths, np.nan)
        columns = (0, 1, 2 + surface_codes(fixtures["surface"]))
        return {
            **{
                m: expected_score(ratings[a, c], ratings[b, c])
                for m, c in zip(ELO_MODELS, columns, strict=True)
            },
            "bradley_terry": win_probability(strengths[a], strengths[b]),
        }


def rate_targets(
    targets: pd.DataFrame, elo: pd.DataFrame, bradley_terry: BradleyTerry, days: np.ndarray
) -> pd.DataFrame:
    """Forecast rows for `targets`, with Bradley-Terry fitted as of `days`."""
    a, b = (bradley_terry.players.get_indexer(targets[side]) for side in ("player_a", "player_b"))
    probabilities = {model: column.to_numpy() for model, column in elo.loc[targets["match_id"]].items()}
    return forecast_rows(targets, probabilities | {"bradley_terry": bradley_terry.forecast(a, b, days)})


def walk_baselines(
    matches: pd.DataFrame, seasons: Iterable[int]
) -> Iterator[tuple[int, pd.DataFrame, Files]]:
    """Forecasts and closing state for each season that has tour-level matches.

    The Elo family rates every level. Bradley-Terry, which is refitted daily, rates the tour alone.
    """
    elo = EloReplay(matches)
    tour_level = matches[matches["tour_level"]]
    for season in sorted(seasons):
        targets = forecast_targets(tour_level, season)
        if targets.empty:
            continue
        bradley_terry = BradleyTerry(tour_level[tour_level["season"].between(season - 3, season)])
        days = bradley_terry.day_after_latest(np.append(day_numbers(targets["earliest"]), next_day(targets)))
        forecasts = rate_targets(targets, elo.advance(season), bradley_terry, days[:-1])
        players = elo.players[: elo.rated]
        strengths = pd.Series(bradley_terry.strengths(days[-1]), bradley_terry.players).reindex(players)
        yield season, forecasts, Baselines(players, elo.ratings[: elo.rated], strengths.to_numpy()).to_files()
