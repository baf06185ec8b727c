"""Backtests on a home's tables: one that a user asks for, and the betting study."""

from datetime import date
from typing import NamedTuple

import pandas as pd
import pyarrow.compute as pc

from tennis_assets.errors import UserError
from tennis_assets.evaluation.betting import BET_COLUMNS, Settlement, Strategy, backtest, default_book
from tennis_assets.evaluation.classification import Experiment, prepare
from tennis_assets.evaluation.samples import (
    describe,
    held_out,
    read_forecasts,
    require_models,
    tour_matches,
)
from tennis_assets.models.classifiers import FOREST
from tennis_assets.models.rows import side_by_side
from tennis_assets.store.home import Home
from tennis_assets.store.layout import stored_paths
from tennis_assets.store.parquet import read, read_paths, to_frame
from tennis_assets.store.tables.champion import CORNMAN_FEATURES, FEATURES
from tennis_assets.store.tables.history import ODDS

STRATEGIES = (Strategy(), Strategy(edge=0.05), Strategy(kelly=0.25))
STUDIED_MODELS = ("ensemble", "ensemble_market", "welo_magnet", "welo")
# The paper does not say whose prices it took. With the default book, these span the choices.
COMPARED_BOOKS = ("pinnacle", "betfair", "average", "best")


class Period(NamedTuple):
    matches: pd.DataFrame
    forecasts: pd.DataFrame
    odds: pd.DataFrame


def read_odds(home: Home, matches: pd.DataFrame) -> pd.DataFrame:
    odds = read(
        home, ODDS, periods=matches["season"].unique(), columns=["match_id", "book", "odds_a", "odds_b"]
    )
    return odds[odds["match_id"].isin(matches["match_id"])]


def read_experiment(home: Home) -> Experiment | None:
    matches = tour_matches(home, [*BET_COLUMNS, "tour", "season"])
    stored = read_paths(FEATURES, stored_paths(home, FEATURES), ["match_id", "role", *CORNMAN_FEATURES])
    features = to_frame(stored.filter(pc.equal(stored["role"], "tour")))
    return prepare(matches, features, read_odds(home, matches))


def read_period(home: Home, since: date | None = None, until: date | None = None, tour: str = "") -> Period:
    """The matches, forecasts and odds of a period, which starts with the held-out matches unless stated."""
    if since and until and since > until:
        raise UserError(f"The period ends ({until}) before it starts ({since}).")
    matches = tour_matches(home, [*BET_COLUMNS, "tour", "season"], tour)
    days = matches["date"].dt.date
    matches = matches[(days >= (since or date.min)) & (days <= (until or date.max))]
    if not since and len(unseen := held_out(matches)):
        matches = unseen
    if matches.empty:
        raise UserError("No tour-level match is stored for this period.")
    return Period(matches, read_forecasts(home, matches), read_odds(home, matches))


def _labelled(tables: dict[str, pd.DataFrame], sample: str) -> dict[str, pd.DataFrame]:
    return {name: frame.assign(sample=sample) for name, frame in tables.items()}


def backtest_model(
    period: Period, model: str, book: str, strategy: Strategy, settlement: Settlement
) -> dict[str, pd.DataFrame]:
    matches, forecasts, odds = period
    require_models(forecasts, [model])
    rows = side_by_side(matches, forecasts[forecasts["model"] == model])
    tables = backtest(rows, odds, [model], book, (strategy,), settlement)
    return _labelled(tables, describe(tables["betting_curves"]))


def _books(odds: pd.DataFrame, matches: pd.DataFrame) -> list[str]:
    """The default book first, then the compared ones that priced any of the matches."""
    odds = odds[odds["match_id"].isin(matches["match_id"])]
    priced = set(odds["book"])
    return [book for book in dict.fromkeys([default_book(odds), *COMPARED_BOOKS]) if book and book in priced]


def paper_backtests(experiment: Experiment, odds: pd.DataFrame) -> list[dict[str, pd.DataFrame]]:
    """Their forest, with the odds among its features, on their test matches. Whoever advanced is paid."""
    p_a = experiment.fit(FOREST, True).predict_proba(experiment.design(experiment.test, True))[:, 1]
    rows = experiment.test[BET_COLUMNS].assign(**{FOREST: p_a})
    return [
        _labelled(
            backtest(rows, odds, [FOREST], book, STRATEGIES, Settlement.at(book, "stand")), experiment.name
        )
        for book in _books(odds, rows)
    ]


def model_backtests(period: Period) -> list[dict[str, pd.DataFrame]]:
    matches, forecasts, odds = period
    rows = side_by_side(matches, forecasts[forecasts["model"].isin(STUDIED_MODELS)])
    models = [model for model in STUDIED_MODELS if model in rows]
    rows = rows.dropna(subset=models)
    return [
        _labelled(backtest(rows, odds, models, book, STRATEGIES), describe(rows))
        for book in _books(odds, rows)
    ]


def betting_study(home: Home) -> dict[str, pd.DataFrame]:
    """Our models and the paper's set-up, each at several prices. With no odds there are no rows."""
    results = model_backtests(read_period(home))
    experiment = read_experiment(home)
    if experiment and experiment.odds_features:
        results += paper_backtests(experiment, read_odds(home, experiment.test))
    return {
        name: pd.concat([result[name] for result in results]) if results else pd.DataFrame()
        for name in ("betting", "betting_curves")
    }
