"""Fit the stack on earlier seasons' out-of-sample inputs, and forecast one season."""

import json
from collections.abc import Collection, Iterable, Iterator

import numpy as np
import pandas as pd
from scipy.special import expit

from tennis_assets.models.ensemble.logistic import fit_logistic
from tennis_assets.models.ensemble.stack import (
    INPUTS,
    STACKED_MODELS,
    UNTRAINED,
    Stack,
    market_inputs,
    stack_inputs,
)
from tennis_assets.models.rows import IDENTIFIERS, forecast_rows
from tennis_assets.models.skill.surroundings import season_eve
from tennis_assets.store.checkpoints import Files

FEATURE_COLUMNS = [*IDENTIFIERS, "role", "known_by", "a_won", "coverage", *INPUTS[: -len(STACKED_MODELS)]]
TRAINING_SEASONS = 14
HALF_LIFE_SEASONS = 6
LOWER_WEIGHT = 0.5
PRIOR_SPREAD = 0.045
SKILL_SPREAD = 0.15
MARKET_SPREAD = np.array([0.05, 0.15])


class StackData:
    """The stack's inputs for any number of seasons, gathered once."""

    def __init__(self, features: pd.DataFrame, forecasts: pd.DataFrame) -> None:
        self.labels = features[IDENTIFIERS]
        self.season, self.known_by = (
            features["season"].to_numpy(int),
            features["known_by"].to_numpy("datetime64[D]"),
        )
        self.won, self.coverage = features["a_won"].to_numpy(float), features["coverage"].to_numpy(float)
        self.tour, self.lower = (features["role"].eq(role).to_numpy() for role in ("tour", "lower"))
        used = forecasts[forecasts["model"].isin([*STACKED_MODELS, "market"])]
        # The other models saw every source, so a rehearsal of losing some goes without them.
        others = used.pivot(index="match_id", columns="model", values="p_a").reindex(
            features["match_id"].where(self.tour)
        )
        self.inputs = stack_inputs(features, others)
        self.p_market = others.reindex(columns=["market"]).to_numpy(float)[:, 0]

    def fit(self, season: int, without: Collection[str] = ()) -> tuple[Stack, dict]:
        """The stack and its training record. Inputs in `without` keep their untrained weight."""
        age = season - self.season
        earlier = (age > 0) & (age <= TRAINING_SEASONS) & (self.known_by < season_eve(season))
        weights = (
            earlier * 0.5 ** ((age - 1).clip(0) / HALF_LIFE_SEASONS) * np.where(self.lower, LOWER_WEIGHT, 1)
        )
        spread = np.array(
            [
                1e-9 if name in without else SKILL_SPREAD if name == "skill" else PRIOR_SPREAD
                for name in INPUTS
            ]
        )

        def fitted(share: np.ndarray) -> tuple[np.ndarray, list[float]]:
            rows = np.flatnonzero(weights * share)
            return fit_logistic(
                self.inputs[rows], self.won[rows], (weights * share)[rows], UNTRAINED.covered, spread
            )

        (covered, covered_loss), (silent, silent_loss) = fitted(self.coverage), fitted(1 - self.coverage)
        priced = np.flatnonzero(earlier & np.isfinite(self.p_market))
        logits = Stack(covered, silent, UNTRAINED.market).logits(self.inputs[priced], self.coverage[priced])
        inputs = market_inputs(logits, self.p_market[priced])
        market, _ = fit_logistic(inputs, self.won[priced], weights[priced], UNTRAINED.market, MARKET_SPREAD)
        params = {
            "training_rows": int(earlier.sum()),
            "training_seasons": len(np.unique(self.season[earlier])),
            "priced_rows": len(priced),
            "inputs": len(INPUTS),
            "half_life_seasons": HALF_LIFE_SEASONS,
            "prior_spread": PRIOR_SPREAD,
        }
        return Stack(covered, silent, market), {"params": params, "loss": covered_loss or silent_loss}

    def forecast(self, stack: Stack, season: int) -> pd.DataFrame:
        rows = self.tour & (self.season == season)
        logits = stack.logits(self.inputs[rows], self.coverage[rows])
        models = {
            "ensemble": expit(logits),
            "ensemble_market": stack.with_market(logits, self.p_market[rows]),
        }
        return forecast_rows(self.labels[rows], models).dropna(subset="p_a", ignore_index=True)


def walk_ensemble(
    features: pd.DataFrame, forecasts: pd.DataFrame, seasons: Iterable[int]
) -> Iterator[tuple[int, pd.DataFrame, Files]]:
    """`ensemble` and `ensemble_market` forecasts and the checkpoint, for every one of `seasons`.

    `forecasts` holds whichever other models there are. Only `ensemble_market` reads its `market` rows.
    A season without features has no rows and no files.
    """
    data = StackData(features, forecasts)
    for season in sorted(seasons):
        stack, training = data.fit(season)
        files = stack.to_files() | {"training.json": json.dumps(training).encode()}
        yield season, data.forecast(stack, season), files if season in data.season else {}
