"""The MagNet paper's sample and protocol (sections 3 to 5)."""

import numpy as np
import pandas as pd

from tennis_assets.evaluation.scores import brier
from tennis_assets.models.baselines import rate_targets
from tennis_assets.models.bradley_terry import BradleyTerry
from tennis_assets.models.combination import WELO_MAGNET, combine, fit_combination
from tennis_assets.models.elo import EloReplay
from tennis_assets.models.magnet.inputs import NetworkHistory
from tennis_assets.models.magnet.settings import MagnetSettings
from tennis_assets.models.magnet.training import Network
from tennis_assets.models.magnet.walk import Walk, round_first_days
from tennis_assets.models.rows import forecast_rows, side_by_side
from tennis_assets.store.tables.history import SCORED_SPLITS


def walk_targets(
    sample: pd.DataFrame, targets: pd.DataFrame, settings: MagnetSettings, network: type[Network] = Network
) -> np.ndarray:
    """MagNet's forecasts for some of one tour's sample, as one run from fresh weights."""
    walk = Walk(NetworkHistory(sample, settings), targets, settings.initial_epochs, network)
    return walk.forecast(round_first_days(targets))


def validation_briers(sample: pd.DataFrame, settings: MagnetSettings) -> pd.DataFrame:
    """`matches` and `brier` by tour on the validation split. Test matches are dropped first."""
    rows = {}
    for tour, matches in sample[sample["paper_split"] != "test"].groupby("tour"):
        targets = matches[matches["paper_split"] == "validation"]
        if len(targets):
            p_a = walk_targets(matches, targets, settings)
            rows[tour] = {"matches": len(targets), "brier": brier(p_a, targets["a_won"])}
    return pd.DataFrame.from_dict(rows, orient="index", columns=["matches", "brier"])


def _tour_forecasts(sample: pd.DataFrame, settings: MagnetSettings) -> list[pd.DataFrame]:
    elo = EloReplay(sample).advance(sample["season"].max())
    bradley_terry = BradleyTerry(sample)
    parts = []
    for _, targets in sample[sample["paper_split"].isin(SCORED_SPLITS)].groupby("paper_split"):
        others = {
            "pinnacle": targets["pinnacle"].to_numpy(),
            "magnet": walk_targets(sample, targets, settings),
        }
        parts += [
            rate_targets(targets, elo, bradley_terry, round_first_days(targets)),
            forecast_rows(targets, others),
        ]
    return parts


def paper_forecasts(sample: pd.DataFrame, settings: MagnetSettings) -> pd.DataFrame:
    """Every model of Table 4, and `welo_magnet`.

    Equation 6 is fitted on the validation matches and forecasts the test matches. The women's validation
    period ends 19 days after the men's, so each tour's fit stops where its own test period begins.
    """
    parts = [part for _, matches in sample.groupby("tour") for part in _tour_forecasts(matches, settings)]
    if not parts:
        return pd.DataFrame()
    rows = side_by_side(sample.drop(columns="pinnacle"), pd.concat(parts))
    validation = rows[rows["paper_split"] == "validation"]
    for _, test in rows[rows["paper_split"] == "test"].groupby("tour"):
        weights = fit_combination(validation[validation["known_by"] < test["earliest"].min()], WELO_MAGNET)
        parts.append(forecast_rows(test, {"welo_magnet": combine(test, WELO_MAGNET, weights)}))
    return pd.concat(parts, ignore_index=True)
