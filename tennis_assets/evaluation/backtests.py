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
# The paper does not say whose prices it took. These span the choices.
PAPER_BOOKS = ("best", "pinnacle", "average")


class Period(NamedTuple):
    matches: pd.DataFrame
    forecasts: pd.DataFrame
    odds: pd.DataFrame


def _odds_of(home: Home, matches: pd.DataFrame) -> pd.DataFrame:
    odds = read(
        home, ODDS, periods=matches["season"].unique(), columns=["match_id", "book", "odds_a", "odds_b"]
    )
    return odds[odds["match_id"].isin(matches["match_id"])]


def read_experiment(home: Home) -> Experiment | None:
    matches = tour_matches(home, [*BET_COLUMNS, "tour", "season"])
    stored = read_paths(FEATURES, stored_paths(home, FEATURES), ["match_id", "role", *CORNMAN_FEATURES])
    features = to_frame(stored.filter(pc.equal(stored["role"], "tour")))
    return prepare(matches, features, _odds_of(home, matches))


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
    return Period(matches, read_forecasts(home, matches), _odds_of(home, matches))


def _labelled(tables: dict[str, pd.DataFrame], sample: str) -> dict[str, pd.DataFrame]:
    return {name: frame.assign(sample=sample) for name, frame in tables.items()}


def backtest_models(
    period: Period,
    models: list[str],
    book: str,
    strategies: tuple[Strategy, ...],
    settlement: Settlement,
) -> dict[str, pd.DataFrame]:
    matches, forecasts, odds = period
    require_models(forecasts, models)
    rows = side_by_side(matches, forecasts[forecasts["model"].isin(models)])
    tables = backtest(rows, odds, models, book, strategies, settlement)
    return _labelled(tables, describe(tables["betting_curves"]))


def paper_backtests(experiment: Experiment, odds: pd.DataFrame) -> list[dict[str, pd.DataFrame]]:
    """Their forest, with the odds among its features, on their test matches. Whoever advanced is paid."""
    p_a = experiment.fit(FOREST, True).predict_proba(experiment.design(experiment.test, True))[:, 1]
    rows = experiment.test[BET_COLUMNS].assign(**{FOREST: p_a})
    return [
        _labelled(backtest(rows, odds, [FOREST], book, STRATEGIES, Settlement("stand")), experiment.name)
        for book in PAPER_BOOKS
        if (odds["book"] == book).any()
    ]


def betting_study(home: Home) -> dict[str, pd.DataFrame]:
    """The paper's set-up at three prices, and our models at a real book. With no odds there are no rows."""
    period = _, forecasts, odds = read_period(home)
    results = []
    models = [model for model in STUDIED_MODELS if (forecasts["model"] == model).any()]
    if models and (book := default_book(odds)):
        results.append(backtest_models(period, models, book, STRATEGIES, Settlement.at(book)))
    experiment = read_experiment(home)
    if experiment and experiment.odds_features:
        results += paper_backtests(experiment, _odds_of(home, experiment.test))
    return {
        name: pd.concat([result[name] for result in results]) if results else pd.DataFrame()
        for name in ("betting", "betting_curves")
    }
