"""Walk-forward training and forecasting (section 4.3)."""

from collections.abc import Iterable, Iterator

import numpy as np
import pandas as pd

from tennis_assets.graphs.dominance import GRAPH_COLUMNS
from tennis_assets.graphs.results import day_numbers, forecast_targets, next_day, surface_codes
from tennis_assets.models.magnet.inputs import NetworkHistory, at_levels
from tennis_assets.models.magnet.settings import MagnetSettings
from tennis_assets.models.magnet.state import MagnetState
from tennis_assets.models.magnet.training import Network
from tennis_assets.models.rows import forecast_rows
from tennis_assets.models.sets import match_probability
from tennis_assets.store.checkpoints import Files
from tennis_assets.store.tables.forecasts import GRAPH_SURFACES

NETWORK_COLUMNS = (
    *GRAPH_COLUMNS,
    "event_id",
    "best_of",
    *(f"{name}_{side}" for name in ("rank", "age", "height_cm", "hand") for side in "ab"),
)
ROUND = ["event_id", "round"]
FIRST_MONDAY = 4


class Walk:
    """A fresh network that moves forward through `targets`, retraining every so many tournament rounds."""

    def __init__(
        self,
        history: NetworkHistory,
        targets: pd.DataFrame,
        first_epochs: int,
        network: type[Network] = Network,
    ) -> None:
        self.history, self.targets, self.first_epochs = history, targets, first_epochs
        # Counting later players too would change the order of sums, and so a forecast's last digits.
        known = history.count_before(day_numbers(targets["earliest"]).min())
        players = len(np.union1d(history.a[:known], history.b[:known]))
        self.network = network(history.settings, players)
        # A round counts once it has a known result, so the schedule cannot depend on later matches.
        self._round_days = np.sort(day_numbers(targets.groupby(ROUND)["known_by"].min()))
        self._trained_period = -1

    def train_if_due(self, day: int) -> None:
        settings = self.history.settings
        period = int(np.searchsorted(self._round_days, day)) // settings.retrain_every
        if period > self._trained_period:
            surfaces = self.history.labels(day)
            if sum(len(labels.u) for labels in surfaces) >= settings.min_labels:
                self.network.train(
                    surfaces, settings.retrain_epochs if self.network.losses else self.first_epochs
                )
                self._trained_period = period

    def forecast(self, days: np.ndarray) -> np.ndarray:
        """`p_a` for each target, from the results known before its entry in `days`."""
        a, b = (self.history.players.get_indexer(self.targets[side]) for side in ("player_a", "player_b"))
        p_set = np.empty(len(days))
        groups = pd.Series(days).groupby([days, surface_codes(self.targets["surface"])]).indices
        for (day, surface), rows in sorted(groups.items()):
            self.train_if_due(day)
            p_set[rows] = self.network.forecast_sets(self.history.graph_input(day, surface), a[rows], b[rows])
        return match_probability(p_set, self.targets["best_of"].to_numpy())

    def state(self, day: int) -> MagnetState:
        self.train_if_due(day)
        graphs = [self.history.graph_input(day, surface) for surface in range(len(GRAPH_SURFACES))]
        return MagnetState(
            self.history.settings, self.history.players, graphs, self.network.weights, self.network.losses
        )


def round_first_days(targets: pd.DataFrame) -> np.ndarray:
    """The paper's snapshots: every match of a round is forecast from the round's first day."""
    return day_numbers(targets.groupby(ROUND)["earliest"].transform("min"))


def _week_start(days: np.ndarray) -> np.ndarray:
    """Monday. A Sunday stands for itself, because some weeks' last results are on Saturday."""
    return days - (days - FIRST_MONDAY) % 7 % 6


def walk_seasons(
    matches: pd.DataFrame, seasons: Iterable[int], settings: MagnetSettings, model: str
) -> Iterator[tuple[int, pd.DataFrame, Files]]:
    """Each season's forecasts from fresh weights, and the state that would forecast the next day."""
    matches = matches[at_levels(matches, settings)]
    for season in seasons:
        targets = forecast_targets(matches, season)
        if targets.empty:
            continue
        seen = matches["season"].between(season - settings.history_seasons, season)
        history = NetworkHistory(matches[seen], settings)
        days = np.append(day_numbers(targets["earliest"]), next_day(targets))
        days = history.day_after_latest(days)
        if settings.weekly_graph:
            days = history.day_after_latest(_week_start(days))
        walk = Walk(history, targets, settings.season_epochs)
        forecasts = forecast_rows(targets, {model: walk.forecast(days[:-1])})
        yield season, forecasts, walk.state(days[-1]).to_files()
